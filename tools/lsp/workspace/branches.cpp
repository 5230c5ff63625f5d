#include "tools/lsp/workspace/branches.h"

#include <algorithm>

namespace hlslc::lsp {
namespace {

// The `#if`, and each `#elif` and `#else` after it so far, by the index of its `#`.
using Chain = std::vector<size_t>;

std::vector<Chain> chains_around(const Text& text, uint32_t offset) {
  std::vector<Chain> chains;
  const std::span<const TextToken> tokens = text.tokens();
  for (size_t i = 0; i < tokens.size() && tokens[i].begin < offset; ++i) {
    if (!tokens[i].starts_directive) continue;
    // A directive's own line belongs to the text around its chain.
    const bool holds_offset = tokens[text.directive_around(i).second - 1].end >= offset;
    const std::string_view name = text.directive_name(i);
    if (name.starts_with("if")) {
      if (!holds_offset) chains.push_back({i});
    } else if (!chains.empty() && (name == "endif" || name.starts_with("el"))) {
      chains.back().push_back(i);
      if (name == "endif" || holds_offset) chains.pop_back();
    }
  }
  return chains;
}

bool is_include_guard(const Text& text, size_t hash) {
  return hash == 0 && text.spelling(1) == "ifndef" && text.spelling(4) == "define" &&
         text.spelling(2) == text.spelling(5);
}

// Adds the macros whose presence makes the condition come out as `holds`. Only the plain forms are understood.
void add_wanted_macros(const Text& text, size_t hash, bool holds, std::vector<MacroDefinition>& defines) {
  const size_t end = text.directive_around(hash).second;
  for (size_t i = hash + 2; i < end; ++i) {
    const std::string_view name = text.spelling(i);
    // The compiler's own macros, such as __cplusplus, would change the language.
    if (text.kind(i) != TokenKind::Identifier || name == "defined" || name.starts_with('_')) continue;
    size_t start = i;
    if (text.kind(start - 1) == TokenKind::LeftParen && text.spelling(start - 2) == "defined") --start;
    if (text.spelling(start - 1) == "defined") --start;
    const bool is_negated = text.kind(start - 1) == TokenKind::Bang || text.spelling(hash + 1).ends_with("ndef");
    const bool is_compared = text.kind(i + 1) == TokenKind::EqualEqual && text.kind(i + 2) == TokenKind::Number;
    if (is_negated == holds) continue;
    defines.push_back({std::string(name), std::string(is_compared ? text.spelling(i + 2) : "1")});
    if (text.kind(i + 1) == TokenKind::PipePipe || text.kind(i + 2) == TokenKind::PipePipe) return;
  }
}

void replace_condition(const Text& text, size_t hash, bool holds, std::string& bytes) {
  const std::string_view replacement = text.spelling(hash + 1).starts_with("if") ? (holds ? "if 1" : "if 0")
                                       : holds                                   ? "elif 1"
                                                                                 : "elif 0";
  const uint32_t begin = text.tokens()[hash + 1].begin;
  const uint32_t end = text.tokens()[text.directive_around(hash).second - 1].end;
  const std::string_view old = text.view().substr(begin, end - begin);
  if (std::min(old.size(), old.find('\n')) < replacement.size()) return;
  std::replace_if(
      bytes.begin() + begin, bytes.begin() + end, [](char c) { return c != '\n'; }, ' ');
  bytes.replace(begin, replacement.size(), replacement);
}

// Makes each `#ifdef` and `#ifndef` of one macro agree with this one, since no flag can undo a header's `#define`.
void agree_with(const Text& text, size_t hash, bool holds, std::string& bytes) {
  const auto is_test = [&](size_t i) { return text.spelling(i + 1) == "ifdef" || text.spelling(i + 1) == "ifndef"; };
  if (!is_test(hash) || text.kind(hash + 2) != TokenKind::Identifier) return;
  for (const size_t name : text.find_word(text.spelling(hash + 2))) {
    const size_t other = name - 2;
    if (name >= 2 && text.tokens()[other].starts_directive && is_test(other))
      replace_condition(text, other, holds == (text.spelling(other + 1) == text.spelling(hash + 1)), bytes);
  }
}

}  // namespace

std::optional<ForcedBranch> force_branch(const Text& text, uint32_t offset) {
  std::vector<Chain> chains = chains_around(text, offset);
  std::erase_if(chains, [&](const Chain& chain) { return chain.size() == 1 && is_include_guard(text, chain[0]); });
  if (chains.empty()) return std::nullopt;
  ForcedBranch forced;
  std::string bytes(text.view());
  for (const Chain& chain : chains) agree_with(text, chain[0], chain.size() == 1, bytes);
  for (const Chain& chain : chains) {
    for (const size_t hash : chain) {
      if (text.spelling(hash + 1) == "else") continue;
      add_wanted_macros(text, hash, hash == chain.back(), forced.defines);
      replace_condition(text, hash, hash == chain.back(), bytes);
    }
  }
  forced.text =
      std::make_shared<const Text>(text.path, std::make_shared<const SourceFile>(std::move(bytes)), text.has_mark);
  return forced;
}

}  // namespace hlslc::lsp
