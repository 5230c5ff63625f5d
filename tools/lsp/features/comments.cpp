#include "tools/lsp/features/comments.h"

#include <algorithm>

#include "support/text.h"

namespace hlslc::lsp {
namespace {

constexpr size_t kLongestComment = 2000;

std::string_view trim(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// The space and comments between a token and the one before it.
std::string_view gap_before(const Text& text, size_t index) {
  const uint32_t begin = index > 0 ? text.tokens()[index - 1].end : 0;
  return text.view().substr(begin, (index < text.tokens().size() ? text.tokens()[index].begin : text.size()) - begin);
}

// The last run of comment lines. A blank line ends a run, except in a block comment.
std::string last_comment(std::string_view gap) {
  std::string comment;
  bool is_in_block = false;
  while (!gap.empty()) {
    std::string_view line = trim(take_until(gap, '\n'), " \t");
    if (line.empty() && !is_in_block) comment.clear();
    is_in_block = (is_in_block || line.starts_with("/*")) && !line.ends_with("*/");
    if (line.ends_with("*/")) line.remove_suffix(2);
    line = trim(trim(line, "/*!<"), " \t");
    // A row of dashes or the like only divides the file.
    const bool is_rule = line.size() > 3 && std::ranges::none_of(line, is_word_character);
    if (!is_rule && (!line.empty() || !comment.empty())) comment.append(line) += '\n';
  }
  comment.resize(std::min(comment.find_last_not_of('\n') + 1, kLongestComment));
  return comment;
}

}  // namespace

std::string comment_for(const Text& text, uint32_t line) {
  const auto first_on = [&](uint32_t index) { return text.token_from(text.start_of(index)); };
  uint32_t top = line;
  while (
      top > 0 &&
      (trim(text.line(top - 1), " \t").starts_with('[') || trim(text.line(top - 1), " \t").starts_with("template")) &&
      text.line(top - 1).find(';') == std::string_view::npos)
    --top;
  const size_t first = first_on(top);
  std::string_view above = gap_before(text, first);
  above = above.substr(0, above.rfind('\n') + 1);
  // What ends the previous token's line is about that line.
  if (first > 0) take_until(above, '\n');
  const std::string comment = last_comment(above);
  if (!comment.empty() || first_on(line + 1) == first_on(line)) return comment;
  std::string_view after = gap_before(text, first_on(line + 1));
  return last_comment(take_until(after, '\n'));
}

bool is_in_comment(const Text& text, uint32_t offset) {
  const size_t next = text.token_from(offset);
  const uint32_t begin = next > 0 ? text.tokens()[next - 1].end : 0;
  if (next < text.tokens().size() && text.tokens()[next].begin < offset) return false;
  for (std::string_view gap = text.view().substr(begin, offset - begin); gap.find('/') != gap.npos;) {
    gap.remove_prefix(gap.find('/'));
    const std::string_view closer = gap.starts_with("/*") ? "*/" : "\n";
    const size_t end = gap.find(closer, 2);
    if (end == gap.npos) return true;
    gap.remove_prefix(end + closer.size());
  }
  return false;
}

}  // namespace hlslc::lsp
