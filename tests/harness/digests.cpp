// A hidden test case that prints a digest of each test shader's output. .ci/platform compares those of two builds.

#include <iostream>

#include "driver/output_text.h"
#include "support/digest.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"
#include "tests/harness/execution_tests.h"

namespace hlslc::testing {
namespace {

void print_digest(const TestFile& file, const std::string& flags) {
  const driver::Result result = compile_file(file, flags);
  require_success(result);
  std::string bytes = std::string(driver::bytes_of(result.module)) + result.effect_manifest;
  for (const driver::EffectModule& module : result.effect_modules) bytes += driver::bytes_of(module.words);
  std::cout << "digest " << digest_of(bytes).text() << ' ' << file.path.substr(source_path("").size()) << ' ' << flags
            << '\n';
}

TEST_CASE("digests", "[.][digests]") {
  for (const std::string& path : source_files("tests/spirv")) {
    if (!path.ends_with(".hlsl")) continue;
    const TestFile file(path);
    for (const std::string& flags : file.runs("-T ps_6_0")) print_digest(file, flags);
  }
  for (const std::string& path : source_files("tests/execution")) {
    if (!path.ends_with(".hlsl")) continue;
    const TestFile file(path);
    for (const std::string& run : file.runs("")) {
      for (const std::string_view level : {"-O0", "-O3"}) {
        for (const std::string& flags : flags_of_stages(file, run, level)) print_digest(file, flags);
      }
    }
  }
}

}  // namespace
}  // namespace hlslc::testing
