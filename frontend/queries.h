#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "frontend/check/mentions.h"
#include "frontend/preprocess/token.h"
#include "frontend/preprocess/trace.h"
#include "frontend/query/answers.h"
#include "support/compilation.h"

namespace hlslc::ir {
struct Module;
}

namespace hlslc::frontend {

struct Context;

// Answers questions about an analysed source. Lists are sorted by position. In a template, a macro or a broken call a
// name may have several meanings; the answer covers them all.
//
// Answering may check more code and so add diagnostics, which mean nothing. Collect the real ones first.
class Queries {
 public:
  using WordFilter = std::function<bool(std::string_view word)>;

  // `context` is null if the checker never ran, and `trace` if macros are of no interest.
  Queries(const ir::Module& module, Context* context, Mentions mentions, const PreprocessorTrace* trace);

  // query/names.cpp
  std::optional<WrittenName> name_at(FilePosition position) const;
  // Prototypes and forward declarations too. A built-in name has none.
  std::vector<WrittenName> declarations_of(FilePosition position) const { return related_to(position, true); }
  std::vector<WrittenName> uses_of(FilePosition position) const { return related_to(position, false); }
  // The function with its body, the struct with its members, the `#define` that is in force. Or else the declarations.
  std::vector<WrittenName> definitions_of(FilePosition position) const;
  // Of the name there, or else of the innermost expression around it. Empty if there is none, or it has an error.
  std::string type_at(FilePosition position) const;
  std::vector<WrittenName> names_in(std::string_view file) const;
  std::vector<WrittenName> declarations_in(std::string_view file) const;
  // Every place that spells the word, in one list for each thing that it names.
  std::vector<std::vector<WrittenName>> things_named(std::string_view word) const;

  // query/meanings.cpp
  std::vector<Meaning> meanings_at(FilePosition position) const;
  // What can be called by the name at this position, whether or not the call is finished.
  std::vector<CallSignature> signatures_at(FilePosition position) const;

  // query/completion.cpp
  // The names that can start at this position.
  std::vector<Completion> names_usable_at(FilePosition position, const WordFilter& is_wanted) const;
  // The names that can follow the `.` or `::` at this position. `typed` is what follows it so far.
  std::vector<Completion> members_after(FilePosition position, std::string_view typed,
                                        const WordFilter& is_wanted) const;

  // query/outline.cpp
  // What the file declares outside functions.
  std::vector<OutlineItem> outline_of(std::string_view file) const;
  std::vector<LikelyEntryPoint> likely_entry_points() const;

 private:
  // All instances of a template share the location of its declaration, and so count as one thing. So do all macros of
  // one name.
  struct Identity {
    uint32_t location;
    uint32_t name;

    auto operator<=>(const Identity&) const = default;
  };

  struct Occurrence {
    SourceLocation location;  // in a file
    SourceLocation token;     // perhaps in a macro's expansion
    uint32_t length;
    Symbol text;
    NameKind kind;
    bool is_declaration;
    bool is_pasted;
    Identity identity;
    const Entity* entity;
    const PreprocessorTrace::MacroName* macro = nullptr;
  };

  // Made on first use, so that messages and completion need not wait for it.
  const std::vector<Occurrence>& occurrences() const;
  void add_names(std::span<const Mentions::Name> names) const;
  void add_macros() const;
  std::optional<Occurrence> locate(syntax::Word word) const;
  std::vector<const Occurrence*> occurrences_at(FilePosition position) const;
  std::vector<const Occurrence*> occurrences_in(std::string_view file) const;
  std::vector<WrittenName> related_to(FilePosition position, bool wants_declarations) const;
  WrittenName describe(const Occurrence& occurrence) const;
  const Type* innermost_type(SourceLocation location) const;
  // The index of the token that starts there, or none if it did not reach the parser.
  std::optional<uint32_t> token_at(FilePosition position) const;

  Meaning meaning_of_macro(const PreprocessorTrace::MacroName& use) const;
  Meaning meaning_of_intrinsic(FilePosition position) const;

  const ir::Module& module_;
  const SourceManager& sources_;
  SymbolTable& symbols_;
  Context* context_;
  std::span<const Token> tokens_;
  Mentions mentions_;
  const PreprocessorTrace* trace_;
  bool has_errors_;
  mutable bool is_indexed_ = false;
  mutable std::vector<Occurrence> occurrences_;
};

}  // namespace hlslc::frontend
