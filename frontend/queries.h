#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/check/mentions.h"
#include "support/compilation.h"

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
};

// One place where a name is written. A name in a macro's body is at the macro's definition, and one that `##` makes
// is within the macro's use.
struct WrittenName {
  FilePosition position;
  std::string_view text;
  NameKind kind;

  auto operator<=>(const WrittenName&) const = default;
};

// Answers questions about an analysed source. Lists are sorted by position, and their texts live as long as the
// compilation. In a template, a macro or a broken call a name may have several meanings; the answer covers them all.
class Queries {
 public:
  // `types` is null if the checker never ran.
  Queries(const Compilation& compilation, const TypeTable* types, Mentions mentions);

  std::optional<WrittenName> name_at(FilePosition position) const;
  // Prototypes and forward declarations too. A built-in name has none.
  std::vector<WrittenName> declarations_of(FilePosition position) const { return related_to(position, true); }
  std::vector<WrittenName> uses_of(FilePosition position) const { return related_to(position, false); }
  // Of the name there, or else of the innermost expression around it. Empty if there is none, or it has an error.
  std::string type_at(FilePosition position) const;
  std::vector<WrittenName> declarations_in(std::string_view file) const;

 private:
  // All instances of a template share the location of its declaration, and so count as one thing.
  struct Identity {
    uint32_t location;
    uint32_t name;

    auto operator<=>(const Identity&) const = default;
  };

  struct Occurrence {
    SourceLocation location;  // in a file
    uint32_t length;
    Symbol text;
    bool is_declaration;
    Identity identity;
    const Entity* entity;
  };

  void add(const Mentions::Name& name, const Entity* entity);
  std::vector<const Occurrence*> occurrences_at(FilePosition position) const;
  std::vector<WrittenName> related_to(FilePosition position, bool wants_declarations) const;
  WrittenName describe(const Occurrence& occurrence) const;
  std::string type_of(const Entity& entity) const;
  const Type* innermost_type(SourceLocation location) const;

  const SourceManager& sources_;
  const SymbolTable& symbols_;
  const TypeTable* types_;
  std::vector<Occurrence> occurrences_;
  std::vector<Mentions::Value> values_;
};

}  // namespace hlslc::frontend
