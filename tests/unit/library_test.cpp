#include <hlslc/hlslc.hpp>

#include <cfenv>
#include <cstring>
#include <filesystem>
#include <thread>

#include "driver/file_cache.h"
#include "support/platform_process.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

constexpr std::string_view kLibraryShader = R"(#include "tint.h"
Texture2D albedo : register(t3, space1);
float4 main(uint2 pixel : TEXCOORD) : SV_Target { return albedo[pixel] * kTint; }
)";

std::optional<std::string> provide_tint(const char* path) {
  if (std::string_view(path) != "lib/tint.h") return std::nullopt;
  return "static const float kTint = 1.0 / 3.0;";
}

Request tinted() { return {{"-T", "ps_6_0", "-I", "lib", "a.hlsl"}, kLibraryShader, 0, provide_tint}; }

TEST_CASE("the library compiles from memory", "[library]") {
  Request request = tinted();
  request.outputs = HLSLC_OUTPUT_LISTING | HLSLC_OUTPUT_REFLECTION;
  const Result result = Compiler().compile(request);
  INFO(result.messages());
  REQUIRE(result);
  CHECK(result.module().at(0) == 0x07230203);
  CHECK(result.files() == std::vector<std::string>{"lib/tint.h"});
  CHECK(result.text(HLSLC_OUTPUT_LISTING).find("OpDecorate %albedo Binding 3") != std::string::npos);
  CHECK(result.text(HLSLC_OUTPUT_REFLECTION).find("\"t3\"") != std::string::npos);
  CHECK(result.text(HLSLC_OUTPUT_PREPROCESSED).empty());
}

TEST_CASE("the library checks a source without an entry point", "[library]") {
  const Result checked = Compiler().compile({{"-fsyntax-only"}, "float twice(float x) { return 2 * x; }"});
  CHECK((checked && checked.module().empty() && checked.messages().empty()));
  const Result refused = Compiler().compile({{"-fsyntax-only"}, "float twice(float x) {\n  return 2 * y;\n}"});
  CHECK((!refused && refused.diagnostics().at(0).line == 2));
}

TEST_CASE("a binding callback moves resources", "[library]") {
  Request request = tinted();
  request.outputs = HLSLC_OUTPUT_LISTING;
  request.on_binding = [](hlslc_binding& binding) {
    if (std::string_view(binding.name) != "albedo" || binding.register_class != 't' || binding.set != 1) return;
    binding.binding = 100 * binding.space + binding.register_number;
  };
  CHECK(Compiler().compile(request).text(HLSLC_OUTPUT_LISTING).find("%albedo Binding 103") != std::string::npos);
}

TEST_CASE("the library reports failures as data", "[library]") {
  const Result result =
      Compiler().compile({{"a.hlsl"}, "\n #include \"absent.h\"", HLSLC_OUTPUT_PREPROCESSED, provide_tint});
  CHECK(!result);
  CHECK(result.module().empty());
  const hlslc_diagnostic error = result.diagnostics().at(0);
  CHECK(std::string_view(error.message) == "cannot find the included file 'absent.h'");
  CHECK(std::string_view(error.file) == "a.hlsl");
  CHECK((error.severity == HLSLC_ERROR && error.line == 2 && error.column == 11 && error.end_column == 21));

  CHECK(Compiler().compile({{"-T", "ps_6_0"}}).messages().ends_with("neither source text nor the name of a file\n"));
  CHECK(!Compiler().compile({{"-T", "nonsense"}, ""}));
  CHECK(!Result(hlslc_compile(nullptr, nullptr)));
  CHECK(Result(nullptr).messages() == "hlslc: error: out of memory\n");

  Request throwing = tinted();
  throwing.on_include = [](const char*) -> std::optional<std::string> { throw std::runtime_error("offline"); };
  CHECK(Compiler().compile(throwing).messages().ends_with("offline\n"));
}

TEST_CASE("the caller's rounding mode neither matters nor changes", "[library]") {
  const std::vector<uint32_t> expected = Compiler().compile(tinted()).module();
  std::fesetround(FE_DOWNWARD);
  const std::vector<uint32_t> actual = Compiler().compile(tinted()).module();
  const int mode = std::fegetround();
  std::fesetround(FE_TONEAREST);
  CHECK(actual == expected);
  CHECK(mode == FE_DOWNWARD);
}

TEST_CASE("the library warns of options that name output files", "[library]") {
  Request request = tinted();
  request.arguments.insert(request.arguments.end(), {"-Fo", "a.spv"});
  const Result result = Compiler().compile(request);
  CHECK(result);
  CHECK(result.messages() == "hlslc: warning: '-Fo' has no effect in the library\n");
}

