#include <filesystem>

#include "support/source_file.h"
#include "tools/dxc_library/object.h"

namespace hlslc::dxc {

std::string narrow(const wchar_t* text) {
  const std::wstring_view wide = text ? text : L"";
  return normalise_text(decode({wide.data(), wide.size() * sizeof(wchar_t), kWideEncoding}));
}

// Text that is not UTF-8 is taken as Latin-1. The conversion is the one that support/source_file.cpp uses.
std::wstring widen(std::string_view text) {
  using Unit = std::conditional_t<sizeof(wchar_t) == 2, char16_t, char32_t>;
  const std::u8string bytes(text.begin(), text.end());
  try {
    const std::basic_string<Unit> units = std::filesystem::path(bytes).string<Unit>();
    return {units.begin(), units.end()};
  } catch (const std::system_error&) {
    return {bytes.begin(), bytes.end()};
  }
}

std::string decode(const Buffer& buffer) {
  const std::string_view bytes(static_cast<const char*>(buffer.data), buffer.data ? buffer.size : 0);
  using namespace std::string_view_literals;
  const std::string_view mark = buffer.encoding == kUtf16   ? "\xFF\xFE"
                                : buffer.encoding == kUtf32 ? "\xFF\xFE\0\0"sv
                                                            : "";
  return std::string(bytes.starts_with(mark) ? "" : mark).append(bytes);
}

Buffer buffer_of(Blob& blob) {
  Buffer buffer{blob.data(), blob.size(), kUnknownEncoding};
  void* found = nullptr;
  if (blob.query_interface(EncodedBlob::kId, &found) != kOk || !found) return buffer;
  const Reference<EncodedBlob> encoded(static_cast<EncodedBlob*>(found));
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
  for (uint32_t i = 0; i < argument_count; ++i) joined.push_back(narrow(arguments[i]));
  for (uint32_t i = 0; i < define_count; ++i) {
    joined.emplace_back("-D");
    joined.push_back(defines[i].value ? narrow(defines[i].name) + '=' + narrow(defines[i].value)
                                      : narrow(defines[i].name));
  }
  return joined;
}

}  // namespace hlslc::dxc
