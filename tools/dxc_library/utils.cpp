#include <deque>

#include "support/platform.h"
#include "tools/dxc_library/blob.h"
#include "tools/dxc_library/real_library.h"

namespace hlslc::dxc {
namespace {

// Text that is said to be UTF-8 or wide loses its byte-order mark.
std::string_view text_of(const void* data, size_t size, CodePage code_page) {
  std::string_view bytes(size > 0 ? static_cast<const char*>(data) : nullptr, size);
  const std::string_view mark =
      driver::byte_order_mark(code_page == kUtf8 ? driver::TextEncoding::Utf8 : driver::kWideText);
  const bool is_wide = code_page == kWideEncoding;
  if ((code_page == kUtf8 || is_wide) && bytes.starts_with(mark)) bytes.remove_prefix(mark.size());
  return bytes;
}

template <typename Interface>
Status read_blob(const wchar_t* path, CodePage code_page, Interface** blob) {
  return guard(blob, [&] {
    std::string bytes;
    if (platform::read_file(narrow(path), bytes) != 0) return kFileNotFound;
    *blob = make_blob(std::string(text_of(bytes.data(), bytes.size(), code_page)), code_page).release();
    return kOk;
  });
}

// Calls `make` inside the guard, since it may run out of memory.
template <typename Interface, typename Make>
Status create(Interface** output, bool arguments_are_valid, Make&& make) {
  return guard(output, [&] {
    if (!arguments_are_valid) return kInvalidArgument;
    *output = make().release();
    return *output ? kOk : kInvalidArgument;
  });
}

template <typename Output, typename Call>
Status ask_real_utils(Output** output, Call&& call) {
  return guard(output, [&] {
    const Reference<Utils> real = make_real<Utils>(kUtilsClass);
    return real ? call(*real) : kNotSupported;
  });
}

class DiskIncludeHandler final : public Object<IncludeHandler> {
 public:
  Status HLSLC_COM_CALL load_source(const wchar_t* path, Blob** source) override {
    return read_blob(path, std::nullopt, source);
  }
};

class ArgumentList final : public Object<CompilerArguments> {
 public:
  WideList HLSLC_COM_CALL arguments() override { return pointers_.data(); }
  uint32_t HLSLC_COM_CALL count() override { return static_cast<uint32_t>(pointers_.size()); }

  Status HLSLC_COM_CALL add(WideList arguments, uint32_t count) override {
    return append([&] { return join_arguments(nullptr, nullptr, nullptr, arguments, count, nullptr, 0); });
  }
  Status HLSLC_COM_CALL add_utf8(const char* const* arguments, uint32_t count) override {
    return append([&] { return std::vector<std::string>(arguments, arguments + count); });
  }
  Status HLSLC_COM_CALL add_defines(const Define* defines, uint32_t count) override {
    return append([&] { return join_arguments(nullptr, nullptr, nullptr, nullptr, 0, defines, count); });
  }

  template <typename List>
  Status append(List&& list) {
    return guard([&] {
      for (const std::string& argument : list()) pointers_.push_back(texts_.emplace_back(widen(argument)).c_str());
      return kOk;
    });
  }

 private:
  std::deque<std::wstring> texts_;
  std::vector<const wchar_t*> pointers_;
};

class Utilities final : public Object<Utils, Library> {
 public:
  Status HLSLC_COM_CALL slice_blob(Blob* whole, uint32_t offset, uint32_t size, Blob** part) override {
    return create(part, whole && uint64_t{offset} + size <= whole->size(), [&] {
      Reference<TextBlob> blob = make_view_blob({static_cast<const char*>(whole->data()) + offset, size}, std::nullopt,
                                                [whole] { whole->release(); });
      whole->add_reference();
      return blob;
    });
  }

  Status HLSLC_COM_CALL borrow_blob(const void* data, uint32_t size, uint32_t encoding, EncodedBlob** blob) override {
    return create(blob, data || size == 0, [&] { return make_view_blob(text_of(data, size, encoding), encoding); });
  }

  Status HLSLC_COM_CALL adopt_blob(const void* data, Allocator* allocator, uint32_t size, uint32_t encoding,
                                   EncodedBlob** blob) override {
    return create(blob, allocator && (data || size == 0), [&] {
      Reference<TextBlob> adopted = make_view_blob(text_of(data, size, encoding), encoding, [=] {
        allocator->deallocate(const_cast<void*>(data));
        allocator->release();
      });
      allocator->add_reference();
      return adopted;
    });
  }

  Status HLSLC_COM_CALL copy_blob(const void* data, uint32_t size, uint32_t encoding, EncodedBlob** blob) override {
    return create(blob, data || size == 0,
                  [&] { return make_terminated_blob(text_of(data, size, encoding), encoding); });
  }

  Status HLSLC_COM_CALL load_file(const wchar_t* path, uint32_t* encoding, EncodedBlob** blob) override {
    return read_blob(path, encoding ? CodePage(*encoding) : std::nullopt, blob);
  }

  Status HLSLC_COM_CALL create_include_handler(IncludeHandler** handler) override {
    return create(handler, true, [] { return Reference<IncludeHandler>(new DiskIncludeHandler); });
  }

  Status HLSLC_COM_CALL to_utf8(Blob* blob, TextBlob** text) override {
    return create(text, blob, [&] { return convert_blob(*blob, driver::TextEncoding::Utf8); });
  }

  Status HLSLC_COM_CALL to_wide(Blob* blob, TextBlob** text) override {
    return create(text, blob, [&] { return convert_blob(*blob, driver::kWideText); });
  }

  Status HLSLC_COM_CALL build_arguments(const wchar_t* source_name, const wchar_t* entry_point, const wchar_t* profile,
                                        WideList arguments, uint32_t argument_count, const Define* defines,
                                        uint32_t define_count, CompilerArguments** built) override {
    return guard(built, [&] {
      Reference<ArgumentList> list(new ArgumentList);
      const Status status = list->append([&] {
        return join_arguments(source_name, entry_point, profile, arguments, argument_count, defines, define_count);
      });
      if (status == kOk) *built = list.release();
      return status;
    });
  }

  Status HLSLC_COM_CALL set_allocator(Allocator*) override { return kNotSupported; }

  // The rest serve DXIL containers.
  Status HLSLC_COM_CALL create_stream(Blob* blob, Unknown** stream) override {
    return ask_real_utils(stream, [&](Utils& real) { return real.create_stream(blob, stream); });
  }
  Status HLSLC_COM_CALL get_container_part(const Buffer* container, uint32_t kind, void** part,
                                           uint32_t* size) override {
    return ask_real_utils(part, [&](Utils& real) { return real.get_container_part(container, kind, part, size); });
  }
  Status HLSLC_COM_CALL create_reflection(const Buffer* data, const Guid& id, void** reflection) override {
    return ask_real_utils(reflection, [&](Utils& real) { return real.create_reflection(data, id, reflection); });
  }
  Status HLSLC_COM_CALL get_debug_database(Blob* database, Blob** hash, Blob** container) override {
    return ask_real_utils(container, [&](Utils& real) { return real.get_debug_database(database, hash, container); });
  }
};

}  // namespace

Reference<Unknown> make_utils() { return Reference<Unknown>(static_cast<Utils*>(new Utilities)); }

Reference<Unknown> make_arguments() { return Reference<Unknown>(new ArgumentList); }

}  // namespace hlslc::dxc
