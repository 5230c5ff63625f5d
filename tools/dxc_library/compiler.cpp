// The compiler class and the library's exports. Each request goes either to hlslc or to the real DXC.

#include <cstdlib>
#include <cstring>

#include "driver/real_dxc.h"
#include "driver/version.h"
#include "tools/dxc_library/real_library.h"
#include "tools/dxc_library/request.h"

#ifdef _WIN32
extern "C" __declspec(dllimport) void* __stdcall CoTaskMemAlloc(size_t size);
extern "C" __declspec(dllimport) void __stdcall CoTaskMemFree(void* memory);
#define HLSLC_DXC_EXPORT extern "C" __declspec(dllexport)
#else
#define HLSLC_DXC_EXPORT extern "C" __attribute__((visibility("default")))
#endif

namespace hlslc::dxc {
namespace {

// Memory for strings that pass between a library and its client.
#ifdef _WIN32
void* allocate_shared(size_t size) { return CoTaskMemAlloc(size); }
void free_shared(void* memory) { CoTaskMemFree(memory); }
#else
void* allocate_shared(size_t size) { return std::malloc(size); }
void free_shared(void* memory) { std::free(memory); }
#endif

Status give_string(const std::string& text, char** copy) {
  *copy = static_cast<char*>(allocate_shared(text.size() + 1));
  if (!*copy) return kOutOfMemory;
  std::memcpy(*copy, text.c_str(), text.size() + 1);
  return kOk;
}

std::string take_string(char* text) {
  const std::unique_ptr<char, void (*)(void*)> owner(text, free_shared);
  return text ? text : "";
}

// Clients key their shader caches on the version, so it has to cover the compiler that makes their DXIL too.
std::string with_real_version(const std::string& version) {
  char* text = nullptr;
  uint32_t count = 0;
  if (const auto commits = make_real<VersionInfo2>(kCompilerClass)) {
    commits->get_commit(&count, &text);
  } else if (const auto custom = make_real<VersionInfo3>(kCompilerClass)) {
    custom->get_custom_version(&text);
  }
  return text ? version + '+' + take_string(text) : version;
}

// Null if hlslc serves these arguments, if only to refuse them.
template <typename Interface>
Reference<Interface> real_compiler_for(const std::vector<std::string>& arguments) {
  return driver::asks_for_spirv(arguments) ? nullptr : make_real<Interface>(kCompilerClass);
}

class ShaderCompiler final : public Object<Compiler2, Compiler3, VersionInfo2, VersionInfo3> {
 public:
  Status HLSLC_COM_CALL query_interface(const Guid& id, void** object) override {
    return Object::query_interface(id == VersionInfo::kId ? VersionInfo2::kId : id, object);
  }

  Status HLSLC_COM_CALL compile(const Buffer* source, WideList arguments, uint32_t argument_count,
                                IncludeHandler* handler, const Guid& id, void** result) override {
    return guard(result, [&] {
      if (!source || (!arguments && argument_count > 0)) return kInvalidArgument;
      const std::vector<std::string> joined =
          join_arguments(nullptr, nullptr, nullptr, arguments, argument_count, nullptr, 0);
      if (const auto real = real_compiler_for<Compiler3>(joined))
        return real->compile(source, arguments, argument_count, handler, id, result);
      return compile_buffer(compiler_, *source, joined, handler, false)->query_interface(id, result);
    });
  }

  Status HLSLC_COM_CALL disassemble(const Buffer* module, const Guid& id, void** result) override {
    return guard(result, [&] {
      if (!module) return kInvalidArgument;
      if (const auto real = is_spirv(*module) ? nullptr : make_real<Compiler3>(kCompilerClass))
        return real->disassemble(module, id, result);
      const Reference<Result> outcome = disassemble_buffer(*module);
      return outcome ? outcome->query_interface(id, result) : kInvalidArgument;
    });
  }

  Status HLSLC_COM_CALL compile_blob(Blob* source, const wchar_t* source_name, const wchar_t* entry_point,
                                     const wchar_t* profile, WideList arguments, uint32_t argument_count,
                                     const Define* defines, uint32_t define_count, IncludeHandler* handler,
                                     OperationResult** result) override {
    return compile_blob_with_debug(source, source_name, entry_point, profile, arguments, argument_count, defines,
                                   define_count, handler, result, nullptr, nullptr);
  }

