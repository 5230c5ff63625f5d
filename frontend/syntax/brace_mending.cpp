#include "frontend/syntax/brace_mending.h"

#include <algorithm>
#include <optional>

#include "support/messages/syntax.h"

namespace hlslc::frontend::syntax {
namespace {

// Each guess costs a pass over the tokens.
constexpr int kMostGuesses = 8;
constexpr uint32_t kNone = UINT32_MAX;
constexpr uint32_t kTabWidth = 4;

class BraceMender {
 public:
  BraceMender(Compilation& compilation, std::span<const Token> tokens)
      : compilation_(compilation), tokens_(tokens.begin(), tokens.end()) {}

  std::vector<Token> run() {
    for (int guesses = 0; guesses < kMostGuesses && pair_braces(); ++guesses) {
      if (first_stray_ != kNone) {
        const uint32_t near = blame_for_stray(first_stray_, false);
        const uint32_t far = start_by_layout(near) ? near : blame_for_stray(first_stray_, true);
        mend_stray(start_by_layout(far) ? far : near);
      } else if (const std::optional<uint32_t> spare = brace_in_expression(unclosed_.back())) {
        compilation_.diagnostics.report(tokens_[*spare].location, msg::unexpected_token("'{'"));
        doubt(*spare);
        tokens_.erase(tokens_.begin() + *spare);
      } else {
        mend_unclosed(blame_for_unclosed(unclosed_.back()));
      }
    }
    if (pair_braces()) pair_without_guessing();
    if (first_doubt_) compilation_.diagnostics.silence_from(first_doubt_);
    return std::move(tokens_);
  }

 private:
  bool is(uint32_t position, TokenKind kind) const { return tokens_[position].kind == kind; }
  uint32_t end() const { return static_cast<uint32_t>(tokens_.size() - 1); }
  bool ends_item(uint32_t position) const {
    return is(position, TokenKind::Semicolon) || is(position, TokenKind::LeftBrace) ||
           is(position, TokenKind::RightBrace);
  }

  // Pairs each `}` with the nearest open `{`. True if any brace is left over.
  bool pair_braces() {
    partners_.assign(tokens_.size(), kNone);
    unclosed_.clear();
    first_stray_ = kNone;
    for (uint32_t position = 0; position < end(); ++position) {
      if (is(position, TokenKind::LeftBrace)) unclosed_.push_back(position);
      if (!is(position, TokenKind::RightBrace)) continue;
      if (unclosed_.empty()) {
        first_stray_ = std::min(first_stray_, position);
        continue;
      }
      partners_[partners_[position] = unclosed_.back()] = position;
      unclosed_.pop_back();
    }
    return first_stray_ != kNone || !unclosed_.empty();
  }

  // Of the line that holds the token.
  uint32_t indentation(uint32_t position) const {
    uint32_t width = 0;
    for (const char c : compilation_.sources.position(tokens_[position].location).line_text) {
      if (c != ' ' && c != '\t') break;
      width += c == ' ' ? 1 : kTabWidth - width % kTabWidth;
    }
    return width;
  }

  // The first token of the statement or declaration that a `{` belongs to.
  uint32_t head_of(uint32_t open) const {
    int parentheses = 0;
    for (; open > 0; --open) {
      parentheses += is(open - 1, TokenKind::RightParen) - is(open - 1, TokenKind::LeftParen);
      if (ends_item(open - 1) && (parentheses <= 0 || !is(open - 1, TokenKind::Semicolon))) break;
    }
    return open;
  }

  // Where the `}` of this `{` would stand. A head may run over several lines, or follow a `case` label.
  uint32_t level_of(uint32_t open) const {
    if (tokens_[open].starts_line) return indentation(open);
    int parentheses = 0;
    for (const uint32_t head = head_of(open); open > head && (parentheses > 0 || !tokens_[open].starts_line); --open)
      parentheses += is(open - 1, TokenKind::RightParen) - is(open - 1, TokenKind::LeftParen);
    return indentation(open);
  }

  // The next token that is not inside braces which open at `position`.
  uint32_t step_over(uint32_t position) const {
    return (is(position, TokenKind::LeftBrace) && partners_[position] != kNone ? partners_[position] : position) + 1;
  }

  bool is_word(uint32_t position, std::string_view word) const {
    return is(position, TokenKind::Identifier) && compilation_.symbols.text(tokens_[position].spelling) == word;
  }

