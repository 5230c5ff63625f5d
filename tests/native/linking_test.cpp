#include "backend/spirv/reader.h"
#include "backend/validate.h"
#include "ir/spirv.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"
#include "tests/native/spirv_tool.h"

namespace hlslc::testing {
namespace {

std::vector<uint32_t> compile_library(std::string_view source) {
  driver::Result result = compile_text(source, "-T lib_6_3 -fspv-target-env=universal1.5");
  require_success(result);
  return std::move(result.module);
}

std::vector<std::string> exports(const std::vector<uint32_t>& module) {
  std::vector<std::string> names;
  for (const auto [opcode, operands] : backend::SpirvReader(module)) {
    if (opcode == spv::OpDecorate && operands[1] == spv::DecorationLinkageAttributes &&
        operands.back() == spv::LinkageTypeExport) {
      names.push_back(backend::read_string(operands.subspan(2)));
    }
  }
  return names;
}

TEST_CASE("two libraries' exports link into one module", "[unit]") {
  const std::vector<std::vector<uint32_t>> modules = {
      compile_library("export float4 shade(float3 normal, inout float gloss) { gloss *= 2; return normal.xyzz; }"),
      compile_library(
          "float hidden(float x) { return x * x; } export float falloff(float x) { return 1 / hidden(x); }")};
  const std::vector<uint32_t> linked = run_spirv_tool("spirv-link --target-env spv1.5 --create-library", modules);
  const Options options{.target = {.environment = Environment::Universal1_5}};
  Compilation compilation(options);
  backend::validate(compilation, linked);
  CHECK(compilation.diagnostics.error_count() == 0);
  CHECK(exports(linked) == std::vector<std::string>{"shade", "falloff"});
}

}  // namespace
}  // namespace hlslc::testing
