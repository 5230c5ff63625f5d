#include "support/unicode.h"

#include <bit>
#include <cstring>
#include <optional>

#include "support/text.h"

namespace hlslc {
namespace {

constexpr char32_t kHighSurrogates = 0xD800;
constexpr char32_t kLowSurrogates = 0xDC00;
constexpr char32_t kSurrogateMask = 0x3FF;
constexpr char32_t kFirstPaired = 0x10000;

bool append_code_point(std::string& text, char32_t code) {
  if (code > 0x10FFFF || (code >= kHighSurrogates && code <= kLowSurrogates + kSurrogateMask)) return false;
  constexpr char32_t kLeads[] = {0, 0xC0, 0xE0, 0xF0};
  int trailing = (code >= 0x80) + (code >= 0x800) + (code >= kFirstPaired);
  text += static_cast<char>(kLeads[trailing] | code >> 6 * trailing);
  while (trailing-- > 0) text += static_cast<char>(0x80 | (code >> 6 * trailing & 0x3F));
  return true;
}

char32_t take_code_point(std::string_view& text) {
  const size_t length = std::max<size_t>(utf8_length(text), 1);
  char32_t code = static_cast<uint8_t>(text[0]) & (length == 1 ? 0xFF : 0x7F >> length);
  for (const char c : text.substr(1, length - 1)) code = code << 6 | (c & 0x3F);
  text.remove_prefix(length);
  return code;
}

// Nothing if a unit is a lone surrogate or beyond Unicode.
std::optional<std::string> to_utf8(std::u16string_view text) {
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    char32_t code = text[i];
    const bool starts_pair = (code & ~kSurrogateMask) == kHighSurrogates && i + 1 < text.size() &&
                             (text[i + 1] & ~kSurrogateMask) == kLowSurrogates;
    if (starts_pair) code = kFirstPaired + ((code & kSurrogateMask) << 10 | (text[++i] & kSurrogateMask));
    if (!append_code_point(result, code)) return std::nullopt;
  }
  return result;
}

std::optional<std::string> to_utf8(std::u32string_view text) {
  std::string result;
  for (const char32_t code : text) {
    if (!append_code_point(result, code)) return std::nullopt;
  }
  return result;
}

template <typename Unit>
bool convert_to_utf8(std::string& bytes, std::endian order) {
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), Unit{});
  for (size_t i = 0; order != std::endian::native && i < units.size(); ++i)
    std::reverse(&bytes[i * sizeof(Unit)], &bytes[(i + 1) * sizeof(Unit)]);
  std::memcpy(units.data(), bytes.data(), units.size() * sizeof(Unit));
  std::optional<std::string> text = to_utf8(units);
  if (text) bytes = std::move(*text);
  return text.has_value();
}

bool convert_marked_text(std::string& bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return convert_to_utf8<char32_t>(bytes, std::endian::little);
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return convert_to_utf8<char32_t>(bytes, std::endian::big);
  if (bytes.starts_with("\xFF\xFE")) return convert_to_utf8<char16_t>(bytes, std::endian::little);
  if (bytes.starts_with("\xFE\xFF")) return convert_to_utf8<char16_t>(bytes, std::endian::big);
  return true;
}

}  // namespace

bool decode_by_mark(std::string& bytes) {
  if (!convert_marked_text(bytes)) return false;
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return true;
}

std::u16string to_utf16(std::string_view text) {
  std::u16string result;
  while (!text.empty()) {
    const char32_t code = take_code_point(text);
    if (code >= kFirstPaired) result += static_cast<char16_t>(kHighSurrogates | (code - kFirstPaired) >> 10);
    result += static_cast<char16_t>(code >= kFirstPaired ? kLowSurrogates | (code & kSurrogateMask) : code);
  }
  return result;
}

std::u32string to_utf32(std::string_view text) {
  std::u32string result;
  while (!text.empty()) result += take_code_point(text);
  return result;
}

}  // namespace hlslc
