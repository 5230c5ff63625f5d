#pragma once

#include "tools/lsp/features/raw_text.h"

namespace hlslc::lsp {

// Tells whether other macros from the build could make a call choose another overload. No list has every permutation,
// so this follows the words of the call to their declarations in all branches. What it cannot follow counts as varying.
class VaryingCalls {
 public:
  enum class Variation : uint8_t { None, Types, ArgumentCount };

  // For the calls in one file.
  VaryingCalls(Workspace& workspace, const std::string& path);

  // `call` and `overloads` are the function's name, in the call and in the declarations that it can see.
  Variation of(const Span& call, std::span<const Span> overloads, bool has_build_macros);

 private:
  struct Tokens {
    TextPtr text;
    size_t first;
    size_t end;
  };

  static std::optional<Tokens> in_parentheses_after(const Span& name);
  std::optional<Tokens> type_of_declared(const Span& name);
  bool varies(const Tokens& tokens);
  bool varies(const Span& word);

  Neighbours neighbours_;
  Outlines outlines_;
  bool has_conditions_ = false;
  std::set<std::pair<const Text*, size_t>> followed_;  // by the first token
  std::vector<Tokens> waiting_;
};

}  // namespace hlslc::lsp
