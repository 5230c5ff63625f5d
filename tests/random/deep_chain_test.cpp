// This runs in the interpreter, since lavapipe ignores conditions that are nested over 80 deep.

#include <array>
#include <cstring>

#include "tests/harness/catch.h"
#include "tests/harness/compile.h"
#include "tests/random/interpreter/interpreter.h"

namespace hlslc::testing {
namespace {

TEST_CASE("variables that a deep chain leaves in memory keep their values, and stay non-uniform", "[interpreter]") {
  std::string declarations;
  std::string arms;
  std::string sum;
  for (int i = 0; i < 300; ++i) {
    declarations += format_text("uint v{} = 0;\n", i);
    arms += format_text("if (choice == {}) v{} = 2; else\n", i, i);
    sum += format_text(" + v{} * {}", i, i);
  }
  const std::string source =
      "RWStructuredBuffer<uint> outputs[2];\n"
      "[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
      "const uint choice = 7 + 140 * id; uint target = 0;\n" +
      declarations + arms + "target = NonUniformResourceIndex(id - 2);\noutputs[target][id] = 1" + sum + ";\n}\n";
  const driver::Result result = compile_text(source, "-T cs_6_0 -Vd");
  require_success(result);
  CHECK(result.listing.find("%v299 = OpVariable") != std::string::npos);

  using Words = std::array<uint32_t, 4>;
  interpreter::Buffers buffers;
  buffers[0].resize(2, std::vector<uint8_t>(sizeof(Words)));
  interpreter::run_workgroup(result.module, buffers, 4, 0);
  const auto output = [&](size_t index) {
    Words words;
    std::memcpy(words.data(), buffers[0][index].data(), sizeof words);
    return words;
  };
  CHECK(output(0) == Words{15, 295, 575, 0});
  CHECK(output(1) == Words{0, 0, 0, 1});
}

}  // namespace
}  // namespace hlslc::testing
