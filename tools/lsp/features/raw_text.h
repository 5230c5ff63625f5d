#pragma once

#include "tools/lsp/workspace/workspace.h"

// What files' tokens show before preprocessing, and so for every permutation at once.
namespace hlslc::lsp {

inline size_t token_of(const Span& span) { return span.text->token_from(span.begin); }
inline bool follows_dot(const Span& span) { return span.text->kind(token_of(span) - 1) == TokenKind::Dot; }
inline bool is_in_define(const Span& span) { return span.text->directive_name(token_of(span)) == "define"; }
// Whether it is the name in a `#define`.
bool is_defined_here(const Span& span);
// The name of the `#define` that holds it.
std::string_view macro_around(const Span& span);
bool is_swizzle(std::string_view word);

// The files that may be in one shader with any of some files.
class Neighbours {
 public:
  Neighbours(Workspace& workspace, const std::set<std::string>& paths);

  const std::vector<TextPtr>& texts() const { return texts_; }
  // Macros' parameters are left out.
  const std::vector<Span>& find_word(std::string_view word);

 private:
  std::vector<TextPtr> texts_;
  std::map<std::string, std::vector<Span>> words_;
};

// Divides files into their outermost declarations by their braces, and into branches by their conditions.
class Outlines {
 public:
  struct Entry {
    size_t first;   // the token that starts the declaration
    size_t branch;  // the token after the `#` that starts the innermost branch; 0 if that is none, or an include guard
    bool is_global;
    bool is_in_struct;
    bool is_in_template;
    bool is_in_parentheses;
  };

  Entry at(const Span& span) { return of(*span.text)[token_of(span)]; }
  // One for each token.
  const std::vector<Entry>& of(const Text& text);

 private:
  std::map<std::string, std::vector<Entry>> by_path_;
};

}  // namespace hlslc::lsp
