#include "tools/dxc_library/blob.h"

#include "support/unicode.h"

namespace hlslc::dxc {
namespace {

using driver::TextEncoding;

constexpr std::string_view kWideTerminator("\0\0\0\0", sizeof(wchar_t));

// Empty for a code page that IDxcBlobUtf8 and IDxcBlobWide do not serve.
std::string_view terminator_for(CodePage code_page) {
  return kWideTerminator.substr(0, code_page == kWideEncoding ? sizeof(wchar_t) : code_page == kUtf8 ? 1 : 0);
}

class MemoryBlob final : public Object<TextBlob> {
 public:
  MemoryBlob(std::string bytes, CodePage code_page, bool is_binary = false)
      : owned_(std::move(bytes)), code_page_(code_page), is_binary_(is_binary) {
    if (!owned_.empty()) bytes_ = owned_;
  }
  MemoryBlob(std::string_view bytes, CodePage code_page, std::function<void()> on_release)
      : bytes_(bytes), code_page_(code_page), on_release_(std::move(on_release)) {}
  ~MemoryBlob() override {
    if (on_release_) on_release_();
  }

  void* HLSLC_COM_CALL data() override { return const_cast<char*>(bytes_.data()); }
  size_t HLSLC_COM_CALL size() override { return bytes_.size(); }
  const void* HLSLC_COM_CALL characters() override { return bytes_.empty() ? static_cast<const void*>(L"") : data(); }
  size_t HLSLC_COM_CALL length() override {
    return bytes_.empty() ? 0 : bytes_.size() / terminator_for(code_page_).size() - 1;
  }

  Status HLSLC_COM_CALL get_encoding(StoredBool* known, uint32_t* encoding) override {
    if (!known || !encoding) return kNullPointer;
    *known = code_page_.has_value();
    *encoding = code_page_.value_or(kUnknownEncoding);
    return kOk;
  }

 private:
  bool first_serves(const Guid& id) const override {
    if (id == Blob::kId || (id == EncodedBlob::kId && !is_binary_)) return true;
    const bool is_terminated = bytes_.empty() || bytes_.ends_with(terminator_for(code_page_));
    return is_terminated && ((id == kUtf8Id && code_page_ == kUtf8) || (id == kWideId && code_page_ == kWideEncoding));
  }

  std::string owned_;
  std::string_view bytes_;
  CodePage code_page_;
  bool is_binary_ = false;
  std::function<void()> on_release_;
};

uint32_t code_page_of(TextEncoding encoding) {
  return encoding == TextEncoding::Utf8 ? kUtf8 : encoding == TextEncoding::Utf16 ? kUtf16 : kUtf32;
}

// Points at a terminator, for a client that reads it as a string without asking its size.
Reference<TextBlob> make_empty_string(TextEncoding encoding) {
  return make_view_blob(std::string_view(reinterpret_cast<const char*>(L"")), code_page_of(encoding));
}

}  // namespace

Reference<TextBlob> make_blob(std::string bytes, CodePage code_page) {
  return Reference<TextBlob>(new MemoryBlob(std::move(bytes), code_page));
}

Reference<TextBlob> make_view_blob(std::string_view bytes, CodePage code_page, std::function<void()> on_release) {
  return Reference<TextBlob>(new MemoryBlob(bytes, code_page, std::move(on_release)));
}

Reference<TextBlob> make_binary_blob(std::string bytes) {
  return Reference<TextBlob>(new MemoryBlob(std::move(bytes), std::nullopt, true));
}

Reference<TextBlob> make_text_blob(std::string_view utf8, TextEncoding encoding) {
  if (utf8.empty()) return encoding == TextEncoding::Utf8 ? make_blob({}, kUtf8) : make_empty_string(encoding);
  return make_blob(driver::encode_text(std::string(utf8) + '\0', encoding), code_page_of(encoding));
}

Reference<TextBlob> make_terminated_blob(std::string_view bytes, uint32_t code_page) {
  const std::string_view terminator = terminator_for(code_page);
  return make_blob(std::string(bytes).append(bytes.empty() || bytes.ends_with(terminator) ? "" : terminator),
                   code_page);
}

Reference<TextBlob> convert_blob(Blob& blob, TextEncoding encoding) {
  const Guid& id = encoding == TextEncoding::Utf8 ? TextBlob::kUtf8Id : TextBlob::kWideId;
  if (Reference<TextBlob> same = query<TextBlob>(blob, id)) return same;
  std::string text = decode(buffer_of(blob));
  if (!decode_by_mark(text)) return nullptr;
  if (text.ends_with('\0')) text.pop_back();
  return text.empty() ? make_empty_string(encoding) : make_text_blob(text, encoding);
}

}  // namespace hlslc::dxc
