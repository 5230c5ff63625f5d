#pragma once

#include <functional>
#include <optional>

#include "driver/text_encoding.h"
#include "tools/dxc_library/object.h"

// Blobs have the sizes, terminators and interfaces that DXC's have.
namespace hlslc::dxc {

// A blob without a code page says that its encoding is unknown.
using CodePage = std::optional<uint32_t>;

Reference<TextBlob> make_blob(std::string bytes, CodePage code_page);
// `on_release` is called when the memory is no longer needed.
Reference<TextBlob> make_view_blob(std::string_view bytes, CodePage code_page, std::function<void()> on_release = {});
// It has no IDxcBlobEncoding.
Reference<TextBlob> make_binary_blob(std::string bytes);
// Its size includes a terminator, but is zero for an empty text.
Reference<TextBlob> make_text_blob(std::string_view utf8, driver::TextEncoding encoding = driver::TextEncoding::Utf8);
// A copy, with a terminator if the code page is UTF-8 or wchar_t's.
Reference<TextBlob> make_terminated_blob(std::string_view bytes, uint32_t code_page);
// The blob itself, if it is already terminated text in that encoding.
Reference<TextBlob> convert_blob(Blob& blob, driver::TextEncoding encoding);

}  // namespace hlslc::dxc
