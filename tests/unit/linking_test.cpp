#include <spirv-tools/linker.hpp>

#include "backend/spirv/enumerants.h"
#include "backend/spirv/reader.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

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
  std::string messages;
  const auto record = [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) {
    messages += text;
  };
  spvtools::Context context(SPV_ENV_UNIVERSAL_1_5);
  context.SetMessageConsumer(record);
  std::vector<uint32_t> linked;
  spvtools::LinkerOptions options;
  options.SetCreateLibrary(true);
  const spv_result_t status = spvtools::Link(context, modules, &linked, options);
  spvtools::SpirvTools validator(SPV_ENV_UNIVERSAL_1_5);
  validator.SetMessageConsumer(record);
  const bool is_valid = status == SPV_SUCCESS && validator.Validate(linked);
  INFO(messages);
  REQUIRE(is_valid);
  CHECK(exports(linked) == std::vector<std::string>{"shade", "falloff"});
}

}  // namespace
}  // namespace hlslc::testing
