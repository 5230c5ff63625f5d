// What only Windows does with paths and open files.

#include "support/platform_windows.h"

#include "driver/command.h"
#include "support/format.h"
#include "support/platform.h"
#include "tests/harness/catch.h"
#include "tests/harness/process.h"

namespace hlslc::testing {
namespace {

using platform::windows::native_path;
using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

std::string with_backslashes(std::string path) {
  std::ranges::replace(path, '/', '\\');
  return path;
}

struct Drive : TemporaryFolder {
  Drive() {
    write("a.hlsl", "float main() : SV_Target { return 1; }");
    write("a.spv", "old");
  }

  static driver::CommandOutcome run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"hlslc", "/T", "ps_6_0"});
    return driver::run_command(arguments);
  }
  driver::CommandOutcome compile() const { return run({path("a.hlsl"), "/Fo", path("a.spv")}); }
  bool has_module() const { return read_text(path("a.spv")).starts_with("\x03\x02\x23\x07"); }

  Handle hold(DWORD sharing) const {
    return {CreateFileW(native_path(path("a.spv")).c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr),
            CloseHandle};
  }
};

TEST_CASE_METHOD(Drive, "includes and depfiles take backslashes, drive letters and any case", "[windows]") {
  REQUIRE(path()[1] == ':');
  write("lib/sub/once.h", "#pragma once\nstatic const float kOnce = 1;");
  write("b.hlsl", format_text("#include \"sub\\once.h\"\n#include \"{}\"\n#include \"a.hlsl\"",
                              with_backslashes(path("LIB/sub/Once.H"))));
  const driver::CommandOutcome outcome = run(
      {with_backslashes(path("b.hlsl")), "/I", with_backslashes(path("lib/")), "/Fo", "NUL", "-MF", "-", "-MT", "b"});
  CHECK(outcome.errors == "");
  CHECK(outcome.output.find(format_text("  {}lib/sub/once.h \\\n", path())) != std::string::npos);
  CHECK(outcome.output.starts_with(format_text("b: \\\n  {} \\\n", with_backslashes(path("b.hlsl")))));
}

TEST_CASE_METHOD(Drive, "a path may have the prefix for long ones", "[windows]") {
  write("sub/b.hlsl", "#include \"..\\a.hlsl\"");
  const std::string prefix = R"(\\?\)" + with_backslashes(path());
  CHECK(run({prefix + "sub\\b.hlsl", "/Fo", prefix + "a.spv"}).errors == "");
  CHECK(has_module());
}

TEST_CASE_METHOD(Drive, "names that differ only in case are one file", "[windows]") {
  CHECK(run({path("a.hlsl"), "/Fo", path("A.HLSL")}).errors.find("would overwrite the input") != std::string::npos);
  CHECK(run({path("a.hlsl"), "/Fo", path("é"), "/Fc", path("É")}).errors.ends_with("are the same file\n"));
  CHECK(run({path("a.hlsl"), "/Fo", path("a?")}).errors.ends_with("the system does not allow that name\n"));
}

TEST_CASE_METHOD(Drive, "folders are made from a path with backslashes", "[windows]") {
  CHECK(platform::create_folders(with_backslashes(path("one/two/three"))) == 0);
  CHECK(platform::list_folder(path("one/two")).back() == "three");
}

TEST_CASE_METHOD(Drive, "an output that another program has open is replaced where it allows", "[windows]") {
  SECTION("it lets the file be deleted, and keeps the old content") {
    const Handle reader = hold(FILE_SHARE_READ | FILE_SHARE_DELETE);
    CHECK(compile().errors == "");
    CHECK(has_module());
    std::string seen(3, ' ');
    DWORD count = 0;
    CHECK(ReadFile(reader.get(), seen.data(), 3, &count, nullptr));
    CHECK(seen == "old");
  }
  SECTION("it lets the file be written, as fopen does") {
    const Handle reader = hold(FILE_SHARE_READ | FILE_SHARE_WRITE);
    CHECK(compile().errors == "");
    CHECK(has_module());
  }
  SECTION("it allows neither") {
    const Handle reader = hold(FILE_SHARE_READ);
    CHECK(compile().errors.ends_with("a.spv': another program has it open\n"));
    CHECK(read_text(path("a.spv")) == "old");
  }
  CHECK(names() == std::vector<std::string>{"a.hlsl", "a.spv"});
}

TEST_CASE_METHOD(Drive, "a read-only output is left alone", "[windows]") {
  SetFileAttributesW(native_path(path("a.spv")).c_str(), FILE_ATTRIBUTE_READONLY);
  CHECK(compile().errors.ends_with("a.spv': permission denied\n"));
  CHECK(read_text(path("a.spv")) == "old");
  SetFileAttributesW(native_path(path("a.spv")).c_str(), FILE_ATTRIBUTE_NORMAL);
}

}  // namespace
}  // namespace hlslc::testing
