#include <map>

#include "backend/spirv/reader.h"
#include "ir/spirv.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"
#include "tests/native/spirv_tool.h"

namespace hlslc::testing {
namespace {

using Access = std::vector<uint32_t>;

// Each memory instruction in order, as its opcode, its mask, and the values of its scopes and semantics.
std::vector<Access> accesses(const std::vector<uint32_t>& module) {
  std::map<uint32_t, uint32_t> constants;
  std::vector<Access> found;
  uint32_t image_type = 0;
  for (const auto [opcode, operands] : backend::SpirvReader(module)) {
    if (opcode == spv::OpConstant) constants[operands[1]] = operands[2];
    if (opcode == spv::OpTypeImage) image_type = operands[0];
    // The upgrade also marks the load of an image's handle, which nothing can write.
    if (opcode == spv::OpLoad && operands[0] == image_type) continue;
    const size_t mask = opcode == spv::OpStore                                 ? 2
                        : opcode == spv::OpLoad || opcode == spv::OpImageWrite ? 3
                        : opcode == spv::OpImageRead                           ? 4
                                                                               : 0;
    if (mask) {
      Access& access = found.emplace_back(Access{opcode});
      for (size_t i = mask; i < operands.size(); ++i)
        access.push_back(i == mask ? operands[i] : constants.at(operands[i]));
    } else if (opcode == spv::OpAtomicIAdd) {
      found.push_back({opcode, constants.at(operands[3]), constants.at(operands[4])});
    } else if (opcode == spv::OpControlBarrier || opcode == spv::OpMemoryBarrier) {
      Access& access = found.emplace_back(Access{opcode});
      for (const uint32_t id : operands) access.push_back(constants.at(id));
    }
  }
  return found;
}

TEST_CASE("the Vulkan memory model marks the accesses that SPIRV-Tools' upgrade does", "[unit]") {
  constexpr std::string_view kSource = R"(
    globallycoherent RWStructuredBuffer<float> shared_values;
    globallycoherent RWTexture2D<float> shared_image;
    globallycoherent RWStructuredBuffer<uint> counts;
    StructuredBuffer<uint> private_values;
    groupshared float tile[4];

    [numthreads(4, 1, 1)]
    void main(uint id : SV_GroupIndex) {
      tile[id] = modf(shared_image[uint2(id, 0)], shared_values[id]);
      GroupMemoryBarrierWithGroupSync();
      shared_image[uint2(id, 1)] = frexp(tile[3 - id], shared_values[id + 4]) + shared_values[8];
      DeviceMemoryBarrier();
      InterlockedAdd(counts[0], private_values[1]);
    })";
  const driver::Result glsl = compile_text(kSource, "-T cs_6_0 -fspv-target-env=vulkan1.2");
  const driver::Result vulkan =
      compile_text(kSource, "-T cs_6_0 -fspv-target-env=vulkan1.2 -fspv-use-vulkan-memory-model");
  require_success(glsl);
  require_success(vulkan);
  const std::vector<uint32_t> upgraded =
      run_spirv_tool("spirv-opt --target-env=vulkan1.2 --upgrade-memory-model", {glsl.module});
  CHECK(accesses(vulkan.module) == accesses(upgraded));
  CHECK(accesses(vulkan.module) != accesses(glsl.module));
}

}  // namespace
}  // namespace hlslc::testing
