// Calls the DXC-compatible library as a C client does, by the slots of its tables, without the library's own headers.

#include <array>

#include "driver/version.h"
#include "support/format.h"
#include "support/platform_process.h"
#include "tests/harness/catch.h"
#include "tests/harness/process.h"

#ifdef _WIN32
extern "C" __declspec(dllimport) void __stdcall CoTaskMemFree(void* memory);
#endif

namespace hlslc::testing {
namespace {

using Id = std::array<uint32_t, 4>;

constexpr Id kCompilerClass{0x73E22D93, 0x47F3E6CE, 0x66F0BFB5, 0xB0C1394F};
constexpr Id kUtilsClass{0x6245D6AF, 0x48FD66E0, 0x274DB480, 0x8C749617};
constexpr Id kCompiler{0x8C210BF3, 0x4422011F, 0x9A6F708D, 0x17B68DCB};
constexpr Id kCompiler3{0x228B4687, 0x47305A6A, 0x02970C90, 0x543F20B2};
constexpr Id kUtils{0x4605C4CB, 0x492A2019, 0xF265A4AD, 0x7FD6B70B};
constexpr Id kLibrary{0xE5204DC7, 0x4C3CD18C, 0x1685FBBD, 0xE70F9873};
constexpr Id kResult{0x58346CDA, 0x4497DDE7, 0x876F6194, 0x59065EAF};
constexpr Id kBlob{0x8BA5FB08, 0x40E25195, 0x980D58AC, 0x02013A9C};
constexpr Id kValidatorClass{0x8CA3E215, 0x4CF3F728, 0xAF88DD8C, 0xA1877591};
constexpr Id kVersionInfo{0xB04F5B50, 0x4F122059, 0xE0A1FFA8, 0x7ECCE1CD};
constexpr Id kVersionInfo2{0xFB6904C4, 0x4B6242F0, 0x3A98469C, 0x837CDAF7};
constexpr Id kVersionInfo3{0x5E13E843, 0x473C9D25, 0xB203D29A, 0x1E4BB4D0};
constexpr Id kBlobWide{0xA3F84EAB, 0x497E0FAA, 0x6EEE9CA3, 0x842D0BD6};
constexpr Id kBlobUtf8{0x3DA636C9, 0x4024BA71, 0xCB3001A3, 0x5B3025F1};

struct SourceBuffer {
  const void* data;
  size_t size;
  uint32_t encoding;
};

struct Pointer {
  Pointer() = default;
  Pointer(const Id& kind, const Id& id) {
    std::string problem;
    void* create = platform::load_function(built_path(kDxcLibraryName), "DxcCreateInstance", problem);
    INFO(problem);
    REQUIRE(create);
    reinterpret_cast<int (*)(const Id*, const Id*, void**)>(create)(&kind, &id, &object);
  }
  Pointer(const Pointer&) = delete;
  ~Pointer() {
    if (object) call<unsigned long>(2);
  }

  template <typename Result = int32_t, typename... Arguments>
  Result call(size_t slot, Arguments... arguments) const {
    void** table = *static_cast<void***>(object);
    return reinterpret_cast<Result (*)(void*, Arguments...)>(table[slot])(object, arguments...);
  }

  std::string bytes() const { return {call<const char*>(3), call<size_t>(4)}; }

  void* object = nullptr;
};

constexpr std::string_view kSource = "#include \"value.h\"\nfloat4 go() : SV_Target { return VALUE * SCALE; }";

struct Client : TemporaryFolder {
  Client() {
    write("value.h", "#define VALUE 2");
    REQUIRE(utils.call(9, &handler.object) == 0);
  }

  void compile(const SourceBuffer& source, std::vector<const wchar_t*> arguments, Pointer& result) const {
    arguments.insert(arguments.end(), {L"-T", L"ps_6_0", L"-E", L"go", L"-DSCALE=3", name.c_str()});
    const auto count = static_cast<uint32_t>(arguments.size());
    REQUIRE(compiler.call(3, &source, arguments.data(), count, handler.object, &kResult, &result.object) == 0);
  }

  std::string module_of(const SourceBuffer& source) const {
    Pointer result;
    Pointer module;
    compile(source, {L"-spirv"}, result);
    REQUIRE(result.call(7, 1, &kBlob, &module.object, nullptr) == 0);
    return module.bytes();
  }

