#include "driver/cook/cook.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "driver/options/flag_parser.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

// B is read only when A is 1, and UNUSED never.
constexpr std::string_view kShader = R"(#include "bias.h"
#define JOIN(a, b) a##b
float main() : SV_Target {
#if A
  return JOIN(VAL, UE_B) + BIAS;
#else
  return BIAS;
#endif
})";

struct Cook : TemporaryFolder {
  Cook() {
    write("src/a.hlsl", kShader);
    write("lib/bias.h", "#define BIAS 10");
    write("cfg", "src/a.hlsl -T ps -D A={0,1} -D VALUE_B={1,2} -DUNUSED={x,y,z} // twelve\r\n");
  }

  driver::CommandOutcome run(std::string_view flags = "") const {
    std::vector<std::string> arguments{path("cfg"), "-o", path("out"), "-I", path("lib"), "-j1", "--color=never"};
    for (const std::string& flag : driver::split_arguments(flags)) arguments.push_back(flag);
    return cook::run_cook(arguments);
  }

  // The counts in the summary.
  std::string counts(std::string_view flags = "") const {
    const driver::CommandOutcome outcome = run(flags);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output.substr(0, outcome.output.find(" in "));
  }

  std::string read(const std::string& name) const { return read_text(path("out/" + name)); }
  nlohmann::json shaders() const { return nlohmann::json::parse(read("manifest.json"))["shaders"]; }
  std::string first_module() const { return shaders().at(0)["module"]; }
  bool has(const std::string& name) const { return std::filesystem::exists(path("out/" + name)); }

  void check_against_single_compiles() const {
    for (const nlohmann::json& shader : shaders()) {
      std::vector<std::string> arguments{"hlslc", "-I", path("lib"),       "-Fo",
                                         "-",     "-T", shader["profile"], path(shader["file"].get<std::string>())};
      for (const nlohmann::json& define : shader["defines"]) arguments.push_back("-D" + define.get<std::string>());
      CHECK(read(shader["module"]) == driver::run_command(arguments).output);
    }
  }
};

constexpr std::string_view kCold = "12 permutations: 3 compiled, 9 shared, 0 unchanged, 0 failed; 3 modules";

TEST_CASE_METHOD(Cook, "a cook compiles each distinct permutation once, to the bytes of a single compile", "[cook]") {
  CHECK(counts("--trace " + path("trace")) == std::string(kCold));
  CHECK(shaders().size() == 12);
  check_against_single_compiles();
  CHECK(nlohmann::json::parse(read_text(path("trace")))["traceEvents"].size() == 3);
  const std::string manifest = read("manifest.json");
  std::filesystem::remove_all(path("out"));
  counts("-j 5");
  CHECK(read("manifest.json") == manifest);
}

TEST_CASE_METHOD(Cook, "a recook follows content, flags and files that appear", "[cook]") {
  counts();
  write("lib/bias.h", "#define BIAS 10");
  CHECK(counts() == "12 permutations: 0 compiled, 0 shared, 12 unchanged, 0 failed; 3 modules");
  const std::string stale = first_module();
  write("out/modules/notes.txt", "mine");
  for (const char* header : {"lib/bias.h", "src/bias.h"}) {
    write(header, format_text("#define BIAS {}", int{header[0]}));
    CHECK(counts() == std::string(kCold));
    check_against_single_compiles();
  }
  CHECK(counts("-O0") == std::string(kCold));
  CHECK(!has(stale));
  CHECK(has("modules/notes.txt"));
}

TEST_CASE_METHOD(Cook, "damage to the folder is repaired", "[cook]") {
  counts();
  write("out/" + first_module(), "torn");
  const std::string left_by_a_kill = first_module() + ".1-0.tmp";
  write("out/" + left_by_a_kill, "half");
  CHECK(counts() == "12 permutations: 1 compiled, 5 shared, 6 unchanged, 0 failed; 3 modules");
  check_against_single_compiles();
  CHECK(!has(left_by_a_kill));
  std::string record = read(".hlslc/record");
  record[record.size() / 2] ^= 1;
  write("out/.hlslc/record", record);
  CHECK(counts() == std::string(kCold));
}