  // A `{` that follows a value opens nothing that HLSL has, in an assignment or inside brackets of its own line.
  std::optional<uint32_t> brace_in_expression(uint32_t open) const {
    bool is_in_assignment = false;
    bool is_in_template_head = false;
    int parentheses = 0;
    int open_on_line = 0;
    for (uint32_t position = std::max(head_of(open), 1u); position < end(); ++position) {
      const bool follows_value = is(position - 1, TokenKind::Identifier) || is(position - 1, TokenKind::Number) ||
                                 is(position - 1, TokenKind::RightParen);
      if (tokens_[position].starts_line) open_on_line = 0;
      if (is(position, TokenKind::LeftBrace) && (is_in_assignment || open_on_line > 0) && follows_value &&
          !is_word(position - 1, "sampler_state") && !tokens_[position].starts_line)
        return position;
      const int opened = is(position, TokenKind::LeftParen) - is(position, TokenKind::RightParen);
      parentheses += opened;
      open_on_line += opened + is(position, TokenKind::LeftBracket) - is(position, TokenKind::RightBracket);
      if (ends_item(position) || tokens_[position].starts_line) is_in_assignment = false;
      if (is(position, TokenKind::Equal) && parentheses == 0 && !is_in_template_head && position > open)
        is_in_assignment = true;
      is_in_template_head = is_word(position, "template") || (is_in_template_head && !ends_item(position));
    }
    return std::nullopt;
  }

  // A block that lacks its `}` takes that of the block around it, which then looks unclosed.
  uint32_t blame_for_unclosed(uint32_t open) const {
    for (uint32_t position = open + 1; position < std::min(partners_[open], end());) {
      const uint32_t close = is(position, TokenKind::LeftBrace) ? partners_[position] : kNone;
      if (close != kNone && tokens_[close].starts_line && end_by_layout(position).value_or(close) < close) {
        open = position++;
      } else {
        position = step_over(position);
      }
    }
    return open;
  }

  // Where the layout shows that the block has ended, if it does.
  std::optional<uint32_t> end_by_layout(uint32_t open) const {
    const uint32_t level = level_of(open);
    const uint32_t limit = std::min(partners_[open], end());
    const bool is_list = open > 0 && is(open - 1, TokenKind::Equal);
    const bool is_struct = is_word(head_of(open), "struct");
    const auto may_stand_out = [&](uint32_t position) {
      return is_label(position) || (is_struct && is_attribute(position) && declares_field(position));
    };
    if (open + 1 < limit && tokens_[open + 1].starts_line && indentation(open + 1) <= level && !may_stand_out(open + 1))
      return std::nullopt;
    for (uint32_t position = open + 1; position <= limit && position < end(); position = step_over(position)) {
      if (is_list && is(position, TokenKind::Semicolon)) return position;
      if (!tokens_[position].starts_line || indentation(position) > level || may_stand_out(position)) continue;
      if (position < limit || indentation(position) < level) return position;
    }
    return std::nullopt;
  }

  // These are often indented no more than their `switch`.
  bool is_label(uint32_t position) const { return is_word(position, "case") || is_word(position, "default"); }

  // Some projects start a member's `[[vk::location(0)]]` at the margin.
  bool is_attribute(uint32_t position) const {
    return is(position, TokenKind::LeftBracket) && is(position + 1, TokenKind::LeftBracket);
  }

  // As against a cbuffer or a function, whose attributes stand at the margin too.
  bool declares_field(uint32_t position) const {
    while (position < end() && !ends_item(position)) ++position;
    return is(position, TokenKind::Semicolon);
  }

  void report_missing(std::string_view brace, uint32_t before) {
    if (before == end())
      return compilation_.diagnostics.report(tokens_[before - 1].location, msg::missing_brace_at_end);
    const Token& next = tokens_[before];
    compilation_.diagnostics.report(next.location, msg::missing_brace(brace, spelling_of(next, compilation_.symbols)));
  }

  void mend_unclosed(uint32_t open) {
    const std::optional<uint32_t> shown = end_by_layout(open);
    if (!shown) doubt(open);
    const uint32_t position = shown.value_or(std::min(partners_[open], end()));
    report_missing("}", position);
    compilation_.diagnostics.report(tokens_[open].location, msg::note_unclosed_brace);
    // A struct needs a `;` after its `}`, and a spare one does no harm unless the statement goes on.
    const bool goes_on = is_word(position, "else") || is_word(position, "while") || is(position, TokenKind::Semicolon);
    if (!goes_on) insert(position, TokenKind::Semicolon);
    insert(position, TokenKind::RightBrace);
  }

