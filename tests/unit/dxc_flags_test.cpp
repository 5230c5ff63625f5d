// The less common flags of DXC, whose output scripts depend on.

#include <nlohmann/json.hpp>

#include "driver/command.h"
#include "driver/options/flag_parser.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

using namespace std::string_view_literals;

struct Script : TemporaryFolder {
  Script() {
    write("a.hlsl", "#include \"b.h\"\nfloat2 main(float4 c : C) : SV_Target { return c * B; }");
    write("b.h", "#define B 2");
  }

  // A word that starts with `~` is a file in the folder.
  driver::CommandOutcome run(std::string_view flags) const {
    std::vector<std::string> arguments{"hlslc", "-spirv", "-Tps_6_0", "-ffile-prefix-map=" + path() + '=',
                                       path("a.hlsl")};
    for (const std::string& word : driver::split_arguments(flags))
      arguments.push_back(word.starts_with('~') ? path(word.substr(1)) : word);
    return driver::run_command(arguments);
  }
};

TEST_CASE_METHOD(Script, "-H lists includes in DXC's words", "[flags]") {
  CHECK(run("-H -Fo ~a.spv").output == format_text("; Opening file [{}b.h], stack top [0]\n", path()));
  CHECK(run("-H -Fo -").output == run("-Fo -").output);
}

TEST_CASE_METHOD(Script, "-encoding applies to text files and to sources without a mark", "[flags]") {
  const std::string module = run("-Fo -").output;
  write("b.h", "#\0d\0e\0f\0i\0n\0e\0 \0B\0 \0002\0"sv);
  for (int i = 0; i < 2; ++i) CHECK(run("-encoding UTF16 -Fo ~a.spv -Fc ~a.txt -Fe ~log").status == 0);
  CHECK(read_text(path("a.spv")) == module);
  CHECK(read_text(path("a.txt")).starts_with("\xFF\xFE;\0 \0S\0"sv));
  CHECK(read_text(path("log"))
            .starts_with("\xFF\xFE"
                         "a\0.\0"sv));
  write("b.h", "");
  CHECK(run("-encoding utf32 -Po ~a.i").status == 0);
  CHECK(read_text(path("a.i")).starts_with("\xFF\xFE\0\0#\0\0\0"sv));
  CHECK(run("-encoding latin1").errors == "hlslc: error: '-encoding' takes utf8, utf16, utf32 or wide, not 'latin1'\n");
}

TEST_CASE_METHOD(Script, "messages take DXC's formats and colour flag", "[flags]") {
  CHECK(run("-fdiagnostics-format=vi").errors.starts_with("a.hlsl +2:"));
  CHECK(run("-fdiagnostics-format=msvc-fallback").errors.starts_with("a.hlsl(2,"));
  CHECK(run("-fdiagnostics-color -Fo -").errors.starts_with("\x1B[1m"));
  CHECK(run("--color never").errors.starts_with("a.hlsl:2:"));
}

TEST_CASE_METHOD(Script, "-ftime-trace writes a Chrome trace", "[flags]") {
  const auto events = [&](std::string_view flags) { return nlohmann::json::parse(run(flags).output)["traceEvents"]; };
  CHECK(events("-Fo ~a.spv -ftime-trace").at(0)["name"].get<std::string>() == "preprocess");
  CHECK(events("-Fo ~a.spv -ftime-trace -ftime-trace-granularity=4000000000").empty());
}

TEST_CASE_METHOD(Script, "the optimiser's flags keep the module, or say why not", "[flags]") {
  const std::string module = run("-Fo -").output;
  const driver::CommandOutcome printed = run("-w -fspv-print-all -Fo -");
  CHECK(printed.output == module);
  CHECK(printed.errors.starts_with("// after lower\n"));
  CHECK(run("-Odump -Fo ~a.spv").output.starts_with("lower\n"));
  CHECK(!platform::stamp_file(path("a.spv")));
  CHECK(run("-Oconfig=-O,--scalar-replacement=0 -Fo -").output == module);
  CHECK(run("-Oconfig=--strip-debug -Zi").output.find("OpName") == std::string::npos);
  CHECK(run("-Oconfig=--freeze-spec-const").errors ==
        "hlslc: error: hlslc has nothing like the pass '--freeze-spec-const'; run spirv-opt on the module for it\n");
  CHECK(run("-fspv-max-id 3FFFFF -Fo -").output == module);
  CHECK(run("-fspv-max-id 3G").errors == "hlslc: error: '-fspv-max-id' takes a hexadecimal number, not '3G'\n");
}

TEST_CASE_METHOD(Script, "a flag for DXIL is refused or warned of, as DXC refuses or takes it", "[flags]") {
  CHECK(run("-Fd a.pdb").errors == "hlslc: error: '-Fd' works only on DXIL, which hlslc does not write\n");
  CHECK(run("-w -Fsh ~a.hash").status == 0);
  CHECK(run("-Fsh ~a.hash").errors.starts_with("hlslc: warning: '-Fsh' has no effect on SPIR-V\n"));
  CHECK(run("-verify").errors ==
        "hlslc: error: '-verify' compares the words of DXC's messages, and hlslc's have other words\n");
}

}  // namespace
}  // namespace hlslc::testing