TEST_CASE_METHOD(Cook, "an error is shown once, and leaves the last manifest unless told to keep going", "[cook]") {
  counts();
  const std::string manifest = read("manifest.json");
  write("lib/bias.h", "#define BIAS 1\n#if VALUE_B == 2\n#error two\n#endif");
  CHECK(run().status == 1);
  CHECK(read("manifest.json") == manifest);
  CHECK(has(first_module()));
  const driver::CommandOutcome outcome = run("--keep-going");
  CHECK(outcome.status == 1);
  CHECK(outcome.errors.find("error: #error two") == outcome.errors.rfind("error: #error two"));
  CHECK(outcome.errors.find("note: in 6 permutations:\n  src/a.hlsl -T ps -D A=0 -D VALUE_B=2 -DUNUSED=x") !=
        std::string::npos);
  CHECK(shaders().size() == 6);
}

TEST_CASE_METHOD(Cook, "a module that cannot be written stops the cook before the manifest", "[cook]") {
  write("out/modules", "a file where the folder belongs");
  CHECK(run("-j 3").errors.find("part of the path is not a folder") != std::string::npos);
  CHECK(!has("manifest.json"));
}

TEST_CASE_METHOD(Cook, "blobs have ShaderMake's names and layout, and stay in the folder", "[cook]") {
  write("cfg",
        "src/a.hlsl -T ps -D VALUE_B=1 -D A={0,1}\n#ifdef EXTRA\nsrc/a.hlsl -T ps -o x -s _plain -m 6_0 -O "
        "0\n#else\n#endif");
  counts("--blobs -D EXTRA");
  const std::string module = read(first_module());
  const uint32_t sizes[] = {13, static_cast<uint32_t>(module.size())};
  CHECK(read("src/a.spirv")
            .starts_with("NVSP" + std::string(reinterpret_cast<const char*>(sizes), 8) + "A=0 VALUE_B=1" + module));
  CHECK(read("x/a_plain.spirv") == read(shaders().at(2)["module"]));
  counts("--blobs");
  CHECK(!has("x/a_plain.spirv"));
  write("cfg", "src/a.hlsl -T ps -o ../escaped");
  CHECK(run("--blobs").errors.ends_with("outside the output folder\n"));
}

TEST_CASE_METHOD(Cook, "a bad config gives its line", "[cook]") {
  const auto error_for = [&](const std::string& line) {
    write("cfg", '\n' + line);
    const std::string errors = run().errors;
    const std::string place = path("cfg:2: error: ");
    REQUIRE(errors.starts_with(place));
    return errors.substr(place.size(), errors.find('\n') - place.size());
  };
  CHECK(error_for("a.hlsl") == "the line has no stage; add one, as in '-T ps'");
  CHECK(error_for("a.hlsl -T") == "'-T' needs a value");
  CHECK(error_for("a.hlsl -T ps -D A={0,1") == "this '{' has no closing '}'");
  CHECK(error_for("#if 1") == "this conditional has no '#endif'");
  CHECK(error_for("absent.hlsl -T ps").starts_with("cannot read"));
  CHECK(error_for("src/a.hlsl -T xs").starts_with("unknown profile 'xs_6_5'"));
  std::string huge = "a.hlsl -T ps";
  for (int i = 0; i < 100; ++i) huge += " -D A={0,1}";
  CHECK(error_for(huge) == "the config exceeds the limit of 10000000 permutations");
}

TEST_CASE("the examples cook", "[cook]") {
  const TemporaryFolder folder;
  const std::vector<std::string> arguments{source_path("shaders/shaders.cfg"), "-o", folder.path(), "-WX"};
  CHECK(cook::run_cook(arguments).output.starts_with("19 permutations: 19 compiled"));
}

}  // namespace
}  // namespace hlslc::testing
