#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#ifdef _WIN32
#define HLSLC_COM_CALL __stdcall
#else
#define HLSLC_COM_CALL
#endif

// The binary interface of libdxcompiler: only the ids, the order of the methods and their types matter. No interface
// has a virtual destructor, which would add slots to the vtable.
namespace hlslc::dxc {

using Status = int32_t;
constexpr Status kOk = 0;
constexpr auto kNotSupported = static_cast<Status>(0x80004001);
constexpr auto kNoInterface = static_cast<Status>(0x80004002);
constexpr auto kNullPointer = static_cast<Status>(0x80004003);
constexpr auto kFailed = static_cast<Status>(0x80004005);
constexpr auto kUnknownClass = static_cast<Status>(0x80040154);
constexpr auto kFileNotFound = static_cast<Status>(0x80070002);
constexpr auto kOutOfMemory = static_cast<Status>(0x8007000E);
constexpr auto kInvalidArgument = static_cast<Status>(0x80070057);

constexpr uint32_t kUnknownEncoding = 0;
constexpr uint32_t kUtf8 = 65001;
constexpr uint32_t kUtf16 = 1200;
constexpr uint32_t kUtf32 = 12000;
constexpr uint32_t kWideEncoding = sizeof(wchar_t) == 2 ? kUtf16 : kUtf32;

#ifdef _WIN32
using StoredBool = int;
#else
using StoredBool = bool;
#endif

struct Guid {
  uint32_t first;
  uint16_t second;
  uint16_t third;
  std::array<uint8_t, 8> rest;

