// The built program as a process: its streams, its environment, and what it shares with other processes.

#include <filesystem>
#include <thread>

#include "driver/command.h"
#include "driver/options/flag_parser.h"
#include "support/platform_process.h"
#include "tests/harness/catch.h"
#include "tests/harness/process.h"

namespace hlslc::testing {
namespace {

// Its module has the bytes of a line feed and of Ctrl-Z, which text streams would change.
constexpr std::string_view kBinaryShader = "uint main() : SV_Target { return 0x1A0D0A0A; }\r\n";

struct Shell : TemporaryFolder {
  Shell() { write("a.hlsl", kBinaryShader); }

  Launch launch(std::string_view arguments) const { return {driver::split_arguments(arguments), path()}; }

  static driver::CommandOutcome run(const Launch& launch) {
    Process process(launch);
    const int status = process.wait();
    return {status, process.output(), process.errors()};
  }
  driver::CommandOutcome run(std::string_view arguments) const { return run(launch(arguments)); }

  std::string expected_module() const {
    const std::string arguments[] = {"hlslc", "-spirv", "-Tps_6_0", path("a.hlsl"), "-Fo", "-"};
    return driver::run_command(arguments).output;
  }

  std::string copy_of_hlslc(std::string_view name) const {
    std::string copy = path(name).append(kProgramSuffix);
    std::filesystem::copy_file(Launch().program, copy);
    return copy;
  }
};

// The limit only keeps a failure from hanging the run.
template <typename Condition>
bool comes_true(Condition condition) {
  for (int i = 0; i < 6000 && !condition(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  return condition();
}

TEST_CASE_METHOD(Shell, "the standard streams carry bytes unchanged", "[program]") {
  Launch piped = launch("-T ps_6_0 - -Fo -");
  piped.input = "/* \x1A */" + std::string(kBinaryShader);
  CHECK(run(piped).output == expected_module());
}

TEST_CASE_METHOD(Shell, "paths may be long and in any script", "[program]") {
  std::string folder = "шейдеры 色 \U0001F600";
  for (int i = 0; i < 6; ++i) folder += '/' + std::string(60, 'd');
  write(folder + "/é.hlsl", "#include \"../ü.hlsli\"");
  write(folder + "/../ü.hlsli", kBinaryShader);
  write(folder + "/ß.rsp", format_text("-T ps_6_0\r\n-Fo \"{}/色.spv\"\r\n", folder));
  const driver::CommandOutcome outcome = run(format_text("\"@{0}/ß.rsp\" \"{0}/é.hlsl\" -MF -", folder));
  CHECK(outcome.errors == "");
  CHECK(outcome.output.ends_with("d/../ü.hlsli\n"));
  CHECK(read_text(path(folder + "/色.spv")) == expected_module());

  write(folder + "/cfg", "é.hlsl -T ps");
  CHECK(run(format_text("cook \"{0}/cfg\" -o \"{0}/出\" --cache \"{0}/c\"", folder)).errors == "");
  CHECK(platform::stamp_file(path(folder + "/出/manifest.json")));
}

TEST_CASE_METHOD(Shell, "the version names the commit and the validator", "[program]") {
  const std::vector<std::string> lines = split_lines(run("--version").output);
  REQUIRE(lines.size() == 3);
  CHECK(lines[0].starts_with("hlslc 0."));
  CHECK(lines[1].starts_with("commit "));
  CHECK(lines[2].starts_with("SPIRV-Tools v20"));
}

TEST_CASE_METHOD(Shell, "Visual Studio gets messages that it can link to", "[program]") {
  write("b.hlsl", "\n#error no");
  write("cfg", "b.hlsl -T ps");
  const ScopedVariable edition("VisualStudioEdition", "Community");
  CHECK(run("-T ps_6_0 b.hlsl").errors.starts_with("b.hlsl(2,2): error: "));
  CHECK(run("cook cfg -o out").errors.starts_with("b.hlsl(2,2): error: "));
  CHECK(run("-T ps_6_0 b.hlsl -fdiagnostics-format=clang").errors.starts_with("b.hlsl:2:2: error: "));
}

TEST_CASE_METHOD(Shell, "a cook waits for the lock on its folder", "[program]") {
  write("cfg", "a.hlsl -T ps");
  std::optional<platform::FileLock> lock(std::in_place);
  REQUIRE(lock->acquire(write("out/.hlslc/lock", "")) == 0);
  Process waiting(launch("cook cfg -o out"));
  // A later cook of another folder ends, while this one has written nothing.
  CHECK(run("cook cfg -o other").status == 0);
  CHECK(!platform::stamp_file(path("out/manifest.json")));
  lock.reset();
  CHECK(waiting.wait() == 0);
  CHECK(read_text(path("out/manifest.json")) == read_text(path("other/manifest.json")));
}

TEST_CASE_METHOD(Shell, "a watching cook follows an edit of the same size", "[program]") {
  write("cfg", "b.hlsl -T ps");
  write("b.hlsl", "#include \"value.h\"\nfloat main() : SV_Target { return VALUE; }");
  write("value.h", "#define VALUE 1");
  const Process watcher(launch("cook cfg -o out --watch"));
  const auto rounds = [&] { return std::ranges::count(split_lines(watcher.errors()), "watching for changes"); };
  REQUIRE(comes_true([&] { return rounds() == 1; }));
  const std::string first = read_text(path("out/manifest.json"));
  write("value.h", "#define VALUE 2");
  REQUIRE(comes_true([&] { return rounds() >= 2; }));
  CHECK(read_text(path("out/manifest.json")) != first);
}

TEST_CASE_METHOD(Shell, "a command without -spirv goes to the DXC that is named", "[program][dxc]") {
  const std::string mock = built_path("mock_dxc");
  for (const std::string& named :
       {mock, mock + "/bin/dxc" + std::string(kProgramSuffix), mock + "/lib/" + std::string(kDxcLibraryName)}) {
    const ScopedVariable dxc("HLSLC_DXC", named);
    const driver::CommandOutcome outcome = run({{"-T", "ps_6_0", "-Fd", "a b\\", "-DQ=\\\"x\"", "", "a.hlsl"}, path()});
    CHECK(outcome.status == 7);
    CHECK(outcome.output == "[-T][ps_6_0][-Fd][a b\\][-DQ=\\\"x\"][][a.hlsl]");
  }
  const ScopedVariable dxc("HLSLC_DXC", mock);
  write("flags", "-spirv");
  CHECK(run("-T ps_6_0 a.hlsl -Fo - @flags").output == expected_module());
  for (const char* own : {"--version", "-T ps_6_0 a.hlsl --reflect -", "-fsyntax-only a.hlsl", "-T fx_5_0 a.hlsl",
                          "--compat=glslc -fshader-stage=frag a.hlsl", "link -T ps_6_0 a.hlsl"}) {
    INFO(own);
    CHECK(run(own).status != 7);
  }
}

TEST_CASE_METHOD(Shell, "a command for DXIL that cannot be forwarded is an error", "[program][dxc]") {
  Launch command = launch("-T ps_6_0 a.hlsl -Fo a.dxil");
  command.program = copy_of_hlslc("dxc");
  const auto error_with = [&](const std::string& named) {
    const ScopedVariable dxc("HLSLC_DXC", named);
    const driver::CommandOutcome outcome = run(command);
    CHECK(outcome.status == 1);
    return outcome.errors;
  };
  CHECK(error_with("") ==
        "hlslc: error: this is hlslc, which does not write DXIL; add '-spirv', or set HLSLC_DXC to the path of the "
        "real DXC\n");
  CHECK(
      error_with("far/away") ==
      "hlslc: error: a request without '-spirv' goes to DXC, but HLSLC_DXC is 'far/away', which has no DXC program\n");
#ifndef HLSLC_UNDER_QEMU  // it starts no program for the emulated machine, and hides why one did not start
  CHECK(error_with(".") == "hlslc: error: HLSLC_DXC must name the real DXC, but '.' is hlslc\n");
  CHECK(error_with("a.hlsl").starts_with(
      "hlslc: error: a request without '-spirv' goes to DXC, but './a.hlsl' cannot be used: "));
#endif
  CHECK(!platform::stamp_file(path("a.dxil")));
}

}  // namespace
}  // namespace hlslc::testing
