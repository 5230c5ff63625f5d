// The build changes how SPIRV-Tools' validator stores and finds things. It must still refuse what it refused.

#include <map>
#include <random>

#include "backend/spirv/reader.h"
#include "backend/validate.h"
#include "cmake/spirv-tools/containers.h"
#include "ir/spirv.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

constexpr std::string_view kBranchingShader = R"(
  cbuffer Constants { float4 tint; uint count; };
  Texture2D colours;
  float4 main(float2 uv : UV) : SV_Target {
    float4 sum = ddx_fine(uv.x);
    for (uint i = 0; i < count; ++i) {
      uint2 size;
      colours.GetDimensions(size.x, size.y);
      [branch] if (size.x > i) sum += colours[uint2(i, 0)];
      else sum *= tint;
    }
    return sum;
  })";

using InstructionWords = std::vector<uint32_t>;

// Changes each instruction with this opcode in turn, and requires the validator to refuse every result.
void check_each_change_is_refused(spv::Op opcode, void (*change)(InstructionWords&)) {
  const driver::Result result = compile_text(kBranchingShader);
  require_success(result);
  const std::vector<uint32_t>& module = result.module;
  REQUIRE(backend::is_valid({}, module));
  size_t changed_count = 0;
  for (const backend::SpirvInstruction instruction : backend::SpirvReader(module)) {
    if (instruction.opcode != opcode) continue;
    // The other capabilities imply this one.
    if (opcode == spv::OpCapability && instruction.operands[0] == spv::CapabilityShader) continue;
    const uint32_t* first = instruction.operands.data() - 1;
    const uint32_t* last = first + 1 + instruction.operands.size();
    InstructionWords words(first, last);
    change(words);
    std::vector<uint32_t> changed(module.data(), first);
    changed.insert(changed.end(), words.begin(), words.end());
    changed.insert(changed.end(), last, module.data() + module.size());
    INFO("opcode " << opcode << " at word " << first - module.data());
    CHECK_FALSE(backend::is_valid({}, changed));
    ++changed_count;
  }
  CHECK(changed_count > 0);
}

TEST_CASE("the validator refuses a module that lacks a capability, a decoration or a merge", "[unit]") {
  const spv::Op opcode = GENERATE(spv::OpCapability, spv::OpMemberDecorate, spv::OpSelectionMerge, spv::OpLoopMerge);
  check_each_change_is_refused(opcode, [](InstructionWords& words) { words.clear(); });
}

TEST_CASE("the validator refuses an id that is defined twice", "[unit]") {
  const spv::Op opcode = GENERATE(spv::OpConstant, spv::OpVariable, spv::OpPhi);
  check_each_change_is_refused(opcode, [](InstructionWords& words) {
    const InstructionWords copy = words;
    words.insert(words.end(), copy.begin(), copy.end());
  });
}

TEST_CASE("the validator refuses a value that does not dominate its use", "[unit]") {
  check_each_change_is_refused(spv::OpPhi, [](InstructionWords& words) { std::swap(words[3], words[5]); });
}

TEST_CASE("the validator's flat map agrees with std::map", "[unit]") {
  std::mt19937 random(1);
  spvtools::FlatMap<uint32_t, uint32_t> flat;
  std::map<uint32_t, uint32_t> expected;
  for (uint32_t step = 0; step < 5000; ++step) {
    const auto key = static_cast<uint32_t>(random() % 1000 << (step % 3 * 11));
    REQUIRE(flat.count(key) == expected.count(key));
    REQUIRE((flat.find(key) == flat.end()) == !expected.contains(key));
    REQUIRE(std::exchange(flat[key], step) == std::exchange(expected[key], step));
  }
}

TEST_CASE("numbered subtrees agree with climbing the tree", "[unit]") {
  struct Node {
    Node* parent = nullptr;
    spvtools::Subtree subtree;
  };
  std::mt19937 random(GENERATE(range(0u, 20u)));
  std::vector<Node> nodes(30);
  std::vector<std::pair<Node*, Node*>> edges;
  // The last two stay outside the forest.
  for (size_t i = 0; i + 2 < nodes.size(); ++i) {
    Node* parent = &nodes[random() % (i + 1)];
    edges.emplace_back(&nodes[i], parent);
    if (parent != &nodes[i]) nodes[i].parent = parent;
  }
  std::ranges::shuffle(edges, random);
  spvtools::number_subtrees(edges, &Node::subtree);
  for (const Node& above : nodes) {
    for (const Node& below : nodes) {
      const Node* ancestor = &below;
      while (ancestor && ancestor != &above) ancestor = ancestor->parent;
      REQUIRE((&above == &below || above.subtree.contains(below.subtree)) == (ancestor != nullptr));
    }
  }
}

}  // namespace
}  // namespace hlslc::testing
