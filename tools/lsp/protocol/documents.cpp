#include "tools/lsp/protocol/documents.h"

#include "support/format.h"
#include "support/text.h"

namespace hlslc::lsp {
namespace {

constexpr std::string_view kMark = "\xEF\xBB\xBF";

std::string decode_percents(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = text.data() + i + 1;
    const bool is_escape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[i];
    i += is_escape ? 2 : 0;
  }
  return decoded;
}

std::string encode_percents(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char c : text) {
    const bool is_plain = is_word_character(c) || kept.find(c) != kept.npos;
    encoded += is_plain ? std::string(1, c) : format_text("%{:02X}", static_cast<uint8_t>(c));
  }
  return encoded;
}

bool starts_with_drive(std::string_view path) { return path.size() > 1 && is_ascii_letter(path[0]) && path[1] == ':'; }

}  // namespace

std::string path_of_uri(std::string_view uri) {
  if (!same_but_for_case(uri.substr(0, 5), "file:")) return "/<no folder>/" + encode_percents(uri, ".-");
  uri.remove_prefix(5);
  // Any other host is a Windows share.
  if (uri.starts_with("//localhost/")) uri.remove_prefix(11);
  if (uri.starts_with("///")) uri.remove_prefix(2);
  std::string path = decode_percents(uri);
  const size_t slashes = std::min(path.find_first_not_of('/'), path.size());
  if (starts_with_drive(std::string_view(path).substr(slashes))) return canonical_path(path.substr(slashes));
  return canonical_path(slashes ? path : '/' + path);
}

std::string Documents::path_of(std::string_view uri, const Listing& listing) const {
  std::string written = path_of_uri(uri);
  for (const auto& [path, document] : open) {
    if (path_of_uri(document.uri) == written) return path;
  }
  return listing.resolve(written);
}

std::string Documents::uri_of(const std::string& path) const {
  if (const auto found = open.find(path); found != open.end()) return found->second.uri;
  if (starts_with_drive(path))
    return format_text("file:///{}{}", path.substr(0, 2), encode_percents(path.substr(2), "/.-~"));
  return (path.starts_with("//") ? "file:" : "file://") + encode_percents(path, "/.-~");
}

// A byte that is not UTF-8 counts as one character, as it does where an editor shows it.
uint32_t Documents::width_of(std::string_view text) const {
  if (counts_bytes) return static_cast<uint32_t>(text.size());
  uint32_t width = 0;
  while (!text.empty()) {
    const size_t length = std::max<size_t>(utf8_length(text), 1);
    width += length == 4 ? 2 : 1;
    text.remove_prefix(length);
  }
  return width;
}

// A width that ends inside a character means the start of that character.
size_t Documents::bytes_in(std::string_view line, uint32_t width) const {
  size_t count = 0;
  while (count < line.size()) {
    const size_t length = std::max<size_t>(utf8_length(line.substr(count)), 1);
    const uint32_t step = width_of(line.substr(count, length));
    if (step > width) break;
    width -= step;
    count += length;
  }
  return count;
}

size_t Documents::raw_offset_of(std::string_view text, const Value& position) const {
  const uint32_t character = as_count(member(position, {"character"}), "a position's character");
  const auto end_of_line = [&](size_t from) {
    while (from < text.size() && text[from] != '\n' && text[from] != '\r') ++from;
    return from;
  };
  size_t start = 0;
  for (uint32_t line = as_count(member(position, {"line"}), "a position's line"); line > 0; --line) {
    start = end_of_line(start);
    if (start == text.size()) return start;
    start += text.substr(start).starts_with("\r\n") ? 2 : 1;
  }
  return start + bytes_in(text.substr(start, end_of_line(start) - start), character);
}

void Documents::apply_change(Document& document, const Value& change) const {
  const std::string& inserted = as_string(member(change, {"text"}), "a change's text");
  const Value& range = member(change, {"range"});
  if (range.is_null()) {
    document.text = inserted;
    return;
  }
  const size_t start = raw_offset_of(document.text, member(range, {"start"}));
  const size_t end = raw_offset_of(document.text, member(range, {"end"}));
  document.text.replace(std::min(start, end), std::max(start, end) - std::min(start, end), inserted);
}

uint32_t Documents::offset_of(const Text& text, const Value& position) const {
  const uint32_t line = as_count(member(position, {"line"}), "a position's line");
  uint32_t character = as_count(member(position, {"character"}), "a position's character");
  if (line == 0 && text.has_mark) character -= std::min(character, width_of(kMark));
  return text.start_of(line) + static_cast<uint32_t>(bytes_in(text.line(line), character));
}

Span Documents::span_of(const TextPtr& text, const Value& range) const {
  const uint32_t start = offset_of(*text, member(range, {"start"}));
  return {text, start, std::max(start, offset_of(*text, member(range, {"end"})))};
}

uint32_t Documents::column_of(const Text& text, uint32_t offset) const {
  const uint32_t start = text.start_of(text.line_of(offset));
  return width_of(text.view().substr(start, offset - start)) + (start == 0 && text.has_mark ? width_of(kMark) : 0);
}

Value Documents::position(const Text& text, uint32_t offset) const {
  Value position;
  position["line"] = text.line_of(offset);
  position["character"] = column_of(text, offset);
  return position;
}

Value Documents::range(const Span& span) const {
  Value range;
  range["start"] = position(*span.text, span.begin);
  range["end"] = position(*span.text, span.end);
  return range;
}

Value Documents::location(const Span& span) const { return {{"uri", uri_of(span.text->path)}, {"range", range(span)}}; }

}  // namespace hlslc::lsp
