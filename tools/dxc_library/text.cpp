#include "driver/text_encoding.h"
#include "support/source_file.h"
#include "support/unicode.h"
#include "tools/dxc_library/object.h"

namespace hlslc::dxc {

std::string narrow(const wchar_t* text) {
  const std::wstring_view wide = text ? text : L"";
  return normalise_text(decode({wide.data(), wide.size() * sizeof(wchar_t), kWideEncoding}));
}

std::wstring widen(std::string_view text) {
  const auto as_wide = [](const auto& units) { return std::wstring(units.begin(), units.end()); };
  return sizeof(wchar_t) == 2 ? as_wide(to_utf16(text)) : as_wide(to_utf32(text));
}

std::string decode(const Buffer& buffer) {
  const std::string_view bytes(static_cast<const char*>(buffer.data), buffer.data ? buffer.size : 0);
  if (buffer.encoding != kUtf16 && buffer.encoding != kUtf32) return std::string(bytes);
  using enum driver::TextEncoding;
  const std::string_view mark = driver::byte_order_mark(buffer.encoding == kUtf16 ? Utf16 : Utf32);
  return std::string(bytes.starts_with(mark) ? "" : mark).append(bytes);
}

Buffer buffer_of(Blob& blob) {
  Buffer buffer{blob.data(), blob.size(), kUnknownEncoding};
  const Reference<EncodedBlob> encoded = query<EncodedBlob>(blob);
  if (!encoded) return buffer;
  // Clients' headers declare this flag as either bool or BOOL, so leave room for the wider.
  uint32_t known = 0;
  uint32_t encoding = kUnknownEncoding;
  if (encoded->get_encoding(reinterpret_cast<StoredBool*>(&known), &encoding) == kOk) buffer.encoding = encoding;
  return buffer;
}

std::vector<std::string> join_arguments(const wchar_t* source_name, const wchar_t* entry_point, const wchar_t* profile,
                                        WideList arguments, uint32_t argument_count, const Define* defines,
                                        uint32_t define_count) {
  std::vector<std::string> joined;
  const auto add = [&](std::string_view flag, const wchar_t* value) {
    if (!value || !*value) return;
    if (!flag.empty()) joined.emplace_back(flag);
    joined.push_back(narrow(value));
  };
  add("", source_name);
  add("-E", entry_point);
  add("-T", profile);
  for (uint32_t i = 0; i < argument_count; ++i) {
    std::string argument = narrow(arguments[i]);
    // As in DXC, the separate parameters win over the same options among the arguments.
    const std::string_view flag = argument.starts_with('-') || argument.starts_with('/') ? argument.c_str() + 1 : "";
    const wchar_t* rival = flag.starts_with('E') ? entry_point : flag.starts_with('T') ? profile : nullptr;
    if (!rival || !*rival || flag.find('/') != flag.npos) {
      joined.push_back(std::move(argument));
    } else if (flag.size() == 1) {
      ++i;
    }
  }
  for (uint32_t i = 0; i < define_count; ++i) {
    joined.emplace_back("-D");
    joined.push_back(defines[i].value ? narrow(defines[i].name) + '=' + narrow(defines[i].value)
                                      : narrow(defines[i].name));
  }
  return joined;
}

}  // namespace hlslc::dxc
