#pragma once

#include <deque>

#include "support/options.h"
#include "tools/cook/product.h"

namespace hlslc::cook {

// Finds an earlier compilation that differs only in the values of macros that it never read. `family` holds all that
// must be equal: the file, the flags and the macros' names. Thread-safe.
class Equivalents {
 public:
  const Outcome* find(const std::string& family, std::span<const MacroDefinition> defines);
  void add(const std::string& family, std::span<const MacroDefinition> defines, const std::vector<bool>& read,
           const Outcome& outcome);

 private:
  // Each family is a trie with one level per macro.
  struct Node {
    std::map<std::string, Node*> by_value;
    Node* unread = nullptr;
    const Outcome* outcome = nullptr;  // in a leaf
  };

  std::mutex mutex_;
  std::unordered_map<std::string, Node> roots_;
  std::deque<Node> nodes_;
  std::deque<Outcome> outcomes_;
};

}  // namespace hlslc::cook