TEST_CASE("the file cache shares a file until it changes", "[library]") {
  const TemporaryFolder folder;
  constexpr std::chrono::milliseconds kSettlingTime(30);
  driver::FileCache cache(kSettlingTime);
  const std::string path = folder.write("a.h", "one");
  const auto time = std::filesystem::last_write_time(path) - std::chrono::hours(1);
  std::filesystem::last_write_time(path, time);
  std::this_thread::sleep_for(2 * kSettlingTime);
  const std::shared_ptr<const SourceFile> first = cache.open(path);
  CHECK(cache.open(path) == first);
  for (const char* text : {"two", "six"}) {
    std::filesystem::last_write_time(folder.write("a.h", text), time);
    CHECK(cache.open(path)->text == text);
  }
  std::filesystem::remove(path);
  CHECK(!cache.open(path));
}

std::string chain_of_default_arguments() {
  std::string source = "int f0() { return 0; }";
  for (int i = 0; i < 1500; ++i) source += format_text("int f{}(int a = f{}()) {{ return a; }}", i + 1, i);
  return source + "void main() { f1500(); }";
}

std::string long_constant_in_deep_calls() {
  std::string source = "static const int a[2] = {0, 1}; int f(int x) { return x; } void main() { ";
  for (int i = 0; i < 1000; ++i) source += "f(";
  source += "a[true";
  for (int i = 0; i < 2000; ++i) source += " && true";
  return source + ']' + std::string(1000, ')') + "; }";
}

// Each shape nests `open` and `close` around `core`, at depths on both sides of the compiler's limits.
void compile_deep_shaders(std::string& failures) {
  struct Shape {
    std::string_view before, open, core, close, after;
  };
  constexpr Shape kShapes[] = {{"x = ", "sin(", "x", ")", ";"},
                               {"x = ", "F(", "x", ")", ";"},
                               {"x = ", "- ", "x", "", ";"},
                               {"x = ", "", "x", " * x", ";"},
                               {"x = ", "x > 0 ? x : ", "1", "", ";"},
                               {"", "if (x > 0) {", "x = sin(x);", "}", ""},
                               {"", "while (x > 0) ", "x = sin(x);", "", ""},
                               {"\n#if ", "(", "1", ")", "\n#endif\n"}};
  for (const Shape& shape : kShapes) {
    for (int depth = 60; depth < 20'000; depth *= 2) {
      std::string source = "#define F(a) a\nfloat main(float x : X) : SV_Target { " + std::string(shape.before);
      for (int i = 0; i < depth; ++i) source += shape.open;
      source += shape.core;
      for (int i = 0; i < depth; ++i) source += shape.close;
      source.append(shape.after).append(" return x; }");
      const Result result = Compiler().compile({{"-T", "ps_6_0", "-Vd"}, source});
      const std::string error = result ? "" : result.diagnostics().at(0).message;
      const bool names_limit = error.find("limit") != error.npos || error.find("deep") != error.npos;
      if (!result && !names_limit) failures += error + '\n';
    }
  }
  for (const std::string& source : {chain_of_default_arguments(), long_constant_in_deep_calls()}) {
    const Result result = Compiler().compile({{"-T", "ps_6_0"}, source});
    if (result || !std::strstr(result.diagnostics().at(0).message, "deep")) failures += source.substr(0, 40) + '\n';
  }
}

TEST_CASE("deep nesting compiles or names its limit on a 1 MiB stack", "[stack]") {
#ifdef NDEBUG
  constexpr size_t kStackSize = size_t{1} << 20;
#else
  // Without optimisation, and under the sanitizers, frames are many times larger.
  constexpr size_t kStackSize = size_t{64} << 20;
#endif
  std::string failures;
  {
    const platform::Thread thread([&] { compile_deep_shaders(failures); }, kStackSize);
  }
  INFO(failures);
  CHECK(failures.empty());
}

TEST_CASE("threads that share a compiler get the bytes of a lone compilation", "[library]") {
  const TemporaryFolder folder;
  folder.write("tint.h", "static const float kTint = TINT;");
  const std::string path = folder.write("a.hlsl", kLibraryShader);
  std::this_thread::sleep_for(std::chrono::milliseconds(2100));  // a context shares no file that is newer
  const auto request = [&](size_t i) { return Request{{"-T", "ps_6_0", "-DTINT=" + std::to_string(i + 2), path}}; };
  const Compiler shared;
  std::vector<std::vector<uint32_t>> modules(8);
  std::vector<std::thread> threads;
  for (size_t i = 0; i < modules.size(); ++i) {
    threads.emplace_back([&, i] {
      for (int round = 0; round < 10; ++round) modules[i] = shared.compile(request(i)).module();
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (size_t i = 0; i < modules.size(); ++i) CHECK(modules[i] == Compiler().compile(request(i)).module());
  CHECK(modules[0] != modules[1]);
}

}  // namespace
}  // namespace hlslc::testing
