#pragma once

#include <unordered_map>

#include "tools/lsp/workspace/files.h"

namespace hlslc::lsp {

// Finds the uses of macros where `##` may make a word, under any permutation.
class PasteSearch {
 public:
  // `texts` have the macros' definitions, and must outlive it.
  PasteSearch(const Snapshot& texts, std::string word);

  // The macros' names, outside directives, as indices of tokens.
  std::vector<size_t> find_in(const Text& text) const;

 private:
  using Parts = uint8_t;  // which of a `##`, a start of the word and an end of it some tokens may expand to

  Parts parts_of(const Text& text, size_t index) const;

  std::string word_;
  std::unordered_map<std::string_view, Parts> macros_;
};

}  // namespace hlslc::lsp
