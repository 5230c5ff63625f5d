// The default build's SPIRV-Tools can neither judge nor list a module with native descriptor heaps, so these read
// words.

#include <cstring>

#include "backend/spirv/reader.h"
#include "driver/command.h"
#include "driver/options/flag_parser.h"
#include "ir/spirv.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

class HeapModule {
 public:
  explicit HeapModule(std::string_view body) {
    const TemporaryFolder folder;
    std::vector<std::string> arguments = driver::split_arguments(
        "hlslc -T cs_6_6 -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap -Vd --verify-ir -Fo");
    arguments.push_back(folder.path("out"));
    arguments.push_back(folder.write("a.hlsl", format_text("[numthreads(1, 1, 1)] void main() {{ {} }}", body)));
    const driver::CommandOutcome outcome = driver::run_command(arguments);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    const std::string bytes = read_text(folder.path("out"));
    words_.resize(bytes.size() / 4);
    std::memcpy(words_.data(), bytes.data(), bytes.size());
  }

  using Operands = std::span<const uint32_t>;

  std::vector<Operands> all(uint32_t opcode) const {
    std::vector<Operands> found;
    for (const backend::SpirvInstruction instruction : backend::SpirvReader(words_)) {
      if (instruction.opcode == opcode) found.push_back(instruction.operands);
    }
    return found;
  }

  // The one instruction that has these numbers among its operands, from `first` on.
  Operands one(uint32_t opcode, size_t first, std::initializer_list<uint32_t> numbers) const {
    std::vector<Operands> found = all(opcode);
    std::erase_if(found, [&](Operands operands) {
      return operands.size() < first + numbers.size() || !std::equal(numbers.begin(), numbers.end(), &operands[first]);
    });
    REQUIRE(found.size() == 1);
    return found[0];
  }

  // The access that picks this slot: its type, its id, the array's type, the heap and the index.
  Operands slot(uint32_t index) const {
    return one(spv::OpUntypedAccessChainKHR, 4, {one(spv::OpConstant, 2, {index})[1]});
  }
  uint32_t heap(uint32_t built_in) const { return one(spv::OpDecorate, 1, {spv::DecorationBuiltIn, built_in})[0]; }
  uint32_t stride(Operands slot) const {
    return one(spv::OpDecorateId, 0, {slot[2], spv::DecorationArrayStrideIdEXT})[2];
  }

 private:
  std::vector<uint32_t> words_;
};

TEST_CASE("images and buffers of a native heap are a common stride apart, and samplers their own size", "[unit]") {
  const HeapModule module(R"(
    Texture2D<float> image = ResourceDescriptorHeap[11];
    SamplerState nearest = SamplerDescriptorHeap[12];
    RWStructuredBuffer<float> output = ResourceDescriptorHeap[13];
    output[0] = image.SampleLevel(nearest, 0.5, 0);)");
  CHECK(module.slot(11)[3] == module.heap(spv::BuiltInResourceHeapEXT));
  CHECK(module.slot(12)[3] == module.heap(spv::BuiltInSamplerHeapEXT));
  CHECK(module.slot(13)[3] == module.heap(spv::BuiltInResourceHeapEXT));
  for (const HeapModule::Operands decoration : module.all(spv::OpDecorate))
    CHECK(decoration[1] != spv::DecorationBinding);

  const auto size_of = [&](uint32_t type) { return module.one(spv::OpConstantSizeOfEXT, 2, {type})[1]; };
  CHECK(module.stride(module.slot(12)) == size_of(module.one(spv::OpTypeSampler, 0, {})[0]));
  const uint32_t image = size_of(module.one(spv::OpTypeImage, 0, {})[0]);
  const uint32_t buffer = size_of(module.one(spv::OpTypeBufferEXT, 0, {})[0]);
  const uint32_t is_image_larger = module.one(spv::OpSpecConstantOp, 2, {spv::OpUGreaterThan, image, buffer})[1];
  const uint32_t larger = module.one(spv::OpSpecConstantOp, 2, {spv::OpSelect, is_image_larger, image, buffer})[1];
  CHECK(module.stride(module.slot(11)) == larger);
  CHECK(module.stride(module.slot(13)) == larger);
}

TEST_CASE("a native heap's buffers and texels are reached through its own pointers", "[unit]") {
  const HeapModule module(R"(
    struct Frame { uint count; };
    ConstantBuffer<Frame> frame = ResourceDescriptorHeap[11];
    RWTexture2D<uint> image = ResourceDescriptorHeap[12];
    globallycoherent RWByteAddressBuffer raw = ResourceDescriptorHeap[13];
    InterlockedAdd(image[uint2(0, 0)], frame.count);
    raw.InterlockedAdd64(8, 1);)");
  const HeapModule::Operands frame = module.one(spv::OpBufferPointerEXT, 2, {module.slot(11)[1]});
  module.one(spv::OpTypePointer, 0, {frame[0], spv::StorageClassUniform});
  const uint32_t texel = module.one(spv::OpUntypedImageTexelPointerEXT, 3, {module.slot(12)[1]})[1];
  module.one(spv::OpAtomicIAdd, 2, {texel});
  const uint32_t wide = module.all(spv::OpBufferPointerEXT).back()[1];
  module.one(spv::OpDecorate, 0, {wide, spv::DecorationAliased});
  module.one(spv::OpDecorate, 0, {wide, spv::DecorationCoherent});
  module.one(spv::OpAtomicIAdd, 2, {module.one(spv::OpAccessChain, 2, {wide})[1]});
}

}  // namespace
}  // namespace hlslc::testing
