// Calls the DXC-compatible library as a C client does, by the slots of its tables, without the library's own headers.

#include <dlfcn.h>

#include <array>

#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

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
constexpr Id kBlobUtf8{0x3DA636C9, 0x4024BA71, 0xCB3001A3, 0x5B3025F1};

struct SourceBuffer {
  const void* data;
  size_t size;
  uint32_t encoding;
};

struct Pointer {
  Pointer() = default;
  Pointer(const Id& kind, const Id& id) {
    void* library = dlopen(HLSLC_DXC_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    REQUIRE(library);
    reinterpret_cast<int (*)(const Id*, const Id*, void**)>(dlsym(library, "DxcCreateInstance"))(&kind, &id, &object);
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
            .ends_with("this library is hlslc, which does not write DXIL; add '-spirv'\n"));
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
  CHECK(messages_for({L"-M"}) ==
        "hlslc: error: this library cannot write a Make rule; the include handler sees each file\n");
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

}  // namespace
}  // namespace hlslc::testing
