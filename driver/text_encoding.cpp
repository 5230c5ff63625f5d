#include "driver/text_encoding.h"

#include "support/unicode.h"

namespace hlslc::driver {
namespace {

template <typename Unit>
std::string little_endian_bytes(const std::basic_string<Unit>& units) {
  std::string bytes;
  for (const Unit unit : units) {
    for (size_t i = 0; i < sizeof unit; ++i) bytes += static_cast<char>(unit >> 8 * i);
  }
  return bytes;
}

}  // namespace

std::string_view byte_order_mark(TextEncoding encoding) {
  if (encoding == TextEncoding::Utf8) return "\xEF\xBB\xBF";
  return {"\xFF\xFE\0\0", encoding == TextEncoding::Utf16 ? 2U : 4U};
}

std::string encode_text(std::string_view utf8, TextEncoding encoding) {
  if (encoding == TextEncoding::Utf8) return std::string(utf8);
  return encoding == TextEncoding::Utf16 ? little_endian_bytes(to_utf16(utf8)) : little_endian_bytes(to_utf32(utf8));
}

std::string encode_file(std::string_view utf8, TextEncoding encoding) {
  return std::string(encoding == TextEncoding::Utf8 ? "" : byte_order_mark(encoding)) + encode_text(utf8, encoding);
}

std::string assume_encoding(std::string bytes, TextEncoding encoding) {
  if (encoding == TextEncoding::Utf8) return bytes;
  const bool has_mark = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
                        bytes.starts_with(std::string_view("\0\0\xFE\xFF", 4));
  if (!has_mark && bytes.find('\0') < bytes.find_last_not_of('\0')) bytes.insert(0, byte_order_mark(encoding));
  return bytes;
}

}  // namespace hlslc::driver