  // A block that lacks its `{` closes the block around it, whose own `}` then looks stray.
  // In a namespace that is not indented, whole declarations stand between the two, and `looks_far` passes them.
  uint32_t blame_for_stray(uint32_t close, bool looks_far) const {
    for (uint32_t position = close, first = 0; position-- > first;) {
      const uint32_t open = is(position, TokenKind::RightBrace) ? partners_[position] : kNone;
      if (open == kNone) continue;
      if (tokens_[close].starts_line && level_of(open) > indentation(close)) {
        position = open;
      } else if (indentation(position) > level_of(open) && !is_on_one_line(open, position)) {
        close = position;
        first = open + 1;
      } else if (!looks_far) {
        break;
      } else if (is_word(head_of(open), "namespace")) {
        first = open + 1;
      } else {
        position = open;
      }
    }
    return close;
  }

  bool is_on_one_line(uint32_t first, uint32_t last) const {
    return std::none_of(&tokens_[first + 1], &tokens_[last + 1], [](const Token& token) { return token.starts_line; });
  }

  // The first of the more deeply indented lines above a `}`, if a head without a `{` comes before them.
  std::optional<uint32_t> start_by_layout(uint32_t close) const {
    if (!tokens_[close].starts_line) return std::nullopt;
    const uint32_t level = indentation(close);
    const uint32_t first = partners_[close] == kNone ? 0 : partners_[close] + 1;
    uint32_t start = kNone;
    for (uint32_t position = close; position-- > first;) {
      if (is(position, TokenKind::RightBrace)) position = partners_[position];
      if (!tokens_[position].starts_line) continue;
      if (indentation(position) <= level && !is_label(position) && !is_attribute(position))
        return after_head(position, start, close);
      start = position;
    }
    return std::nullopt;
  }

  // A head's parentheses may run on into the indented lines.
  std::optional<uint32_t> after_head(uint32_t head, uint32_t start, uint32_t close) const {
    if (start == kNone) return std::nullopt;
    int parentheses = 0;
    for (; head < close && (head < start || parentheses > 0 || !tokens_[head].starts_line); ++head)
      parentheses += is(head, TokenKind::LeftParen) - is(head, TokenKind::RightParen);
    return head == close || ends_item(head - 1) ? std::nullopt : std::optional(head);
  }

  void mend_stray(uint32_t close) {
    if (const std::optional<uint32_t> start = start_by_layout(close)) {
      report_missing("{", *start);
      compilation_.diagnostics.offer_fix({Edit::before(tokens_[*start].location, "{ ")});
      return insert(*start, TokenKind::LeftBrace);
    }
    compilation_.diagnostics.report(tokens_[close].location, msg::stray_brace);
    // On a line with other code, it may be all that is left of a block on that line.
    uint32_t line_start = close;
    while (line_start > 0 && !tokens_[line_start].starts_line) --line_start;
    if (line_start != close && !is(close - 1, TokenKind::RightBrace)) doubt(line_start);
    tokens_.erase(tokens_.begin() + close);
  }

  void pair_without_guessing() {
    doubt(std::min(first_stray_, unclosed_.empty() ? kNone : unclosed_.front()));
    std::vector<Token> kept;
    for (uint32_t position = 0; position <= end(); ++position) {
      if (!is(position, TokenKind::RightBrace) || partners_[position] != kNone) kept.push_back(tokens_[position]);
    }
    tokens_ = std::move(kept);
    for (size_t i = 0; i < unclosed_.size(); ++i) insert(end(), TokenKind::RightBrace);
  }

  void insert(uint32_t position, TokenKind kind) {
    tokens_.insert(tokens_.begin() + position, Token{.kind = kind, .location = tokens_[position - 1].location});
  }

  void doubt(uint32_t position) {
    const SourceLocation location = tokens_[position].location;
    if (!first_doubt_ || compilation_.sources.is_before(location, first_doubt_)) first_doubt_ = location;
  }

  Compilation& compilation_;
  std::vector<Token> tokens_;
  std::vector<uint32_t> partners_;  // by position
  std::vector<uint32_t> unclosed_;
  uint32_t first_stray_ = kNone;
  SourceLocation first_doubt_;
};

}  // namespace

bool braces_pair(std::span<const Token> tokens) {
  int64_t depth = 0;
  for (const Token& token : tokens) {
    depth += (token.kind == TokenKind::LeftBrace) - (token.kind == TokenKind::RightBrace);
    if (depth < 0) return false;
  }
  return depth == 0;
}

std::vector<Token> mend_braces(Compilation& compilation, std::span<const Token> tokens) {
  return BraceMender(compilation, tokens).run();
}

}  // namespace hlslc::frontend::syntax
