#include "tools/lsp/features/varying_calls.h"

#include <algorithm>

#include "frontend/intrinsics/intrinsic.h"
#include "frontend/syntax/words.h"

namespace hlslc::lsp {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

// Of the type, with its modifiers and template arguments, that ends before `end`. Directives are passed over.
size_t start_of_type(const Text& text, size_t end) {
  size_t start = end;
  int angles = 0;
  for (size_t i = end; i-- > 0;) {
    if (text.tokens()[i].is_in_directive) continue;
    const std::string_view word = text.spelling(i);
    angles += (word == ">") + 2 * (word == ">>") - (word == "<");
    const bool is_part = text.kind(i) == TokenKind::Identifier || word == "::" || word == "<";
    if (is_one_of(word, {";", "{", "}", "return", "else", "case", "do"}) || angles < 0 || (angles == 0 && !is_part))
      break;
    if (angles == 0) start = i;
  }
  return start;
}

bool is_built_in(const Span& word) {
  return frontend::meaning_of(word.view()).word_class != frontend::WordClass::Ordinary || follows_dot(word) ||
         !frontend::find_intrinsic(nullptr, word.view()).empty();
}

}  // namespace

VaryingCalls::VaryingCalls(Workspace& workspace, const std::string& path) : neighbours_(workspace, {path}) {
  has_conditions_ = std::ranges::any_of(neighbours_.texts(), [&](const TextPtr& text) {
    return std::ranges::any_of(outlines_.of(*text), &Outlines::Entry::branch);
  });
}

std::optional<VaryingCalls::Tokens> VaryingCalls::in_parentheses_after(const Span& name) {
  const Text& text = *name.text;
  const size_t first = token_of(name) + 1;
  if (text.kind(first) != TokenKind::LeftParen && text.kind(first) != TokenKind::Less) return std::nullopt;
  int depth = 0;
  for (size_t i = first; i < text.tokens().size(); ++i) {
    depth += text.kind(i) == TokenKind::LeftParen;
    if (text.kind(i) == TokenKind::RightParen && --depth == 0) return Tokens{name.text, first, i};
  }
  return std::nullopt;
}

// The tokens that give the word its type or its constant value, if it seems to be declared here.
std::optional<VaryingCalls::Tokens> VaryingCalls::type_of_declared(const Span& name) {
  const Text& text = *name.text;
  const size_t index = token_of(name);
  if (is_defined_here(name)) return Tokens{name.text, index + 1, text.directive_around(index).second};
  if (text.tokens()[index].is_in_directive || text.kind(index - 1) == TokenKind::ColonColon) return std::nullopt;
  size_t first = start_of_type(text, index);
  if (text.kind(index - 1) == TokenKind::Comma && !outlines_.at(name).is_in_parentheses) {
    while (first > 0 && !is_one_of(text.spelling(first - 1), {";", "{"})) --first;
  }
  // After a modifier alone, it is the type.
  if (first == index || text.kind(index + 1) == TokenKind::Identifier) return std::nullopt;
  bool has_value = false;
  for (size_t i = first; i < index; ++i)
    has_value = has_value || is_one_of(text.spelling(i), {"auto", "static", "using"});
  size_t end = index + 1;
  if (text.kind(end) == TokenKind::LeftBracket || (has_value && text.kind(end) == TokenKind::Equal)) {
    while (end < text.tokens().size() && !is_one_of(text.spelling(end), {";", "{"})) ++end;
  }
  return Tokens{name.text, first, end == index + 1 ? index : end};
}

// Only as far as the word itself shows. Its declarations are left in `waiting_`.
bool VaryingCalls::varies(const Span& word) {
  const Outlines::Entry here = outlines_.at(word);
  std::set<std::string> types;
  std::set<const Text*> files;
  bool is_conditional = false;
  for (const Span& other : neighbours_.find_word(word.view())) {
    const Outlines::Entry there = outlines_.at(other);
    const bool is_macro = is_defined_here(other);
    const bool is_local = other.text == word.text && there.first == here.first;
    const bool is_visible = follows_dot(word) ? there.is_in_struct : there.is_global || is_local;
    // The scope of a word in a macro is not known.
    const std::optional<Tokens> type =
        is_macro || is_visible || is_in_define(word) ? type_of_declared(other) : std::nullopt;
    if (!type) continue;
    // The build may define it instead, or nothing may.
    if (is_macro && there.branch) return true;
    std::string spelled;
    for (size_t i = type->first; i < type->end; ++i) spelled.append(other.text->spelling(i)).push_back(' ');
    types.insert(std::move(spelled));
    files.insert(other.text.get());
    is_conditional = is_conditional || (there.branch && (other.text != word.text || there.branch != here.branch));
    if (followed_.emplace(type->text.get(), type->first).second) waiting_.push_back(*type);
  }
  return types.empty() ? !is_built_in(word) : types.size() > 1 && (is_conditional || files.size() > 1);
}

bool VaryingCalls::varies(const Tokens& tokens) {
  followed_.clear();
  for (waiting_ = {tokens}; !waiting_.empty();) {
    const auto [text, first, end] = waiting_.back();
    waiting_.pop_back();
    bool has_choice = false;
    for (size_t i = first; i < end; ++i) {
      if (text->tokens()[i].starts_directive || text->kind(i) == TokenKind::HashHash) return true;
      has_choice = has_choice || text->kind(i) == TokenKind::Question;
      const bool is_semantic = text->kind(i - 1) == TokenKind::Colon && !has_choice;
      if (text->kind(i) != TokenKind::Identifier || is_semantic || text->macro_parameter(i)) continue;
      if (varies(Span::of_token(text, i))) return true;
    }
  }
  return false;
}

VaryingCalls::Variation VaryingCalls::of(const Span& call, std::span<const Span> overloads, bool has_build_macros) {
  if (!has_conditions_ && !has_build_macros) return Variation::None;
  const std::optional<Tokens> arguments = in_parentheses_after(call);
  if (!arguments) return Variation::ArgumentCount;
  const auto may_hide_commas = [&](const Tokens& list) {
    for (size_t i = list.first; i < list.end; ++i) {
      if (list.text->tokens()[i].starts_directive || list.text->spelling(i) == "__VA_ARGS__") return true;
      if (list.text->kind(i) != TokenKind::Identifier) continue;
      for (const Span& name : neighbours_.find_word(list.text->spelling(i))) {
        const bool is_conditional_macro = is_defined_here(name) && outlines_.at(name).branch;
        if (is_conditional_macro && name.text->line(name.text->line_of(name.begin)).find(',') != std::string_view::npos)
          return true;
      }
    }
    return false;
  };
  if (may_hide_commas(*arguments)) return Variation::ArgumentCount;
  const Outlines::Entry here = outlines_.at(call);
  // The arguments of a macro or a template come from uses that may themselves be conditional.
  bool types_vary = is_in_define(call) || here.is_in_template || varies(*arguments);
  for (const Span& overload : overloads) {
    const std::optional<Tokens> parameters = in_parentheses_after(overload);
    if (!parameters || may_hide_commas(*parameters)) return Variation::ArgumentCount;
    const size_t branch = outlines_.at(overload).branch;
    const bool may_be_absent = branch && (overload.text != call.text || branch != here.branch);
    types_vary = types_vary || may_be_absent || varies(*parameters);
  }
  return types_vary ? Variation::Types : Variation::None;
}

}  // namespace hlslc::lsp
