#include "support/source_file.h"

#include <algorithm>
#include <cstring>
#include <optional>

namespace hlslc {
namespace {

std::string decode_utf16(std::string_view bytes, bool big_endian) {
  const auto unit_at = [&](size_t i) -> char32_t {
    if (i + 1 >= bytes.size()) return 0;
    const auto first = static_cast<uint8_t>(bytes[i]);
    const auto second = static_cast<uint8_t>(bytes[i + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (size_t i = 0; i + 1 < bytes.size(); i += 2) {
    char32_t code_point = unit_at(i);
    if ((code_point & 0xFC00) == 0xD800 && (unit_at(i + 2) & 0xFC00) == 0xDC00) {
      i += 2;
      code_point = 0x10000 + ((code_point & 0x3FF) << 10) + (unit_at(i) & 0x3FF);
    }
    append_utf8(text, code_point);
  }
  return text;
}

std::string decode_utf32(std::string_view bytes, bool big_endian) {
  std::string text;
  for (; bytes.size() >= 4; bytes.remove_prefix(4)) {
    char32_t code_point = 0;
    for (size_t i = 0; i < 4; ++i) code_point = code_point << 8 | static_cast<uint8_t>(bytes[big_endian ? i : 3 - i]);
    append_utf8(text, code_point);
  }
  return text;
}

// Without a byte-order mark, UTF-16 shows by the zero half of each of its first characters.
bool starts_as_utf16(std::string_view bytes, bool big_endian) {
  constexpr size_t kSample = 8;
  if (bytes.starts_with(big_endian ? "\xFE\xFF" : "\xFF\xFE")) return true;
  for (size_t i = 0; i < kSample; ++i) {
    if (i == bytes.size() || (bytes[i] == '\0') != (i % 2 == (big_endian ? 0 : 1))) return false;
  }
  return true;
}

std::optional<std::string> decode_wide_text(std::string_view bytes) {
  using namespace std::string_view_literals;
  for (const bool big_endian : {false, true}) {
    if (bytes.starts_with(big_endian ? "\0\0\xFE\xFF"sv : "\xFF\xFE\0\0"sv)) return decode_utf32(bytes, big_endian);
    if (starts_as_utf16(bytes, big_endian)) return decode_utf16(bytes, big_endian);
  }
  return std::nullopt;
}

void unify_line_ends(std::string& text) {
  size_t from = text.find('\r');
  if (from == text.npos) return;
  size_t to = from;
  while (from < text.size()) {
    ++from;
    if (text[from] != '\n') text[to++] = '\n';
    const size_t length = std::min(text.find('\r', from), text.size()) - from;
    std::memmove(text.data() + to, text.data() + from, length);
    from += length;
    to += length;
  }
  text.resize(to);
}

}  // namespace

void append_utf8(std::string& text, char32_t code_point) {
  if (code_point > 0x10FFFF || (code_point & ~0x7FFU) == 0xD800) code_point = 0xFFFD;
  if (code_point < 0x80) return text.push_back(static_cast<char>(code_point));
  const int followers = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xFF80 >> followers | code_point >> (6 * followers)));
  for (int i = followers - 1; i >= 0; --i) text.push_back(static_cast<char>(0x80 | (code_point >> (6 * i) & 0x3F)));
}

std::string normalise_text(std::string bytes) {
  if (std::optional<std::string> decoded = decode_wide_text(bytes)) bytes = std::move(*decoded);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  while (bytes.ends_with('\x1A') || bytes.ends_with('\0')) bytes.pop_back();
  if (bytes.find('\0') != bytes.npos) std::replace(bytes.begin(), bytes.end(), '\0', ' ');
  unify_line_ends(bytes);
  return bytes;
}

std::shared_ptr<const SourceFile> DiskFileSystem::open(const std::string& path) {
  std::string bytes;
  platform::FileStamp stamp;
  if (platform::read_file(path, bytes, &stamp) != 0) return nullptr;
  return std::make_shared<const SourceFile>(std::move(bytes), stamp);
}

}  // namespace hlslc
