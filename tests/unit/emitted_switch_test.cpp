#include <regex>

#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

TEST_CASE("a switch with no default goes to its merge block, though a case is empty too", "[spirv]") {
  const driver::Result result = compile_text(R"(
    float main(float x : X, int n : N) : SV_Target {
      switch (n) {
        case 0: break;
        case 1: x = sin(x); break;
      }
      return x;
    })");
  require_success(result);
  INFO(result.listing);
  CHECK(std::regex_search(result.listing, std::regex(R"(OpSelectionMerge (%\w+) None\s+OpSwitch %\w+ \1 0 )")));
}

}  // namespace
}  // namespace hlslc::testing