  const std::string narrow_name = path("a.hlsl");
  const std::wstring name{narrow_name.begin(), narrow_name.end()};
  const Pointer compiler{kCompilerClass, kCompiler3};
  const Pointer utils{kUtilsClass, kUtils};
  Pointer handler;
};

TEST_CASE_METHOD(Client, "IDxcCompiler3 compiles text in any encoding", "[dxc]") {
  const std::string module = module_of({kSource.data(), kSource.size() + 1, 0});
  CHECK(module.starts_with("\x03\x02\x23\x07"));
  const std::u16string utf16(kSource.begin(), kSource.end());
  const std::u32string utf32(kSource.begin(), kSource.end());
  CHECK(module_of({utf16.data(), 2 * utf16.size(), 1200}) == module);
  CHECK(module_of({utf32.data(), 4 * utf32.size(), 12000}) == module);

  const SourceBuffer words{module.data(), module.size(), 0};
  Pointer result;
  Pointer listing;
  REQUIRE(compiler.call(4, &words, &kResult, &result.object) == 0);
  REQUIRE(result.call(7, 5, &kBlobUtf8, &listing.object, nullptr) == 0);
  CHECK(listing.bytes().find("OpEntryPoint Fragment") != std::string::npos);
}

TEST_CASE_METHOD(Client, "a client that expects DXIL gets an error", "[dxc]") {
  Pointer result;
  Pointer errors;
  compile({kSource.data(), kSource.size(), 0}, {}, result);
  int32_t status = 0;
  CHECK((result.call(3, &status) == 0 && status < 0));
  REQUIRE(result.call(7, 2, &kBlobUtf8, &errors.object, nullptr) == 0);
  CHECK(std::string_view(errors.call<const char*>(6), errors.call<size_t>(7))
            .ends_with("add '-spirv', or set HLSLC_DXC to the path of the real DXC\n"));
  CHECK(!Pointer(kResult, kResult).object);
  CHECK(!Pointer(kUtilsClass, kCompiler3).object);
}

TEST_CASE_METHOD(Client, "no argument of the DXC library is ignored in silence", "[dxc]") {
  const auto messages_for = [&](std::vector<const wchar_t*> arguments) {
    Pointer result;
    Pointer errors;
    arguments.insert(arguments.end(), {L"-spirv", L"-DSCALE=3", name.c_str()});
    const SourceBuffer source{kSource.data(), kSource.size(), 0};
    const auto count = static_cast<uint32_t>(arguments.size());
    REQUIRE(compiler.call(3, &source, arguments.data(), count, handler.object, &kResult, &result.object) == 0);
    REQUIRE(result.call(7, 2, &kBlobUtf8, &errors.object, nullptr) == 0);
    return std::string(errors.call<const char*>(6));
  };
  CHECK(messages_for({L"-Tps_6_0", L"-Ego", L"-Fh", L"a.h"}) == "hlslc: warning: '-Fh' has no effect in the library\n");
  CHECK(messages_for({L"-Tfx_5_0"}) == "hlslc: error: an effect has several modules, so it needs libhlslc\n");
  CHECK(messages_for({L"--help"}) == "hlslc: error: '--help' and '--version' are only for the program\n");

  Pointer result;
  Pointer module;
  Pointer path;
  compile({kSource.data(), kSource.size(), 0}, {L"-spirv", L"-Fo", L"out.spv"}, result);
  REQUIRE(result.call(7, 1, &kBlob, &module.object, &path.object) == 0);
  CHECK((std::wstring_view(path.call<const wchar_t*>(6)) == L"out.spv"));
}

TEST_CASE_METHOD(Client, "IDxcLibrary and IDxcCompiler give the same module", "[dxc]") {
  const Pointer library(kUtilsClass, kLibrary);
  const Pointer old_compiler(kCompilerClass, kCompiler);
  Pointer source;
  REQUIRE(library.call(6, kSource.data(), static_cast<uint32_t>(kSource.size()), 65001, &source.object) == 0);
  const wchar_t* flag = L"-spirv";
  const wchar_t* define[] = {L"SCALE", L"3"};
  Pointer result;
  REQUIRE(old_compiler.call(3, source.object, name.c_str(), L"go", L"ps_6_0", &flag, 1, define, 1, handler.object,
                            &result.object) == 0);
  Pointer module;
  Pointer errors;
  REQUIRE((result.call(4, &module.object) == 0 && result.call(5, &errors.object) == 0));
  CHECK(errors.bytes().empty());
  CHECK(module.bytes() == module_of({kSource.data(), kSource.size(), 0}));

  Pointer preprocessed;
  Pointer text;
  REQUIRE(old_compiler.call(4, source.object, name.c_str(), nullptr, 0, define, 1, handler.object,
                            &preprocessed.object) == 0);
  REQUIRE(preprocessed.call(4, &text.object) == 0);
  CHECK(text.bytes().find("return 2     * 3") != std::string::npos);
}

TEST_CASE_METHOD(Client, "IDxcUtils converts text and builds arguments", "[dxc]") {
  const auto widened = [&](std::string_view text) {
    Pointer blob;
    Pointer wide;
    REQUIRE(utils.call(6, text.data(), static_cast<uint32_t>(text.size()), 65001, &blob.object) == 0);
    REQUIRE(utils.call(11, blob.object, &wide.object) == 0);
    return std::wstring(wide.call<const wchar_t*>(6), wide.call<size_t>(7));
  };
  CHECK((widened("é色 a//b/ \U0001F600") == L"é色 a//b/ \U0001F600"));
  CHECK(widened("").empty());
  // Latin-1, where the last byte could start a character of UTF-8, and where none could.
  CHECK((widened("caf\xE9") == L"café"));
  CHECK((widened("\xA9 me") == L"© me"));

  Pointer built;
  REQUIRE(utils.call(14, L"a.hlsl", L"go", L"cs_6_0", nullptr, 0, nullptr, 0, &built.object) == 0);
  REQUIRE(built.call<uint32_t>(4) == 5);
  CHECK((std::wstring_view(built.call<const wchar_t**>(3)[4]) == L"cs_6_0"));
}

TEST_CASE_METHOD(Client, "blobs have DXC's sizes, terminators and reference counts", "[dxc]") {
  using namespace std::string_literals;
  const auto references = [](const Pointer& object) {
    object.call<uint32_t>(1);
    return object.call<uint32_t>(2);
  };
  constexpr size_t kPinned = 4;
  constexpr size_t kCopied = 6;
  Pointer pinned;
  Pointer copied;
  REQUIRE(utils.call(kPinned,
                     "\xEF\xBB\xBF"
                     "a\r\nb",
                     7, 65001, &pinned.object) == 0);
  REQUIRE(utils.call(kCopied, "a\r\nb", 4, 65001, &copied.object) == 0);
  CHECK(pinned.bytes() == "a\r\nb");
  CHECK(copied.bytes() == "a\r\nb\0"s);

  Pointer converted;
  Pointer same;
  REQUIRE((utils.call(10, pinned.object, &converted.object) == 0 && utils.call(10, copied.object, &same.object) == 0));
  CHECK(converted.bytes() == copied.bytes());
  CHECK(converted.call<size_t>(7) == 4);
  CHECK(same.object == copied.object);
  CHECK(references(copied) == 2);
  {
    Pointer slice;
    REQUIRE(utils.call(3, pinned.object, 1, 2, &slice.object) == 0);
    CHECK(slice.bytes() == "\r\n");
    CHECK(references(pinned) == 2);
  }
  CHECK(references(pinned) == 1);

  Pointer messages;
  {
    Pointer result;
    compile({kSource.data(), kSource.size(), 0}, {L"-spirv"}, result);
    REQUIRE(result.call(7, 2, &kBlobUtf8, &messages.object, nullptr) == 0);
    CHECK(references(messages) == 2);
  }
  CHECK(references(messages) == 1);
  CHECK(references(handler) == 1);
  CHECK((messages.call<size_t>(4) == 0 && messages.call<size_t>(7) == 0 && *messages.call<const char*>(6) == '\0'));
}

TEST_CASE_METHOD(Client, "the DXC library takes -encoding and -M", "[dxc]") {
  const std::wstring source = L"#error é";
  Pointer result;
  Pointer errors;
  compile({source.data(), source.size() * sizeof(wchar_t), 0}, {L"-spirv", L"-encoding", L"wide"}, result);
  CHECK(result.call(7, 2, &kBlobUtf8, &errors.object, nullptr) < 0);
  REQUIRE(result.call(7, 2, &kBlobWide, &errors.object, nullptr) == 0);
  const std::wstring_view text = errors.call<const wchar_t*>(6);
  CHECK(text.find(L"error: #error é\n") != text.npos);
  CHECK(errors.call<size_t>(7) == text.size());
  CHECK(errors.call<size_t>(4) == (text.size() + 1) * sizeof(wchar_t));

  Pointer listed;
  Pointer rule;
  compile({kSource.data(), kSource.size(), 0}, {L"-spirv", L"-M", L"-MT", L"a"}, listed);
  REQUIRE(listed.call(7, 7, &kBlobUtf8, &rule.object, nullptr) == 0);
  CHECK(rule.call<const char*>(6) == format_text("a: \\\n  {0}a.hlsl \\\n  {0}value.h\n", path()));
}

TEST_CASE("the DXC library tells its version", "[dxc]") {
  const auto take = [](char* text) {
    std::string copy = text;
#ifdef _WIN32
    CoTaskMemFree(text);
#else
    std::free(text);
#endif
    return copy;
  };
  uint32_t major = 0;
  uint32_t minor = 0;
  char* text = nullptr;
  CHECK((Pointer(kCompilerClass, kVersionInfo).call(3, &major, &minor) == 0 && major == 1 && minor == 9));
  REQUIRE(Pointer(kCompilerClass, kVersionInfo2).call(5, &major, &text) == 0);
  CHECK(take(text) == std::string(driver::commit()).substr(0, 8));
  REQUIRE(Pointer(kCompilerClass, kVersionInfo3).call(3, &text) == 0);
  CHECK(take(text) == std::string("hlslc ") + driver::version());
}

// The mock's methods return 100 plus their slot.
TEST_CASE_METHOD(Client, "what is not for SPIR-V goes to the DXC library that is named", "[dxc]") {
  CHECK(!Pointer(kValidatorClass, kBlob).object);
  const ScopedVariable dxc("HLSLC_DXC", built_path("mock_dxc"));
  CHECK(Pointer(kValidatorClass, kBlob).call(3) == 103);
  const SourceBuffer source{kSource.data(), kSource.size(), 0};
  const std::string module = module_of(source);
  CHECK(module.starts_with("\x03\x02\x23\x07"));

  void* result = nullptr;
  const wchar_t* flag = L"-Tps_6_0";
  CHECK(compiler.call(3, &source, &flag, 1, nullptr, &kResult, &result) == 103);
  const SourceBuffer container{"DXBC", 4, 0};
  CHECK(compiler.call(4, &container, &kResult, &result) == 104);
  CHECK(utils.call(13, &container, &kBlob, &result) == 113);
  const Pointer old_compiler(kCompilerClass, kCompiler);
  Pointer blob;
  REQUIRE(utils.call(6, "", 0, 65001, &blob.object) == 0);
  CHECK(old_compiler.call(3, blob.object, L"a", L"go", L"ps_6_0", nullptr, 0, nullptr, 0, nullptr, &result) == 106);
  CHECK(old_compiler.call(4, blob.object, L"a", nullptr, 0, nullptr, 0, nullptr, &result) == 104);
}

TEST_CASE_METHOD(Client, "a DXC library that cannot be used gets an error that says why", "[dxc]") {
  const auto error_with = [&](const std::string& named) {
    const ScopedVariable dxc("HLSLC_DXC", named);
    Pointer result;
    Pointer errors;
    compile({kSource.data(), kSource.size(), 0}, {}, result);
    REQUIRE(result.call(5, &errors.object) == 0);
    return errors.bytes();
  };
  CHECK(error_with(path("far/away")).find("which has no DXC library") != std::string::npos);
  CHECK(error_with(write(kDxcLibraryName, "text")).find("cannot be used: ") != std::string::npos);
  CHECK(error_with(built_path(kDxcLibraryName)).find("' is hlslc\n") != std::string::npos);
}

}  // namespace
}  // namespace hlslc::testing
