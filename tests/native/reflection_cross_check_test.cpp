#include <cstdlib>
#include <nlohmann/json.hpp>

#include "driver/output_text.h"
#include "support/format.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

using Json = nlohmann::ordered_json;

void compare_members(const Json& ours, const Json& our_struct, const Json& theirs, const Json& their_struct) {
  REQUIRE(our_struct["members"].size() == their_struct["members"].size());
  for (size_t i = 0; i < our_struct["members"].size(); ++i) {
    const Json& member = our_struct["members"][i];
    const Json& other = their_struct["members"][i];
    const Json& type = member["type"];
    CHECK(member["name"] == other["name"]);
    CHECK(member["offset"] == other["offset"]);
    CHECK(type.value("matrix_stride", 0) == other.value("matrix_stride", 0));
    CHECK(type.value(Json::json_pointer("/array/0/stride"), 0) == other.value("array_stride", 0));
    if (type.contains("row_major")) CHECK(type["row_major"] != other.value("row_major", false));
    if (!type.contains("struct")) continue;
    compare_members(ours, ours["structs"][type["struct"].get<size_t>()], theirs,
                    theirs["types"][other["type"].get<std::string>()]);
  }
}

TEST_CASE("reflection agrees with SPIRV-Cross", "[unit]") {
  const TemporaryFolder folder;
  const std::string layout = GENERATE("", "-fvk-use-gl-layout", "-fvk-use-dx-layout", "-fvk-use-scalar-layout");
  const driver::Result result = compile_text(R"(
    struct Light { float range; float3 direction; bool is_on; float3x2 warp; };
    cbuffer Frame : register(b2, space1) { float weights[3]; float2 jitter; row_major float2x3 basis; Light sun[2]; };
    Texture2D albedo : register(t3);
    float4 main() : SV_Target { return albedo.Load(0) * jitter.x; })",
                                             "-T ps_6_0 --reflect unused.json " + layout);
  require_success(result);
  const std::string module = folder.write("shader.spv", driver::bytes_of(result.module));
  REQUIRE(std::system(
              format_text("spirv-cross '{}' --reflect --output '{}'", module, folder.path("cross.json")).c_str()) == 0);
  const Json ours = Json::parse(result.reflection);
  const Json theirs = Json::parse(read_text(folder.path("cross.json")));
  for (const char* key : {"set", "binding"}) {
    CHECK(ours["descriptors"][0][key] == theirs["ubos"][0][key]);
    CHECK(ours["descriptors"][1][key] == theirs["separate_images"][0][key]);
  }
  compare_members(ours, ours["structs"][ours["descriptors"][0]["element"]["struct"].get<size_t>()], theirs,
                  theirs["types"][theirs["ubos"][0]["type"].get<std::string>()]);
}

}  // namespace
}  // namespace hlslc::testing
