#include "tools/lsp/features/raw_text.h"

#include <algorithm>

namespace hlslc::lsp {
namespace {

struct Nesting {
  size_t first = 0;
  int braces = 0;
  int parentheses = 0;
  bool is_in_struct = false;
  bool is_in_template = false;
  bool holds_globals = false;  // the next brace opens no scope

  void pass(const Text& text, size_t index) {
    const std::string_view word = text.spelling(index);
    is_in_struct = is_in_struct || word == "struct" || word == "class";
    is_in_template = is_in_template || word == "template";
    if (word == "namespace" || word == "cbuffer" || word == "tbuffer" || word == "enum") holds_globals = braces == 0;
    parentheses = std::max(parentheses + (word == "(") - (word == ")"), 0);
    braces = std::max(braces + (word == "{" && !holds_globals) - (word == "}"), 0);
    if (braces == 0 && (word == "{" || word == "}" || word == ";")) *this = {index + 1};
  }
};

// With a value, the same lines give a default for a macro from the build.
bool starts_with_guard(const Text& text) {
  return text.spelling(1) == "ifndef" && text.spelling(4) == "define" && text.spelling(2) == text.spelling(5) &&
         text.tokens()[5].is_in_directive && text.directive_around(5).second == 6;
}

}  // namespace

bool is_defined_here(const Span& span) {
  return is_in_define(span) && span.text->directive_around(token_of(span)).first + 2 == token_of(span);
}

std::string_view macro_around(const Span& span) {
  return span.text->spelling(span.text->directive_around(token_of(span)).first + 2);
}

bool is_swizzle(std::string_view word) {
  const auto has_only = [&](std::string_view letters) { return word.find_first_not_of(letters) == word.npos; };
  return (word.size() <= 4 && (has_only("xyzw") || has_only("rgba"))) ||
         (word.size() > 2 && word[0] == '_' && has_only("_m01234"));
}

Neighbours::Neighbours(Workspace& workspace, const std::set<std::string>& paths) {
  const IncludeGraph& graph = workspace.include_graph();
  std::set<std::string> includers;
  for (const std::string& path : paths) {
    for (std::string& includer : graph.includers_of(path)) includers.insert(std::move(includer));
  }
  const auto includes_place = [&](const std::string& path) { return includers.contains(path); };
  for (const auto& [path, text] : graph.texts()) {
    if (std::ranges::any_of(graph.includers_of(path), includes_place)) texts_.push_back(text);
  }
}

const std::vector<Span>& Neighbours::find_word(std::string_view word) {
  const auto [entry, is_new] = words_.try_emplace(std::string(word));
  if (!is_new) return entry->second;
  for (const TextPtr& text : texts_) {
    for (const size_t index : text->find_word(word)) {
      if (!text->macro_parameter(index)) entry->second.push_back(Span::of_token(text, index));
    }
  }
  return entry->second;
}

const std::vector<Outlines::Entry>& Outlines::of(const Text& text) {
  const auto [known, is_new] = by_path_.try_emplace(text.path);
  std::vector<Entry>& entries = known->second;
  std::vector<std::pair<Nesting, size_t>> at_conditions;  // with the branch around each
  Nesting now;
  size_t branch = 0;
  for (size_t i = 0; is_new && i < text.tokens().size(); ++i) {
    entries.push_back({now.first, branch, now.braces == 0 && now.parentheses == 0, now.is_in_struct, now.is_in_template,
                       now.parentheses > 0});
    if (!text.tokens()[i].is_in_directive) now.pass(text, i);
    if (!text.tokens()[i].starts_directive) continue;
    const std::string_view name = text.spelling(i + 1);
    if (name.starts_with("if")) {
      at_conditions.emplace_back(now, branch);
      if (i > 0 || !starts_with_guard(text)) branch = i + 1;
    } else if (name.starts_with("el") && !at_conditions.empty()) {
      // Each branch may open the same brace.
      now = at_conditions.back().first;
      branch = i + 1;
    } else if (name == "endif" && !at_conditions.empty()) {
      branch = at_conditions.back().second;
      at_conditions.pop_back();
    }
  }
  return entries;
}

}  // namespace hlslc::lsp
