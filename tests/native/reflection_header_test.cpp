#include <cstdlib>

#include "driver/command.h"
#include "support/format.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

TEST_CASE("one C++ file includes many reflection headers of one shader", "[unit]") {
  const TemporaryFolder folder;
  const std::string source = R"(
    cbuffer Frame { float weights[COUNT]; };
    float4 place() : SV_Position { return weights[0]; }
    float4 shade() : SV_Target { return weights[1]; })";
  const auto reflect = [&](const std::string& file, const std::string& entry, int count, const std::string& header) {
    const std::vector<std::string> arguments{"hlslc",
                                             "-T",
                                             entry == "place" ? "vs_6_0" : "ps_6_0",
                                             "-E",
                                             entry,
                                             format_text("-DCOUNT={}", count),
                                             folder.write(file, source),
                                             "-Fo",
                                             folder.path("unused.spv"),
                                             "--reflect-header",
                                             folder.path(header)};
    REQUIRE(driver::run_command(arguments).status == 0);
  };
  reflect("lit.hlsl", "place", 2, "vertex.h");
  reflect("lit.hlsl", "shade", 2, "pixel.h");
  reflect("lit.hlsl", "shade", 3, "Frame");
  reflect("water/lit.hlsl", "shade", 4, "water/vertex.h");
  reflect("sky/lit.hlsl", "shade", 2, "sky/pixel.h");
  reflect("alone.hlsl", "shade", 5, "alone.h");
  const std::string program = folder.write("all.cpp", R"(
    #include "vertex.h"
    #include "pixel.h"
    #include "Frame"
    #include "water/vertex.h"
    #include "sky/pixel.h"
    #include "alone.h"
    #include "alone.h"
    static_assert(sizeof(lit::pixel_h::Frame::weights) == 20);
    static_assert(sizeof(alone::Frame::weights) == 68 && alone::Frame_descriptor::binding == 0);)");
  CHECK(std::system(
            format_text("{} -std=c++17 -Wall -Werror -fsyntax-only '{}'", HLSLC_CXX_COMMAND, program).c_str()) == 0);
}

TEST_CASE("a reflection header's namespace is valid whatever its source's name", "[unit]") {
  const TemporaryFolder folder;
  std::string includes;
  for (const std::string name : {"main", "time", "gamma", "int", "default"}) {
    const std::string source =
        folder.write(name + ".hlsl", "cbuffer Frame { float x; }; float main() : SV_Target { return x; }");
    for (const std::string& header : {name + "_a.h", name + "_b.h"}) {
      const std::vector<std::string> arguments{
          "hlslc", "-T", "ps_6_0", source, "-Fo", folder.path("unused.spv"), "--reflect-header", folder.path(header)};
      REQUIRE(driver::run_command(arguments).status == 0);
      includes += format_text("#include \"{}\"\n", header);
    }
  }
  const auto compiles = [&](const std::string& before, const std::string& after) {
    const std::string program = folder.write("use.cpp", before + includes + after);
    return std::system(
               format_text("{} -std=c++17 -Wall -Werror -fsyntax-only '{}'", HLSLC_CXX_COMMAND, program).c_str()) == 0;
  };
  CHECK(compiles("#include <ctime>\n", R"(
    #include <cmath>
    static_assert(sizeof(main::main_a_h::Frame::x) + sizeof(time::time_b_h::Frame::x) == 8);
    static_assert(sizeof(int_::int_a_h::Frame::x) + sizeof(default_::default_a_h::Frame::x) == 8);
    using namespace gamma;
    int main() { return std::time(nullptr) > gamma_a_h::Frame_descriptor::set; })"));
  CHECK(compiles("#define HLSLC_NO_SHORT_NAMESPACES\n#include <ctime>\n",
                 "int main() { return time(nullptr) > time_::time_a_h::Frame_descriptor::set; }"));
}

}  // namespace
}  // namespace hlslc::testing
