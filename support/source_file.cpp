#include "support/source_file.h"

#include <algorithm>
#include <cstring>

#include "support/messages/driver.h"
#include "support/unicode.h"

namespace hlslc {
namespace {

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
  TextFault found = decode_by_mark(bytes) ? TextFault::None : TextFault::Malformed;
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
