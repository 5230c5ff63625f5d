#include <deque>
#include <functional>

#include "support/source_file.h"
#include "tools/dxc_library/object.h"

namespace hlslc::dxc {
namespace {

class MemoryBlob final : public Object<TextBlob> {
 public:
  MemoryBlob(std::string bytes, uint32_t encoding) : owned_(std::move(bytes)), bytes_(owned_), encoding_(encoding) {}
  MemoryBlob(const void* data, size_t size, uint32_t encoding, std::function<void()> on_release = {})
      : bytes_(static_cast<const char*>(data), size), encoding_(encoding), on_release_(std::move(on_release)) {}
  ~MemoryBlob() override {
    if (on_release_) on_release_();
  }

  void* HLSLC_COM_CALL data() override { return const_cast<char*>(bytes_.data()); }
  size_t HLSLC_COM_CALL size() override { return bytes_.size(); }
  const void* HLSLC_COM_CALL characters() override { return bytes_.data(); }
  size_t HLSLC_COM_CALL length() override { return bytes_.size() / character_size() - 1; }

  Status HLSLC_COM_CALL get_encoding(StoredBool* known, uint32_t* encoding) override {
    if (!known || !encoding) return kNullPointer;
    *known = encoding_ != kUnknownEncoding;
    *encoding = encoding_;
    return kOk;
  }

 private:
  size_t character_size() const { return encoding_ == kWideEncoding ? sizeof(wchar_t) : 1; }

  bool first_serves(const Guid& id) const override {
    if (id == Blob::kId || id == EncodedBlob::kId) return true;
    const bool is_terminated = bytes_.ends_with(std::string_view("\0\0\0\0", character_size()));
    return is_terminated && ((id == kUtf8Id && encoding_ == kUtf8) || (id == kWideId && encoding_ == kWideEncoding));
  }

  std::string owned_;
  std::string_view bytes_;
  uint32_t encoding_;
  std::function<void()> on_release_;
};

template <typename Interface>
Status read_blob(const wchar_t* path, uint32_t encoding, Interface** blob) {
  return guard(blob, [&] {
    std::string bytes;
    if (platform::read_file(narrow(path), bytes) != 0) return kFileNotFound;
    *blob = make_blob(std::move(bytes), encoding).release();
    return kOk;
  });
}

// Calls `make` inside the guard, since it may run out of memory.
template <typename Interface, typename Make>
Status create(Interface** output, bool arguments_are_valid, Make&& make) {
  return guard(output, [&] {
    if (!arguments_are_valid) return kInvalidArgument;
    *output = make();
    return kOk;
  });
}

template <typename Output>
Status unsupported(Output** output) {
  return guard(output, [] { return kNotSupported; });
}

class DiskIncludeHandler final : public Object<IncludeHandler> {
 public:
  Status HLSLC_COM_CALL load_source(const wchar_t* path, Blob** source) override {
    return read_blob(path, kUnknownEncoding, source);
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
    void* nothing = nullptr;
    return guard(&nothing, [&] {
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
      const Buffer buffer = buffer_of(*whole);
      auto* blob = new MemoryBlob(static_cast<const char*>(buffer.data) + offset, size, buffer.encoding,
                                  [whole] { whole->release(); });
      whole->add_reference();
      return blob;
    });
  }

  Status HLSLC_COM_CALL borrow_blob(const void* data, uint32_t size, uint32_t encoding, EncodedBlob** blob) override {
    return create(blob, data || size == 0, [&] { return new MemoryBlob(data, size, encoding); });
  }

  Status HLSLC_COM_CALL adopt_blob(const void* data, Allocator* allocator, uint32_t size, uint32_t encoding,
                                   EncodedBlob** blob) override {
    return create(blob, allocator && (data || size == 0), [&] {
      auto* adopted = new MemoryBlob(data, size, encoding, [=] {
        allocator->deallocate(const_cast<void*>(data));
        allocator->release();
      });
      allocator->add_reference();
      return adopted;
    });
  }

  Status HLSLC_COM_CALL copy_blob(const void* data, uint32_t size, uint32_t encoding, EncodedBlob** blob) override {
    return create(blob, data || size == 0, [&] {
      return new MemoryBlob(decode({data, size, kUnknownEncoding}), encoding);
    });
  }

  Status HLSLC_COM_CALL load_file(const wchar_t* path, uint32_t* encoding, EncodedBlob** blob) override {
    return read_blob(path, encoding ? *encoding : kUnknownEncoding, blob);
  }

  Status HLSLC_COM_CALL create_include_handler(IncludeHandler** handler) override {
    return create(handler, true, [] { return new DiskIncludeHandler; });
  }

  Status HLSLC_COM_CALL to_utf8(Blob* blob, TextBlob** text) override {
    return create(text, blob, [&] { return make_utf8_blob(normalise_text(decode(buffer_of(*blob)))).release(); });
  }

  Status HLSLC_COM_CALL to_wide(Blob* blob, TextBlob** text) override {
    return create(text, blob, [&] { return make_wide_blob(normalise_text(decode(buffer_of(*blob)))).release(); });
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

  // These are for DXIL containers and custom allocators, which hlslc does not have.
  Status HLSLC_COM_CALL set_allocator(Allocator*) override { return kNotSupported; }
  Status HLSLC_COM_CALL create_stream(Blob*, Unknown** stream) override { return unsupported(stream); }
  Status HLSLC_COM_CALL get_container_part(const Buffer*, uint32_t, void** part, uint32_t*) override {
    return unsupported(part);
  }
  Status HLSLC_COM_CALL create_reflection(const Buffer*, const Guid&, void** reflection) override {
    return unsupported(reflection);
  }
  Status HLSLC_COM_CALL get_debug_database(Blob*, Blob**, Blob** container) override { return unsupported(container); }
};

}  // namespace

Reference<TextBlob> make_blob(std::string bytes, uint32_t encoding) {
  return Reference<TextBlob>(new MemoryBlob(std::move(bytes), encoding));
}

Reference<TextBlob> make_utf8_blob(std::string text) { return make_blob(std::move(text) + '\0', kUtf8); }

Reference<TextBlob> make_wide_blob(std::string_view text) {
  const std::wstring wide = widen(text);
  return make_blob(decode({wide.c_str(), (wide.size() + 1) * sizeof(wchar_t), kUnknownEncoding}), kWideEncoding);
}

Reference<Unknown> make_utils() { return Reference<Unknown>(static_cast<Utils*>(new Utilities)); }

Reference<Unknown> make_arguments() { return Reference<Unknown>(new ArgumentList); }

}  // namespace hlslc::dxc
