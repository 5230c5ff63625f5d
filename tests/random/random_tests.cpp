// Compiles random programs, runs them, and compares what they compute with what their generator expects.
// docs/testing.md says how to try other seeds than the usual few.

#include <cstdlib>

#include "backend/backend.h"
#include "backend/spirv/reader.h"
#include "driver/options/flag_parser.h"
#include "frontend/analysis.h"
#include "frontend/preprocess/preprocess.h"
#include "ir/optimise.h"
#include "ir/parse.h"
#include "ir/print.h"
#include "ir/spirv.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"
#include "tests/harness/vulkan/job.h"
#include "tests/random/interpreter/interpreter.h"
#include "tests/random/random_program.h"

#ifndef HLSLC_NO_NATIVE_TESTS
#include "tests/harness/vulkan/device.h"
#endif

namespace hlslc::testing {
namespace {

using Module = std::vector<uint32_t>;

constexpr uint32_t kUsualSmallCount = 100;

struct Seeds {
  uint32_t first;
  uint32_t count;
  ProgramSize size;
};

// The usual ones, unless HLSLC_RANDOM_SEEDS is FIRST:COUNT or FIRST:COUNT:small.
std::vector<Seeds> choose_seeds(const std::vector<Seeds>& usual) {
  const char* range = std::getenv("HLSLC_RANDOM_SEEDS");
  if (!range) return usual;
  char* rest = nullptr;
  const auto first = static_cast<uint32_t>(std::strtoul(range, &rest, 10));
  const auto count = *rest == ':' ? static_cast<uint32_t>(std::strtoul(rest + 1, &rest, 10)) : 1;
  return {{first, count, std::string_view(rest) == ":small" ? ProgramSize::Small : ProgramSize::Large}};
}

Options options_of(const RandomProgram& program, std::string_view level) {
  return driver::parse_command_line(driver::split_arguments(format_text("{} {} main.hlsl", program.flags, level)))
      .options;
}

// Empty, after a failed check, if the compiler refuses.
Module compile_program(const RandomProgram& program, std::string_view level) {
  MemoryFileSystem no_files;
  const driver::Result result = driver::compile(options_of(program, level), {.verify_ir = true}, "main.hlsl",
                                                std::make_shared<SourceFile>(program.source), no_files);
  if (!result.succeeded) FAIL_CHECK(driver::format_messages(result.messages));
  return result.module;
}

// Shows the module to `visit` after each pass of the optimiser.
Module compile_observed(const RandomProgram& program, const std::function<void(ir::Module&)>& visit) {
  const Options options = options_of(program, "-O3");
  Compilation compilation(options);
  MemoryFileSystem files;
  files.files["main.hlsl"] = program.source;
  frontend::Includes includes(compilation, files);
  frontend::IncludedFile& main_file = includes.add_main_file("main.hlsl", files.open("main.hlsl"));
  ir::Module module(compilation);
  frontend::analyse(frontend::preprocess(compilation, includes, main_file).tokens, module).lower();
  REQUIRE(compilation.diagnostics.error_count() == 0);
  backend::Backend backend(module);
  backend.build_interface();
  ir::optimise(module, [&](std::string_view) { visit(module); });
  return backend.emit();
}

// This and the next two return what is wrong, or nothing.
std::string compare(const RandomBuffer& buffer, const Bytes& actual) {
  for (size_t i = 0; i < buffer.expected.size(); ++i) {
    if ((actual.at(i) ^ buffer.expected[i]) & ~buffer.open_bits[i]) {
      return format_text("byte {} of {} is {}, not {}. ", i, buffer.name, actual[i], buffer.expected[i]);
    }
  }
  return "";
}

std::string interpret(const RandomProgram& program, const Module& module, uint32_t wave_size, uint32_t schedule) {
  interpreter::Buffers buffers;
  for (const RandomBuffer& buffer : program.buffers) buffers[buffer.binding].push_back(buffer.initial);
  try {
    interpreter::run_workgroup(module, buffers, wave_size, schedule);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  std::string faults;
  auto buffer = program.buffers.begin();
  for (const auto& [binding, array] : buffers) {
    for (const Bytes& bytes : array) faults += compare(*buffer++, bytes);
  }
  return faults;
}

using ModuleCheck = std::function<void(const Module&, std::string_view level)>;

void check_program(const RandomProgram& program, uint32_t seed, uint32_t wave_size, const ModuleCheck& also = {}) {
  INFO("seed " << seed << ":\n// flags: " << program.flags << '\n' << program.source);
  for (const std::string_view level : {"-O0", "-O3"}) {
    INFO("with " << level);
    const Module module = compile_program(program, level);
    if (module.empty()) return;
    CHECK(interpret(program, module, wave_size, seed * 2 + (level == "-O3")) == "");
    if (also) also(module, level);
  }
}

// Whether one of the usual programs is right as it is compiled, and wrong once `spoil` has had its way.
bool finds_fault(const std::function<Module(const RandomProgram&)>& spoil) {
  for (uint32_t seed = 0; seed < kUsualSmallCount; ++seed) {
    const RandomProgram program = generate_program(seed, ProgramSize::Small, 4);
    if (interpret(program, spoil(program), 4, seed).empty()) continue;
    return interpret(program, compile_program(program, "-O3"), 4, seed).empty();
  }
  return false;
}

// `change` gets each instruction with that opcode, from its first operand.
bool finds_changed_instruction(spv::Op opcode, const std::function<void(uint32_t*)>& change) {
  return finds_fault([&](const RandomProgram& program) {
    Module module = compile_observed(program, [](ir::Module&) {});
    for (const backend::SpirvInstruction instruction : backend::SpirvReader(module)) {
      if (instruction.opcode == opcode)
        change(&module[static_cast<size_t>(instruction.operands.data() - module.data())]);
    }
    return module;
  });
}

// What a rule would do if it took subtraction for commutative while it moved constants to the right.
void swap_subtractions(ir::Module& module) {
  for (ir::Function& function : module.functions) {
    for (const ir::Instruction& instruction : function.body.instructions) {
      if (instruction.op != ir::Op::Subtract) continue;
      ir::Value* operands = &function.body.operand_pool[instruction.first_operand];
      if (operands[0].is_constant()) std::swap(operands[0], operands[1]);
    }
  }
}

TEST_CASE("random programs find faults that are planted", "[random][planted]") {
  SECTION("in the optimiser") {
    CHECK(finds_fault([](const RandomProgram& program) { return compile_observed(program, swap_subtractions); }));
  }
  SECTION("a barrier that orders no memory") {
    CHECK(finds_changed_instruction(spv::OpControlBarrier, [](uint32_t* operands) { operands[2] = operands[0]; }));
  }
  SECTION("a lost NonUniform") {
    CHECK(finds_changed_instruction(spv::OpDecorate, [](uint32_t* operands) {
      if (operands[1] == spv::DecorationNonUniform) operands[1] = spv::DecorationRelaxedPrecision;
    }));
  }
  SECTION("a matrix in the other order") {
    CHECK(finds_changed_instruction(spv::OpMemberDecorate, [](uint32_t* operands) {
      if (operands[2] == spv::DecorationRowMajor) operands[2] = spv::DecorationColMajor;
    }));
  }
  SECTION("a scan that becomes a reduction") {
    CHECK(finds_changed_instruction(spv::OpGroupNonUniformIAdd,
                                    [](uint32_t* operands) { operands[3] = spv::GroupOperationReduce; }));
  }
}

TEST_CASE("random programs compute what their generator expects in the interpreter", "[random][interpreter]") {
  for (const Seeds& seeds : choose_seeds({{0, kUsualSmallCount, ProgramSize::Small}, {0, 6, ProgramSize::Large}})) {
    for (uint32_t i = 0; i < seeds.count; ++i) {
      const uint32_t seed = seeds.first + i;
      const uint32_t wave_size = 4U << seed % 2;
      check_program(generate_program(seed, seeds.size, wave_size), seed, wave_size);
    }
  }
}

#ifndef HLSLC_NO_NATIVE_TESTS
std::string run_on_driver(const RandomProgram& program, const Module& module) {
  Job job;
  job.shaders.push_back({Stage::Compute, module});
  for (const RandomBuffer& buffer : program.buffers) job.resources[buffer.name].bytes = buffer.initial;
  run_job(job);
  std::string faults;
  for (const RandomBuffer& buffer : program.buffers) faults += compare(buffer, job.resources[buffer.name].bytes);
  return faults;
}

uint32_t driver_wave_size() {
  VkPhysicalDeviceSubgroupProperties subgroup{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroup};
  vkGetPhysicalDeviceProperties2(Device::shared().physical, &properties);
  return subgroup.subgroupSize;
}

void require_round_trip(ir::Module& module) {
  const std::string text = ir::print(module);
  ir::Module reread(module.compilation);
  REQUIRE(ir::parse(text, reread));
  REQUIRE(ir::print(reread) == text);
}

TEST_CASE("random programs compute what their generator expects on the driver", "[random][driver]") {
  for (const Seeds& seeds : choose_seeds({{0, 12, ProgramSize::Small}, {0, 1, ProgramSize::Large}})) {
    for (uint32_t i = 0; i < seeds.count; ++i) {
      const RandomProgram program = generate_program(seeds.first + i, seeds.size, driver_wave_size());
      check_program(program, seeds.first + i, driver_wave_size(), [&](const Module& module, std::string_view level) {
        CHECK(run_on_driver(program, module) == "");
        CHECK((compile_program(program, level) == module));
        if (level == "-O3") compile_observed(program, require_round_trip);
      });
    }
  }
}
#endif

}  // namespace
}  // namespace hlslc::testing
