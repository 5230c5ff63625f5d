#include "tools/lsp/features/navigation.h"

#include <algorithm>

#include "support/path.h"
#include "support/text.h"

namespace hlslc::lsp {
namespace {

using frontend::NameKind;
using frontend::WrittenName;

std::vector<Span> spans_of(const Unit& unit, const std::vector<WrittenName>& names) {
  std::vector<Span> spans;
  for (const WrittenName& name : names) {
    if (const std::optional<Span> span = unit.span_of(name)) spans.push_back(*span);
  }
  return spans;
}

// For a name that no analysis reached, as in a macro that is never used: what is declared with its spelling.
std::vector<Span> find_by_spelling(const Unit& unit, const Text& text, size_t word) {
  const bool is_member = text.kind(word - 1) == TokenKind::Dot;
  std::vector<WrittenName> fitting;
  std::vector<WrittenName> locals;
  for (const std::vector<WrittenName>& thing : unit.queries().things_named(text.spelling(word))) {
    for (const WrittenName& name : thing) {
      if (!name.is_declaration || (is_member && name.kind != NameKind::Field && name.kind != NameKind::Method))
        continue;
      if (!name.is_local || name.position.file == unit.inputs.name_of(text.path))
        (name.is_local ? locals : fitting).push_back(name);
    }
  }
  return spans_of(unit, fitting.empty() ? locals : fitting);
}

// Whether the word follows `struct`, or stands between a type and parameters.
bool looks_declared(const Text& text, size_t word) {
  if (text.spelling(word - 1) == "struct") return true;
  return text.kind(word + 1) == TokenKind::LeftParen && text.kind(word - 1) == TokenKind::Identifier &&
         text.spelling(word - 1) != "return" && text.spelling(word - 1) != "else" &&
         !text.tokens()[word - 1].is_in_directive;
}

// The macros, structs and functions of this name in any file, active or not.
std::vector<Span> find_in_workspace(Workspace& workspace, std::string_view word) {
  std::vector<Span> spans;
  for (const auto& [path, text] : workspace.include_graph().texts()) {
    for (const size_t index : text->find_defines(word)) spans.push_back(Span::of_token(text, index));
    for (const size_t index : text->find_word(word)) {
      if (looks_declared(*text, index)) spans.push_back(Span::of_token(text, index));
    }
  }
  return spans;
}

// The `-D` in the files that the flags are from, by preference on a line that names the shader.
std::vector<Span> find_in_flags(Workspace& workspace, const Command& command, std::string_view word) {
  std::vector<Span> spans;
  for (const std::string& path : {command.origin, workspace.commands.common_command(command.source).origin}) {
    const TextPtr text = spans.empty() ? workspace.files.read(path) : nullptr;
    const std::string_view view = text ? text->view() : "";
    for (size_t at = view.find(word); at != view.npos; at = view.find(word, at + 1)) {
      const std::string_view before = view.substr(0, at);
      const bool is_whole = before.ends_with("-D") || (at > 0 && !is_word_character(before.back()));
      if (!is_whole || is_word_character(view.data()[at + word.size()])) continue;
      const Span span{text, static_cast<uint32_t>(at), static_cast<uint32_t>(at + word.size())};
      if (text->line(text->line_of(span.begin)).find(file_name_of(command.source)) != view.npos) return {span};
      if (spans.empty()) spans.push_back(span);
    }
  }
  return spans;
}

bool is_assigned(const Text& text, size_t word) {
  const TokenKind next = text.kind(word + 1);
  const auto is_step = [](TokenKind kind) { return kind == TokenKind::PlusPlus || kind == TokenKind::MinusMinus; };
  return (next >= TokenKind::Equal && next <= TokenKind::GreaterGreaterEqual) || is_step(next) ||
         is_step(text.kind(word - 1));
}

}  // namespace

TextPtr included_file_at(Workspace& workspace, const TextPtr& text, uint32_t offset) {
  const uint32_t line = text->line_of(offset);
  const size_t first = text->token_from(text->start_of(line));
  if (text->directive_name(first) != "include" || text->line_of(text->tokens()[first].begin) != line) return nullptr;
  const UnitPtr unit = workspace.unit_at(text, offset);
  for (const driver::SourceAnalysis::Include& include : unit->analysis.includes()) {
    const FilePosition position = unit->analysis.position_of(include);
    if (position.file == unit->inputs.name_of(text->path) && position.line == line + 1)
      return unit->inputs.text_of(include.path);
  }
  return nullptr;
}

std::vector<Span> uses_of_macro_parameter(const TextPtr& text, size_t word) {
  std::vector<Span> spans;
  const std::optional<size_t> parameter = text->macro_parameter(word);
  for (size_t i = parameter.value_or(0), end = parameter ? text->directive_around(word).second : 0; i < end; ++i) {
    if (text->spelling(i) == text->spelling(word)) spans.push_back(Span::of_token(text, i));
  }
  return spans;
}

std::vector<Span> find_declarations(Workspace& workspace, const TextPtr& text, uint32_t offset, Target target) {
  const std::optional<size_t> word = text->word_at(offset);
  if (const TextPtr included = included_file_at(workspace, text, offset);
      included && (!word || text->tokens()[*word - 1].starts_directive))
    return {{included}};
  if (!word) return {};
  if (const std::optional<size_t> parameter = text->macro_parameter(*word)) return {Span::of_token(text, *parameter)};
  const TextToken token = text->tokens()[*word];
  const UnitPtr unit = workspace.unit_at(text, token.begin);
  const frontend::Queries& queries = unit->queries();
  const FilePosition position = unit->position_of(*text, token.begin);
  const std::optional<WrittenName> name = queries.name_at(position);
  std::vector<Span> spans = spans_of(
      *unit, target == Target::Definition ? queries.definitions_of(position) : queries.declarations_of(position));
  if (!spans.empty() || (name && name->kind != NameKind::Macro)) return spans;
  if (!name) {
    // A swizzle, a semantic, an attribute and a directive are no uses of a variable that is spelled the same.
    const TokenKind previous = text->kind(*word - 1);
    const bool is_label = token.is_in_directive ? text->tokens()[*word - 1].starts_directive
                                                : previous == TokenKind::Colon || previous == TokenKind::LeftBracket ||
                                                      text->spelling(*word - 2) == "register";
    if (is_label || (previous == TokenKind::Dot && !queries.type_at(position).empty())) return {};
    spans = find_by_spelling(*unit, *text, *word);
  }
  if (!spans.empty() || text->kind(*word - 1) == TokenKind::Dot) return spans;
  // What is left comes from the build, or from a file or a branch that this shader does not read.
  const std::string_view spelling = text->spelling(*word);
  const bool is_given = std::ranges::count(unit->setup.options.defines, spelling, &MacroDefinition::name) > 0;
  if (is_given) spans = find_in_flags(workspace, unit->setup.command, spelling);
  if (spans.empty()) spans = find_in_workspace(workspace, spelling);
  return spans.empty() && token.is_in_directive ? find_in_flags(workspace, unit->setup.command, spelling) : spans;
}

std::vector<Highlight> find_highlights(Workspace& workspace, const TextPtr& text, uint32_t offset) {
  std::vector<Highlight> highlights;
  const std::optional<size_t> word = text->word_at(offset);
  if (!word) return highlights;
  for (const Span& span : uses_of_macro_parameter(text, *word)) highlights.push_back({span, highlights.empty()});
  if (!highlights.empty()) return highlights;
  const UnitPtr unit = workspace.unit_at(text, offset);
  const FilePosition position = unit->position_of(*text, text->tokens()[*word].begin);
  for (const std::vector<WrittenName>& names :
       {unit->queries().declarations_of(position), unit->queries().uses_of(position)}) {
    for (const WrittenName& name : names) {
      const std::optional<Span> span = name.position.file == position.file ? unit->span_of(name) : std::nullopt;
      const auto is_same = [&](const Highlight& other) { return other.span.begin == span->begin; };
      if (span && !name.is_pasted && (name.is_declaration || !std::ranges::any_of(highlights, is_same)))
        highlights.push_back({*span, name.is_declaration || is_assigned(*text, text->token_from(span->begin))});
    }
  }
  return highlights;
}

}  // namespace hlslc::lsp
