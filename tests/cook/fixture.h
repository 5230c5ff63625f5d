#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

#include "driver/options/flag_parser.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"
#include "tools/cook/cook.h"

namespace hlslc::testing {

// VALUE_B is read only when A is 1, and the value of UNUSED never.
constexpr std::string_view kCookedShader = R"(#include "bias.h"
#ifndef UNUSED
#define UNUSED 0
#endif
#define JOIN(a, b) a##b
float main() : SV_Target {
#if A
  return JOIN(VAL, UE_B) + BIAS;
#else
  return BIAS;
#endif
})";

// The vertex shader is the same at each LEVEL.
constexpr std::string_view kCookedEffect = R"(float4 vertex(float4 position : POSITION) : POSITION { return position; }
float4 pixel() : COLOR { return LEVEL; }
technique Only {
  pass {
    VertexShader = compile vs_3_0 vertex();
    PixelShader = compile ps_3_0 pixel();
  }
})";

struct Cook : TemporaryFolder {
  Cook() {
    write("src/a.hlsl", kCookedShader);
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

  // The first line of what went wrong.
  std::string error(std::string_view flags = "") const {
    const driver::CommandOutcome outcome = run(flags);
    CHECK(outcome.status == 1);
    return outcome.errors.substr(0, outcome.errors.find('\n'));
  }

  // The files under a folder, with their content.
  std::map<std::string, std::string> files_in(const std::string& folder) const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path(folder))) {
      const std::string name = entry.path().lexically_relative(path(folder)).generic_string();
      if (entry.is_regular_file() && !name.starts_with(".hlslc/")) files[name] = read_text(entry.path().string());
    }
    return files;
  }

  void remove(const std::string& name) const { std::filesystem::remove_all(path(name)); }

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

}  // namespace hlslc::testing