  // A SPIR-V module holds its own debug information.
  Status HLSLC_COM_CALL compile_blob_with_debug(Blob* source, const wchar_t* source_name, const wchar_t* entry_point,
                                                const wchar_t* profile, WideList arguments, uint32_t argument_count,
                                                const Define* defines, uint32_t define_count, IncludeHandler* handler,
                                                OperationResult** result, wchar_t** debug_name,
                                                Blob** debug_database) override {
    if (debug_name) *debug_name = nullptr;
    if (debug_database) *debug_database = nullptr;
    return guard(result, [&] {
      if (!source || (!arguments && argument_count > 0) || (!defines && define_count > 0)) return kInvalidArgument;
      const std::vector<std::string> joined =
          join_arguments(source_name, entry_point, profile, arguments, argument_count, defines, define_count);
      if (const auto real = real_compiler_for<Compiler2>(joined)) {
        return real->compile_blob_with_debug(source, source_name, entry_point, profile, arguments, argument_count,
                                             defines, define_count, handler, result, debug_name, debug_database);
      }
      *result = compile_buffer(compiler_, buffer_of(*source), joined, handler, false).release();
      return kOk;
    });
  }

  Status HLSLC_COM_CALL preprocess_blob(Blob* source, const wchar_t* source_name, WideList arguments,
                                        uint32_t argument_count, const Define* defines, uint32_t define_count,
                                        IncludeHandler* handler, OperationResult** result) override {
    return guard(result, [&] {
      if (!source || (!arguments && argument_count > 0) || (!defines && define_count > 0)) return kInvalidArgument;
      const std::vector<std::string> joined =
          join_arguments(source_name, nullptr, nullptr, arguments, argument_count, defines, define_count);
      if (const auto real = real_compiler_for<Compiler>(joined)) {
        return real->preprocess_blob(source, source_name, arguments, argument_count, defines, define_count, handler,
                                     result);
      }
      *result = compile_buffer(compiler_, buffer_of(*source), joined, handler, true).release();
      return kOk;
    });
  }

  Status HLSLC_COM_CALL disassemble_blob(Blob* module, EncodedBlob** listing) override {
    return guard(listing, [&] {
      if (!module) return kInvalidArgument;
      const Buffer buffer = buffer_of(*module);
      if (const auto real = is_spirv(buffer) ? nullptr : make_real<Compiler>(kCompilerClass))
        return real->disassemble_blob(module, listing);
      const Reference<Result> outcome = disassemble_buffer(buffer);
      if (!outcome) return kInvalidArgument;
      return outcome->get_output(OutputKind::Disassembly, EncodedBlob::kId, reinterpret_cast<void**>(listing), nullptr);
    });
  }

  // Without a real DXC, as in __DXC_VERSION_MAJOR and __DXC_VERSION_MINOR.
  Status HLSLC_COM_CALL get_version(uint32_t* major, uint32_t* minor) override {
    if (!major || !minor) return kNullPointer;
    *major = 1;
    *minor = 9;
    return guard([&] {
      const auto real = make_real<VersionInfo>(kCompilerClass);
      return real ? real->get_version(major, minor) : kOk;
    });
  }

  Status HLSLC_COM_CALL get_flags(uint32_t* flags) override {
    if (!flags) return kNullPointer;
    *flags = 0;
    return kOk;
  }

  Status HLSLC_COM_CALL get_commit(uint32_t* count, char** hash) override {
    if (!count) return kNullPointer;
    *count = driver::commit_count();
    return guard(hash,
                 [&] { return give_string(with_real_version(std::string(driver::commit()).substr(0, 8)), hash); });
  }

  Status HLSLC_COM_CALL get_custom_version(char** text) override {
    return guard(text, [&] { return give_string(with_real_version(std::string("hlslc ") + driver::version()), text); });
  }

 private:
  bool first_serves(const Guid& id) const override {
    return id == Compiler2::kId || id == Compiler::kId || id == kHlslcMark;
  }

  driver::Compiler compiler_;
};

Reference<Unknown> make_object(const Guid& kind) {
  if (kind == kCompilerClass) return Reference<Unknown>(static_cast<Compiler3*>(new ShaderCompiler));
  if (kind == kUtilsClass) return make_utils();
  return kind == kArgumentsClass ? make_arguments() : nullptr;
}

// hlslc's own objects do not use the allocator.
Status create_instance(Allocator* allocator, const Guid& kind, const Guid& id, void** object) {
  return guard(object, [&] {
    const Reference<Unknown> made = make_object(kind);
    return made ? made->query_interface(id, object) : create_real(allocator, kind, id, object);
  });
}

}  // namespace

HLSLC_DXC_EXPORT Status HLSLC_COM_CALL DxcCreateInstance(const Guid& kind, const Guid& id, void** object) {
  return create_instance(nullptr, kind, id, object);
}

HLSLC_DXC_EXPORT Status HLSLC_COM_CALL DxcCreateInstance2(Allocator* allocator, const Guid& kind, const Guid& id,
                                                          void** object) {
  return create_instance(allocator, kind, id, object);
}

}  // namespace hlslc::dxc
