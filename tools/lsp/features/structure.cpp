#include "tools/lsp/features/structure.h"

#include <algorithm>

namespace hlslc::lsp {
namespace {

class FoldFinder {
 public:
  explicit FoldFinder(const Text& text) : text_(text) {}

  std::vector<Fold> run() {
    uint32_t gap = 0;
    for (size_t i = 0; i < text_.tokens().size(); ++i) {
      const TextToken token = text_.tokens()[i];
      add_comments(std::exchange(gap, token.end), token.begin);
      if (token.starts_directive) read_directive(i);
      if (token.is_in_directive) continue;
      if (token.kind == TokenKind::LeftBrace) braces_.push_back(text_.line_of(token.begin));
      if (token.kind == TokenKind::RightBrace) close(braces_, text_.line_of(token.begin), Fold::Kind::Code);
    }
    add_comments(gap, text_.size());
    std::erase_if(folds_, [](const Fold& fold) { return fold.last_line <= fold.first_line; });
    std::ranges::stable_sort(folds_, {}, &Fold::first_line);
    return std::move(folds_);
  }

 private:
  // The closing line stays in view.
  void close(std::vector<uint32_t>& open, uint32_t line, Fold::Kind kind) {
    if (open.empty()) return;
    if (line > 0) folds_.push_back({open.back(), line - 1, kind});
    open.pop_back();
  }

  void add_to_run(uint32_t first, uint32_t last, Fold::Kind kind) {
    if (!folds_.empty() && folds_.back().kind == kind && folds_.back().last_line + 1 == first) {
      folds_.back().last_line = last;
    } else {
      folds_.push_back({first, last, kind});
    }
  }

  void add_comments(uint32_t begin, uint32_t end) {
    const std::string_view view = text_.view().substr(0, end);
    for (size_t at = view.find('/', begin); at != view.npos; at = view.find('/', at)) {
      const bool is_block = view.substr(at).starts_with("/*");
      const uint32_t first = text_.line_of(static_cast<uint32_t>(at));
      at = std::min(view.find(is_block ? "*/" : "\n", at + 2), view.size());
      const bool follows_code = begin > 0 && text_.line_of(begin) == first;
      if (is_block || !follows_code) add_to_run(first, text_.line_of(static_cast<uint32_t>(at)), Fold::Kind::Comment);
      at += is_block ? 2 : 0;
    }
  }

  void read_directive(size_t hash) {
    const uint32_t line = text_.line_of(text_.tokens()[hash].begin);
    const std::string_view name = text_.directive_name(hash);
    if (name == "include") add_to_run(line, line, Fold::Kind::Includes);
    if (name == "define")
      folds_.push_back(
          {line, text_.line_of(text_.tokens()[text_.directive_around(hash).second - 1].begin), Fold::Kind::Code});
    if (name == "pragma" && text_.spelling(hash + 2) == "region") regions_.push_back(line);
    if (name == "pragma" && text_.spelling(hash + 2) == "endregion") close(regions_, line, Fold::Kind::Region);
    if (name.starts_with("if")) braces_at_conditions_.push_back(braces_.size());
    if (name.starts_with("el") || name == "endif") close(conditions_, line, Fold::Kind::Region);
    if (name.starts_with("el") || name.starts_with("if")) conditions_.push_back(line);
    if (braces_at_conditions_.empty()) return;
    // Each branch may open the same brace.
    if (name.starts_with("el")) braces_.resize(std::min(braces_.size(), braces_at_conditions_.back()));
    if (name == "endif") braces_at_conditions_.pop_back();
  }

  const Text& text_;
  std::vector<Fold> folds_;
  std::vector<uint32_t> braces_;
  std::vector<uint32_t> conditions_;
  std::vector<uint32_t> regions_;
  std::vector<size_t> braces_at_conditions_;
};

}  // namespace

std::vector<ColouredSpan> find_colours(Workspace& workspace, const TextPtr& text) {
  const UnitPtr unit = workspace.unit_for(text->path);
  std::vector<ColouredSpan> spans;
  for (const driver::SourceAnalysis::LineRange& range : unit->inactive_lines(text->path)) {
    for (uint32_t line = range.first - 1; line < range.last; ++line) {
      const auto length = static_cast<uint32_t>(text->line(line).size());
      if (length > 0) spans.push_back({text->start_of(line), text->start_of(line) + length});
    }
  }
  for (const frontend::WrittenName& name : unit->queries().names_in(unit->inputs.name_of(text->path))) {
    const std::optional<Span> span = name.is_pasted ? std::nullopt : unit->span_of(name);
    if (span) spans.push_back({span->begin, span->end, name.kind, name.is_declaration, name.is_read_only});
  }
  std::ranges::stable_sort(spans, {}, &ColouredSpan::begin);
  std::vector<ColouredSpan> apart;
  for (const ColouredSpan& span : spans) {
    if (apart.empty() || span.begin >= apart.back().end) apart.push_back(span);
  }
  return apart;
}

std::vector<Fold> find_folds(const Text& text) { return FoldFinder(text).run(); }

}  // namespace hlslc::lsp
