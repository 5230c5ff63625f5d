#include "support/source_file.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <filesystem>
#include "support/messages/driver.h"

namespace hlslc {
namespace {

// std::filesystem::path is the standard library's only Unicode converter that is not deprecated.
template <typename Unit>
void convert_to_utf8(std::string& bytes, std::endian order) {
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), Unit{});
  for (size_t i = 0; order != std::endian::native && i < units.size(); ++i)
    std::reverse(&bytes[i * sizeof(Unit)], &bytes[(i + 1) * sizeof(Unit)]);
  std::memcpy(units.data(), bytes.data(), units.size() * sizeof(Unit));
  const std::u8string text = std::filesystem::path(units).u8string();
  bytes.assign(text.begin(), text.end());
}

void decode_by_mark(std::string& bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return convert_to_utf8<char32_t>(bytes, std::endian::little);
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return convert_to_utf8<char32_t>(bytes, std::endian::big);
  if (bytes.starts_with("\xFF\xFE")) return convert_to_utf8<char16_t>(bytes, std::endian::little);
  if (bytes.starts_with("\xFE\xFF")) return convert_to_utf8<char16_t>(bytes, std::endian::big);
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

MessageText describe(TextFault fault, std::string_view path) {
  return fault == TextFault::Malformed ? msg::malformed_text(path) : msg::not_text(path);
}

std::string normalise_text(std::string bytes, TextFault* fault) {
  TextFault found = TextFault::None;
  try {
    decode_by_mark(bytes);
  } catch (const std::system_error&) {
    found = TextFault::Malformed;
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  while (bytes.ends_with('\x1A') || bytes.ends_with('\0')) bytes.pop_back();
  if (bytes.find('\0') != bytes.npos) {
    std::replace(bytes.begin(), bytes.end(), '\0', ' ');
    found = std::max(found, TextFault::HasNuls);
  }
  if (fault) *fault = found;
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