  bool operator==(const Guid&) const = default;
};

constexpr Guid make_guid(uint32_t first, uint16_t second, uint16_t third, uint64_t rest) {
  Guid guid{first, second, third, {}};
  for (size_t i = 0; i < guid.rest.size(); ++i) guid.rest[i] = static_cast<uint8_t>(rest >> (56 - 8 * i));
  return guid;
}

constexpr Guid kCompilerClass = make_guid(0x73E22D93, 0xE6CE, 0x47F3, 0xB5BFF0664F39C1B0);
constexpr Guid kUtilsClass = make_guid(0x6245D6AF, 0x66E0, 0x48FD, 0x80B44D271796748C);
constexpr Guid kArgumentsClass = make_guid(0x3E56AE82, 0x224D, 0x470F, 0xA1A1FE3016EE9F9D);
// Only hlslc's compiler answers to this id, which is its IUnknown.
constexpr Guid kHlslcMark = make_guid(0x9C1F6B52, 0x7D04, 0x4E8A, 0xB36A51E2C7D90F14);

enum class OutputKind : uint32_t { None = 0, Object = 1, Errors = 2, Disassembly = 5, Hlsl = 6, Text = 7 };

struct Buffer {
  const void* data;
  size_t size;
  uint32_t encoding;
};

struct Define {
  const wchar_t* name;
  const wchar_t* value;
};

using WideList = const wchar_t* const*;

struct Unknown {
  static constexpr Guid kId = make_guid(0, 0, 0, 0xC000000000000046);
  virtual Status HLSLC_COM_CALL query_interface(const Guid& id, void** object) = 0;
  virtual unsigned long HLSLC_COM_CALL add_reference() = 0;
  virtual unsigned long HLSLC_COM_CALL release() = 0;
};

struct Allocator : Unknown {
  virtual void* HLSLC_COM_CALL allocate(size_t size) = 0;
  virtual void* HLSLC_COM_CALL reallocate(void* memory, size_t size) = 0;
  virtual void HLSLC_COM_CALL deallocate(void* memory) = 0;
};

struct Blob : Unknown {
  static constexpr Guid kId = make_guid(0x8BA5FB08, 0x5195, 0x40E2, 0xAC580D989C3A0102);
  virtual void* HLSLC_COM_CALL data() = 0;
  virtual size_t HLSLC_COM_CALL size() = 0;
};

struct EncodedBlob : Blob {
  static constexpr Guid kId = make_guid(0x7241D424, 0x2646, 0x4191, 0x97C098E96E42FC68);
  virtual Status HLSLC_COM_CALL get_encoding(StoredBool* known, uint32_t* encoding) = 0;
};

// IDxcBlobUtf8 and IDxcBlobWide, which differ only in their characters.
struct TextBlob : EncodedBlob {
  static constexpr Guid kUtf8Id = make_guid(0x3DA636C9, 0xBA71, 0x4024, 0xA30130CBF125305B);
  static constexpr Guid kWideId = make_guid(0xA3F84EAB, 0x0FAA, 0x497E, 0xA39CEE6ED60B2D84);
  virtual const void* HLSLC_COM_CALL characters() = 0;
  virtual size_t HLSLC_COM_CALL length() = 0;
};

struct IncludeHandler : Unknown {
  static constexpr Guid kId = make_guid(0x7F61FC7D, 0x950D, 0x467F, 0xB3E33C02FB49187C);
  virtual Status HLSLC_COM_CALL load_source(const wchar_t* path, Blob** source) = 0;
};

struct CompilerArguments : Unknown {
  static constexpr Guid kId = make_guid(0x73EFFE2A, 0x70DC, 0x45F8, 0x9690EFF64C02429D);
  virtual WideList HLSLC_COM_CALL arguments() = 0;
  virtual uint32_t HLSLC_COM_CALL count() = 0;
  virtual Status HLSLC_COM_CALL add(WideList arguments, uint32_t count) = 0;
  virtual Status HLSLC_COM_CALL add_utf8(const char* const* arguments, uint32_t count) = 0;
  virtual Status HLSLC_COM_CALL add_defines(const Define* defines, uint32_t count) = 0;
};

struct OperationResult : Unknown {
  static constexpr Guid kId = make_guid(0xCEDB484A, 0xD4E9, 0x445A, 0xB991CA21CA157DC2);
  virtual Status HLSLC_COM_CALL get_status(Status* status) = 0;
  virtual Status HLSLC_COM_CALL get_result(Blob** result) = 0;
  virtual Status HLSLC_COM_CALL get_errors(EncodedBlob** errors) = 0;
};

struct Result : OperationResult {
  static constexpr Guid kId = make_guid(0x58346CDA, 0xDDE7, 0x4497, 0x94616F87AF5E0659);
  virtual int HLSLC_COM_CALL has_output(OutputKind kind) = 0;
  virtual Status HLSLC_COM_CALL get_output(OutputKind kind, const Guid& id, void** output, TextBlob** name) = 0;
  virtual uint32_t HLSLC_COM_CALL output_count() = 0;
  virtual OutputKind HLSLC_COM_CALL output_at(uint32_t index) = 0;
  virtual OutputKind HLSLC_COM_CALL primary_output() = 0;
};

struct Library : Unknown {
  static constexpr Guid kId = make_guid(0xE5204DC7, 0xD18C, 0x4C3C, 0xBDFB851673980FE7);
  virtual Status HLSLC_COM_CALL set_allocator(Allocator* allocator) = 0;
  virtual Status HLSLC_COM_CALL slice_blob(Blob* whole, uint32_t offset, uint32_t size, Blob** part) = 0;
  virtual Status HLSLC_COM_CALL load_file(const wchar_t* path, uint32_t* encoding, EncodedBlob** blob) = 0;
  virtual Status HLSLC_COM_CALL borrow_blob(const void* data, uint32_t size, uint32_t encoding, EncodedBlob** blob) = 0;
  virtual Status HLSLC_COM_CALL copy_blob(const void* data, uint32_t size, uint32_t encoding, EncodedBlob** blob) = 0;
  virtual Status HLSLC_COM_CALL adopt_blob(const void* data, Allocator* allocator, uint32_t size, uint32_t encoding,
                                           EncodedBlob** blob) = 0;
  virtual Status HLSLC_COM_CALL create_include_handler(IncludeHandler** handler) = 0;
  virtual Status HLSLC_COM_CALL create_stream(Blob* blob, Unknown** stream) = 0;
  virtual Status HLSLC_COM_CALL to_utf8(Blob* blob, TextBlob** text) = 0;
  virtual Status HLSLC_COM_CALL to_wide(Blob* blob, TextBlob** text) = 0;
};

struct Utils : Unknown {
  static constexpr Guid kId = make_guid(0x4605C4CB, 0x2019, 0x492A, 0xADA465F20BB7D67F);
  virtual Status HLSLC_COM_CALL slice_blob(Blob* whole, uint32_t offset, uint32_t size, Blob** part) = 0;
  virtual Status HLSLC_COM_CALL borrow_blob(const void* data, uint32_t size, uint32_t encoding, EncodedBlob** blob) = 0;
  virtual Status HLSLC_COM_CALL adopt_blob(const void* data, Allocator* allocator, uint32_t size, uint32_t encoding,
                                           EncodedBlob** blob) = 0;
  virtual Status HLSLC_COM_CALL copy_blob(const void* data, uint32_t size, uint32_t encoding, EncodedBlob** blob) = 0;
  virtual Status HLSLC_COM_CALL load_file(const wchar_t* path, uint32_t* encoding, EncodedBlob** blob) = 0;
  virtual Status HLSLC_COM_CALL create_stream(Blob* blob, Unknown** stream) = 0;
  virtual Status HLSLC_COM_CALL create_include_handler(IncludeHandler** handler) = 0;
  virtual Status HLSLC_COM_CALL to_utf8(Blob* blob, TextBlob** text) = 0;
  virtual Status HLSLC_COM_CALL to_wide(Blob* blob, TextBlob** text) = 0;
  virtual Status HLSLC_COM_CALL get_container_part(const Buffer* container, uint32_t kind, void** part,
                                                   uint32_t* size) = 0;
  virtual Status HLSLC_COM_CALL create_reflection(const Buffer* data, const Guid& id, void** reflection) = 0;
  virtual Status HLSLC_COM_CALL build_arguments(const wchar_t* source_name, const wchar_t* entry_point,
                                                const wchar_t* profile, WideList arguments, uint32_t argument_count,
                                                const Define* defines, uint32_t define_count,
                                                CompilerArguments** built) = 0;
  virtual Status HLSLC_COM_CALL get_debug_database(Blob* database, Blob** hash, Blob** container) = 0;
};

struct Compiler : Unknown {
  static constexpr Guid kId = make_guid(0x8C210BF3, 0x011F, 0x4422, 0x8D706F9ACB8DB617);
  virtual Status HLSLC_COM_CALL compile_blob(Blob* source, const wchar_t* source_name, const wchar_t* entry_point,
                                             const wchar_t* profile, WideList arguments, uint32_t argument_count,
                                             const Define* defines, uint32_t define_count, IncludeHandler* handler,
                                             OperationResult** result) = 0;
  virtual Status HLSLC_COM_CALL preprocess_blob(Blob* source, const wchar_t* source_name, WideList arguments,
                                                uint32_t argument_count, const Define* defines, uint32_t define_count,
                                                IncludeHandler* handler, OperationResult** result) = 0;
  virtual Status HLSLC_COM_CALL disassemble_blob(Blob* module, EncodedBlob** listing) = 0;
};

struct Compiler2 : Compiler {
  static constexpr Guid kId = make_guid(0xA005A9D9, 0xB8BB, 0x4594, 0xB5C90E633BEC4D37);
  virtual Status HLSLC_COM_CALL compile_blob_with_debug(Blob* source, const wchar_t* source_name,
                                                        const wchar_t* entry_point, const wchar_t* profile,
                                                        WideList arguments, uint32_t argument_count,
                                                        const Define* defines, uint32_t define_count,
                                                        IncludeHandler* handler, OperationResult** result,
                                                        wchar_t** debug_name, Blob** debug_database) = 0;
};

struct Compiler3 : Unknown {
  static constexpr Guid kId = make_guid(0x228B4687, 0x5A6A, 0x4730, 0x900C9702B2203F54);
  virtual Status HLSLC_COM_CALL compile(const Buffer* source, WideList arguments, uint32_t argument_count,
                                        IncludeHandler* handler, const Guid& id, void** result) = 0;
  virtual Status HLSLC_COM_CALL disassemble(const Buffer* module, const Guid& id, void** result) = 0;
};

struct VersionInfo : Unknown {
  static constexpr Guid kId = make_guid(0xB04F5B50, 0x2059, 0x4F12, 0xA8FFA1E0CDE1CC7E);
  virtual Status HLSLC_COM_CALL get_version(uint32_t* major, uint32_t* minor) = 0;
  virtual Status HLSLC_COM_CALL get_flags(uint32_t* flags) = 0;
};

struct VersionInfo2 : VersionInfo {
  static constexpr Guid kId = make_guid(0xFB6904C4, 0x42F0, 0x4B62, 0x9C46983AF7DA7C83);
  virtual Status HLSLC_COM_CALL get_commit(uint32_t* count, char** hash) = 0;
};

struct VersionInfo3 : Unknown {
  static constexpr Guid kId = make_guid(0x5E13E843, 0x9D25, 0x473C, 0x9AD203B2D0B44B1E);
  virtual Status HLSLC_COM_CALL get_custom_version(char** text) = 0;
};

}  // namespace hlslc::dxc
