#include "tools/lsp/features/hover.h"

#include <algorithm>

#include "support/text.h"
#include "tools/lsp/features/comments.h"
#include "tools/lsp/features/navigation.h"

namespace hlslc::lsp {
namespace {

using frontend::NameKind;

constexpr size_t kMostMeanings = 8;

std::string describe(const Placement& placement) {
  std::string text = placement.brief;
  if (placement.size) text += format_text(", size {}", placement.size);
  return placement.context.empty() ? text : text + ' ' + placement.context;
}

bool may_have_placement(const frontend::Meaning& meaning, const frontend::WrittenName& name) {
  return meaning.value.empty() &&
         (meaning.kind == NameKind::Parameter || meaning.kind == NameKind::Field || meaning.kind == NameKind::Buffer ||
          (meaning.kind == NameKind::Variable && !name.is_local) ||
          (meaning.kind == NameKind::Function && meaning.declaration.find(") : ") != std::string::npos));
}

void add_placements(Workspace& workspace, const Unit& unit, const TextPtr& text, const Span& declared, Hover& hover) {
  bool depends_on_flags = false;
  for (const Placement& placement : workspace.module_for(text->path, Depth::Interface).placements) {
    if (placement.name.text->path != declared.text->path || placement.name.begin != declared.begin) continue;
    hover.paragraphs.push_back({describe(placement)});
    depends_on_flags = placement.kind != Placement::Kind::Location;
  }
  if (depends_on_flags && !unit.setup.command.has_common_flags)
    hover.paragraphs.push_back(
        {"This assumes the default bindings and layouts, since the build's flags are not known."});
}

void add_meaning(Workspace& workspace, const Unit& unit, const TextPtr& text, const frontend::Meaning& meaning,
                 Hover& hover) {
  const bool is_macro = meaning.kind == NameKind::Macro;
  hover.paragraphs.push_back(
      {meaning.declaration + (meaning.value.empty() || is_macro ? "" : " = " + meaning.value), true});
  if (is_macro && std::ranges::count(unit.setup.assumed_macros, hover.span.view())) {
    hover.paragraphs.push_back({"Nothing defines it, so this value is assumed."});
  } else if (is_macro && !meaning.value.empty()) {
    hover.paragraphs.push_back({"Expands to:"});
    hover.paragraphs.push_back({meaning.value, true});
  }
  if (!meaning.summary.empty()) hover.paragraphs.push_back({std::string(meaning.summary)});
  const std::optional<Span> declared = unit.inputs.span_of(meaning.declared_at, 0);
  if (!declared) return;
  const std::optional<frontend::WrittenName> name = unit.queries().name_at(unit.position_of(*text, hover.span.begin));
  if (name && may_have_placement(meaning, *name)) add_placements(workspace, unit, text, *declared, hover);
  // A comment above a function is not about the parameters on its first line.
  const uint32_t line = meaning.declared_at.line - 1;
  const std::string_view before = declared->text->line(line).substr(0, meaning.declared_at.column - 1);
  if (meaning.kind == NameKind::Parameter && before.find('(') != before.npos) return;
  if (std::string comment = comment_for(*declared->text, line); !comment.empty())
    hover.paragraphs.push_back({std::move(comment)});
}

// After the dimensions, the semantic or the register.
uint32_t end_of_declarator(const Span& name) {
  const Text& text = *name.text;
  size_t last = text.token_from(name.begin);
  for (int depth = 0; last + 1 < text.tokens().size() && !text.tokens()[last + 1].is_in_directive; ++last) {
    const TokenKind next = text.kind(last + 1);
    const bool closes = next == TokenKind::RightParen || next == TokenKind::RightBracket;
    if (next == TokenKind::Semicolon || next == TokenKind::LeftBrace || next == TokenKind::RightBrace) break;
    if (depth == 0 && (closes || next == TokenKind::Comma || next == TokenKind::Equal)) break;
    depth += (next == TokenKind::LeftParen || next == TokenKind::LeftBracket) - closes;
  }
  return text.tokens()[last].end;
}

}  // namespace

std::optional<Hover> find_hover(Workspace& workspace, const TextPtr& text, uint32_t offset) {
  const std::optional<size_t> word = text->word_at(offset);
  const size_t index = word.value_or(text->token_from(offset));
  if (index == text->tokens().size() || text->tokens()[index].begin > offset) return std::nullopt;
  Hover hover{Span::of_token(text, index)};
  if (const TextPtr included = word ? nullptr : included_file_at(workspace, text, offset)) {
    hover.paragraphs.push_back({format_text("`{}`", included->path)});
    return hover;
  }
  const UnitPtr unit = workspace.unit_at(text, offset);
  const FilePosition position = unit->position_of(*text, hover.span.begin);
  std::vector<frontend::Meaning> meanings =
      word ? unit->queries().meanings_at(position) : std::vector<frontend::Meaning>();
  meanings.resize(std::min(meanings.size(), kMostMeanings));
  for (const frontend::Meaning& meaning : meanings) add_meaning(workspace, *unit, text, meaning, hover);
  // A swizzle, a literal or an operator has only a type.
  const TokenKind kind = text->kind(index);
  const bool is_value =
      word ? text->kind(index - 1) == TokenKind::Dot
           : kind == TokenKind::Number || (kind >= TokenKind::Question && kind <= TokenKind::GreaterGreaterEqual);
  if (std::string type = meanings.empty() && is_value ? unit->queries().type_at(position) : ""; !type.empty())
    hover.paragraphs.push_back({std::move(type), true});
  return hover.paragraphs.empty() ? std::nullopt : std::optional(std::move(hover));
}

std::vector<InlayHint> find_inlay_hints(Workspace& workspace, const Span& span) {
  std::map<uint32_t, std::vector<const Placement*>> by_end;
  for (const Placement& placement : workspace.module_for(span.text->path, Depth::Interface).placements) {
    if (placement.name.text->path != span.text->path) continue;
    const uint32_t end = end_of_declarator(placement.name);
    if (end >= span.begin && end <= span.end) by_end[end].push_back(&placement);
  }
  std::vector<InlayHint> hints;
  for (const auto& [end, placements] : by_end) {
    InlayHint& hint = hints.emplace_back(InlayHint{{span.text, end, end}});
    std::set<std::string_view> shown;
    for (const Placement* placement : placements) {
      if (shown.insert(placement->brief).second)
        hint.label.append(hint.label.empty() ? "" : " | ").append(placement->brief);
      hint.tooltip.append(hint.tooltip.empty() ? "" : "\n").append(describe(*placement));
    }
  }
  return hints;
}

}  // namespace hlslc::lsp
