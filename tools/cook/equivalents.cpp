#include "tools/cook/equivalents.h"

#include "support/text.h"

namespace hlslc::cook {
namespace {

// Whether a macro's value can have no effect unless it is read. Others, such as an unclosed string or a stray `##`, can
// cause a message just by being defined.
bool is_harmless(std::string_view value) {
  constexpr std::string_view kPunctuation = " .,+-*()<>|&!~=";
  const auto is_plain = [&](char c) { return is_word_character(c) || kPunctuation.find(c) != kPunctuation.npos; };
  return std::ranges::all_of(value, is_plain) && value.find("__VA_") == value.npos;
}

}  // namespace

const Outcome* Equivalents::find(const std::string& family, std::span<const MacroDefinition> defines) {
  const std::lock_guard lock(mutex_);
  const auto root = roots_.find(family);
  if (root == roots_.end()) return nullptr;
  std::vector<std::pair<const Node*, size_t>> pending{{&root->second, 0}};
  while (!pending.empty()) {
    const auto [node, level] = pending.back();
    pending.pop_back();
    if (level == defines.size()) return node->outcome;
    const std::string& value = defines[level].value;
    if (const auto child = node->by_value.find(value); child != node->by_value.end())
      pending.emplace_back(child->second, level + 1);
    if (node->unread && is_harmless(value)) pending.emplace_back(node->unread, level + 1);
  }
  return nullptr;
}

void Equivalents::add(const std::string& family, std::span<const MacroDefinition> defines,
                      const std::vector<bool>& read, const Outcome& outcome) {
  if (read.size() != defines.size() || std::find(read.begin(), read.end(), false) == read.end()) return;
  const std::lock_guard lock(mutex_);
  Node* node = &roots_[family];
  for (size_t i = 0; i < defines.size(); ++i) {
    Node*& child = read[i] || !is_harmless(defines[i].value) ? node->by_value[defines[i].value] : node->unread;
    if (!child) child = &nodes_.emplace_back();
    node = child;
  }
  if (!node->outcome) node->outcome = &outcomes_.emplace_back(outcome);
}

}  // namespace hlslc::cook
