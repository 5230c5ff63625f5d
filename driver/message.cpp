#include "driver/message.h"

#include <algorithm>

#include "frontend/preprocess/scanner.h"
#include "support/compilation.h"
#include "support/messages/check.h"
#include "support/messages/driver.h"

namespace hlslc::driver {
namespace {

constexpr size_t kLongestExcerpt = 200;
constexpr size_t kMostMacroNotes = 6;

uint32_t token_length(const SourcePosition& position) {
  const char* start = position.line_text.data() + (position.column - 1);
  const char* end = start;
  frontend::match_token(end);
  return std::max(static_cast<uint32_t>(end - start), 1U);
}

void set_excerpt(Message& message, std::string_view line) {
  size_t start = 0;
  if (line.size() > kLongestExcerpt && message.column > kLongestExcerpt / 2)
    start = message.column - kLongestExcerpt / 2;
  size_t end = std::min(line.size(), start + kLongestExcerpt);
  const auto splits_character = [&](size_t index) {
    return index > 0 && index < line.size() && (line[index] & 0xC0) == 0x80;
  };
  for (int i = 0; i < 3 && splits_character(start); ++i) --start;
  for (int i = 0; i < 3 && splits_character(end); ++i) ++end;
  message.excerpt = line.substr(start, end - start);
  message.excerpt_column = static_cast<uint32_t>(start + 1);
}

Message locate(const SourceManager& sources, MessageText text, SourceRange range) {
  Message message = make_message(std::move(text));
  range = sources.file_range(range);
  const SourcePosition first = sources.position(range.first);
  if (first.column == 0) return message;
  message.file = first.file;
  message.line = first.line;
  message.column = first.column;
  set_excerpt(message, first.line_text);

  const bool runs_forwards = range.last.index >= range.first.index;
  const SourcePosition last = runs_forwards ? sources.position(range.last) : first;
  const bool ends_on_line = last.line_text.data() == first.line_text.data();
  message.end_column =
      ends_on_line ? last.column + token_length(last) : static_cast<uint32_t>(first.line_text.size() + 1);

  for (SourceLocation at = sources.included_from(range.first); at; at = sources.included_from(at)) {
    const SourcePosition position = sources.position(at);
    message.included_from.push_back({std::string(position.file), position.line});
  }
  std::reverse(message.included_from.begin(), message.included_from.end());
  return message;
}

// Outermost macro first. The middle of a long chain is left out.
void add_macro_notes(const Compilation& compilation, SourceRange range, std::vector<Message>& messages) {
  const SourceManager& sources = compilation.sources;
  std::vector<SourceRange> chain;
  while (const MacroExpansion* expansion = sources.expansion_of(range.first)) {
    chain.push_back(sources.expansion_of(range.last) == expansion ? range : range.first);
    range = expansion->use;
  }
  std::reverse(chain.begin(), chain.end());
  if (chain.size() > kMostMacroNotes)
    chain.erase(chain.begin() + kMostMacroNotes / 2, chain.end() - kMostMacroNotes / 2);
  for (const SourceRange link : chain) {
    const std::string_view name = compilation.symbols.text(sources.expansion_of(link.first)->name);
    messages.push_back(locate(sources, msg::note_macro_expansion(name),
                              {sources.spelling_location(link.first), sources.spelling_location(link.last)}));
  }
}

// None if an edit lies in a macro's body, where it would change the macro's other uses too. In a macro's
// argument only a lone token may be replaced: the macro decides what comes around it, so brackets might not pair up.
std::vector<Replacement> locate_edits(const SourceManager& sources, std::span<const Edit> edits,
                                      std::string_view file) {
  std::vector<Replacement> fix;
  for (const Edit& edit : edits) {
    const SourceRange tokens = edit.tokens;
    if (sources.expansion_of(tokens.first) || sources.expansion_of(tokens.last)) return {};
    const bool replaces_one_token =
        edits.size() == 1 && edit.kind == Edit::Kind::Replace && tokens.first == tokens.last;
    if (!replaces_one_token && (sources.is_in_macro(tokens.first) || sources.is_in_macro(tokens.last))) return {};
    const SourcePosition first = sources.position(tokens.first);
    const SourcePosition last = sources.position(tokens.last);
    if (first.column == 0 || first.file != file || last.file != file) return {};
    // After `#line`, these would send a tool to the wrong place.
    if (sources.file_position(tokens.first) != FilePosition{first.file, first.line, first.column}) return {};
    const uint32_t end = last.column + token_length(last);
    switch (edit.kind) {
      case Edit::Kind::Replace: {
        // No space is left before a comma, nor a second one where a word is removed.
        const bool takes_space = (edit.text == "," || edit.text.empty()) && first.column > 2 &&
                                 first.line_text[first.column - 2] == ' ' && first.line_text[first.column - 3] != ' ';
        fix.push_back({first.line, first.column - takes_space, last.line, end, edit.text});
        break;
      }
      case Edit::Kind::InsertBefore:
        fix.push_back({first.line, first.column, first.line, first.column, edit.text});
        break;
      case Edit::Kind::InsertAfter: fix.push_back({last.line, end, last.line, end, edit.text}); break;
    }
  }
  return fix;
}

// A diagnostic and the notes that follow it.
struct Group {
  std::span<const Diagnostic> diagnostics;
  SourceLocation place;
};

// Function bodies are parsed and checked after the declarations around them, and the preprocessor runs before both.
std::vector<Group> in_source_order(const Compilation& compilation) {
  std::vector<Group> groups;
  for (const Diagnostic& diagnostic : compilation.diagnostics.all()) {
    if (diagnostic.severity != Severity::Note || groups.empty()) {
      groups.push_back({{&diagnostic, 1}, diagnostic.range.first});
      continue;
    }
    Group& group = groups.back();
    group.diagnostics = {group.diagnostics.data(), group.diagnostics.size() + 1};
    // A mistake in a template belongs where the instance is asked for.
    if (diagnostic.message.row == &msg::note_instantiation) group.place = diagnostic.range.first;
  }
  // A message without a location stays where it is, so only the runs between such messages are sorted.
  for (auto first = groups.begin(); first != groups.end();) {
    const auto last = std::find_if(first, groups.end(), [](const Group& group) { return !group.place; });
    std::stable_sort(first, last,
                     [&](const Group& a, const Group& b) { return compilation.sources.is_before(a.place, b.place); });
    first = last == groups.end() ? last : last + 1;
  }
  return groups;
}

}  // namespace

Message make_message(MessageText text) {
  const MessageRow& row = *text.row;
  const Severity severity = row.level == MessageLevel::Error  ? Severity::Error
                            : row.level == MessageLevel::Note ? Severity::Note
                                                              : Severity::Warning;
  return {severity, std::move(text.text), std::string(row.id), std::string(row.group)};
}

Message make_message(const Compilation& compilation, SourceRange range, MessageText text) {
  return locate(compilation.sources, std::move(text), range);
}

std::vector<Message> collect_messages(const Compilation& compilation) {
  std::vector<Message> messages;
  for (const Group& group : in_source_order(compilation)) {
    for (const Diagnostic& diagnostic : group.diagnostics) {
      messages.push_back(locate(compilation.sources, diagnostic.message, diagnostic.range));
      messages.back().severity = diagnostic.severity;
      messages.back().fix = locate_edits(compilation.sources, diagnostic.edits, messages.back().file);
      add_macro_notes(compilation, diagnostic.range, messages);
    }
  }
  if (compilation.diagnostics.reached_error_limit()) {
    messages.push_back(make_message(msg::note_error_limit(compilation.options.warnings.error_limit)));
  }
  return messages;
}

}  // namespace hlslc::driver
