// Compiles random programs, runs them, and compares what they compute with what their generator expects.
// HLSLC_RANDOM_SEEDS=FIRST:COUNT tries other seeds than the usual few, and FIRST:COUNT:small makes the programs small.

#include <cstdlib>
#include <cstring>

#include "backend/backend.h"
#include "frontend/frontend.h"
#include "frontend/preprocess/preprocess.h"
#include "ir/optimise.h"
#include "ir/parse.h"
#include "ir/print.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"
#include "tests/harness/vulkan/job.h"
#include "tests/random/random_program.h"

namespace hlslc::testing {
namespace {

constexpr uint32_t kUsualSeedCount = 12;

Bytes bytes_of(const std::vector<uint32_t>& words) {
  Bytes bytes(words.size() * sizeof(uint32_t));
  std::memcpy(bytes.data(), words.data(), bytes.size());
  return bytes;
}

bool computes_expected_result(const RandomProgram& program, std::vector<uint32_t> module) {
  Job job;
  job.shaders.push_back({Stage::Compute, std::move(module)});
  job.resources["first"].bytes = bytes_of(program.inputs[0]);
  job.resources["second"].bytes = bytes_of(program.inputs[1]);
  job.resources["Constants"].bytes = bytes_of(program.inputs[2]);
  job.resources["scratch"].bytes = bytes_of(std::vector<uint32_t>(RandomProgram::kScratchWords));
  job.resources["output"].bytes = bytes_of(std::vector<uint32_t>(RandomProgram::kThreads));
  run_job(job);
  return job.resources["output"].bytes == bytes_of(program.expected);
}

// Shows the module to `visit` after each pass of the optimiser.
std::vector<uint32_t> compile_observed(const RandomProgram& program, const std::function<void(ir::Module&)>& visit) {
  Options options;
  options.profile.stage = Stage::Compute;
  Compilation compilation(options);
  MemoryFileSystem files;
  files.files["main.hlsl"] = program.source;
  frontend::Includes includes(compilation, files);
  frontend::IncludedFile& main_file = includes.add_main_file("main.hlsl", files.open("main.hlsl"));
  ir::Module module(compilation);
  frontend::translate(frontend::preprocess(compilation, includes, main_file).tokens, module);
  REQUIRE(compilation.diagnostics.error_count() == 0);
  backend::Backend backend(module);
  backend.build_interface();
  ir::optimise(module, [&](std::string_view) { visit(module); });
  return backend.emit();
}

void require_round_trip(ir::Module& module) {
  const std::string text = ir::print(module);
  ir::Module reread(module.compilation);
  REQUIRE(ir::parse(text, reread));
  REQUIRE(ir::print(reread) == text);
}

void check_program(uint32_t seed, ProgramSize size) {
  constexpr std::string_view kVariations[] = {"", "-fvk-use-dx-layout", "-fvk-use-gl-layout -Zpr",
                                              "-fvk-use-scalar-layout", "-fspv-target-env=vulkan1.3 -Gis"};
  const RandomProgram program = generate_program(seed, size);
  INFO("seed " << seed << ":\n" << program.source);
  for (const std::string_view level : {"-O0", "-O3"}) {
    const std::string flags = format_text("-T cs_6_0 {} {}", kVariations[seed % std::size(kVariations)], level);
    INFO("with " << flags);
    const driver::Result result = compile_text(program.source, flags);
    INFO(driver::format_messages(result.messages));
    CHECK(result.succeeded);
    if (!result.succeeded) return;
    CHECK((compile_text(program.source, flags).module == result.module));
    CHECK(computes_expected_result(program, result.module));
  }
  if (seed % 4 == 0) compile_observed(program, require_round_trip);
}

// What a rule would do if it took subtraction for commutative while it moved constants to the right.
void plant_fault(ir::Module& module) {
  for (ir::Function& function : module.functions) {
    for (const ir::Instruction& instruction : function.body.instructions) {
      if (instruction.op != ir::Op::Subtract) continue;
      ir::Value* operands = &function.body.operand_pool[instruction.first_operand];
      if (operands[0].is_constant()) std::swap(operands[0], operands[1]);
    }
  }
}

TEST_CASE("random programs compute what their generator expects", "[random]") {
  uint32_t first = 0;
  uint32_t count = kUsualSeedCount;
  ProgramSize size = ProgramSize::Large;
  if (const char* range = std::getenv("HLSLC_RANDOM_SEEDS")) {
    char* rest = nullptr;
    first = static_cast<uint32_t>(std::strtoul(range, &rest, 10));
    count = *rest == ':' ? static_cast<uint32_t>(std::strtoul(rest + 1, &rest, 10)) : 1;
    if (std::string_view(rest) == ":small") size = ProgramSize::Small;
  }
  for (uint32_t i = 0; i < count; ++i) check_program(first + i, size);
}

TEST_CASE("random programs find a fault that is planted in the optimiser", "[random]") {
  bool found = false;
  for (uint32_t seed = 0; seed < kUsualSeedCount && !found; ++seed) {
    const RandomProgram program = generate_program(seed);
    found = !computes_expected_result(program, compile_observed(program, plant_fault));
    if (found) CHECK(computes_expected_result(program, compile_observed(program, [](ir::Module&) {})));
  }
  CHECK(found);
}

}  // namespace
}  // namespace hlslc::testing
