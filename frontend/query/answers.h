#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/file_position.h"
#include "support/options.h"

// What the queries answer with. A view lives as long as the compilation.
namespace hlslc::frontend {

enum class NameKind : uint8_t {
  Variable,
  Parameter,
  Field,
  Constant,  // an enumerator or a template's value parameter
  Function,
  Method,
  Intrinsic,
  Struct,
  Enum,
  Alias,  // a typedef or a template's type parameter
  Namespace,
  Macro,
  Buffer,  // a cbuffer or tbuffer
  Technique,
  Pass,
  // Only completion gives these.
  Keyword,
  BuiltinType,
  Swizzle,
  File,
  Folder,
};

// One place where a name is written. A name in a macro's body is at the macro's definition, and one that `##` makes
// is within the macro's use.
struct WrittenName {
  FilePosition position;
  std::string_view text;
  NameKind kind;
  bool is_declaration = false;
  bool is_read_only = false;
  bool is_local = false;   // a parameter, or a variable of a function
  bool is_pasted = false;  // by `##`, so the file has other text here

  auto operator<=>(const WrittenName&) const = default;
};

// One thing that a name stands for.
struct Meaning {
  NameKind kind;
  std::string declaration;   // as HLSL
  std::string value;         // of a constant, or the expansion of a macro at this use
  std::string_view summary;  // of an intrinsic
  FilePosition declared_at;  // line 0 for what is built in
};

struct CallSignature {
  std::string text;
  std::vector<std::pair<uint32_t, uint32_t>> parameters;  // where each begins and ends in the text
  bool is_variadic = false;
  bool is_chosen = false;  // by overload resolution
  std::string_view summary;
  FilePosition declared_at;

  // After the `(` is in the text.
  void add_parameter(std::string_view parameter) {
    if (!parameters.empty()) text += ", ";
    parameters.emplace_back(text.size(), text.size() + parameter.size());
    text += parameter;
  }
};

struct Completion {
  enum class Rank : uint8_t { Local, Member, Global, Builtin };

  std::string name;
  NameKind kind;
  Rank rank;
  std::string detail;
  std::string_view summary;
};

// A declaration with its extent.
struct OutlineItem {
  WrittenName name;
  std::string detail;
  FilePosition begin;
  FilePosition end;
};

// A function whose attributes or semantics show that it is a shader.
struct LikelyEntryPoint {
  std::string name;  // as -E takes it
  FilePosition position;
  Stage stage;
};

}  // namespace hlslc::frontend
