// Files that a released hlslc wrote still open, and today's have all that they had.

#include "hlslc/pack.h"
#include "tests/cook/fixture.h"

namespace hlslc::testing {
namespace {

std::string released(const std::string& name) {
  return read_text(source_path("tests/formats/version_1/cooked/" + name));
}

TEST_CASE("a released pack of version 1 opens", "[formats]") {
  const std::string bytes = released("shaders.pack");
  const nlohmann::json listed = nlohmann::json::parse(released("manifest.json"))["shaders"];
  hlslc_pack pack;
  REQUIRE(hlslc_pack_open(&pack, bytes.data(), bytes.size()) == HLSLC_PACK_OK);
  CHECK(hlslc_pack_verify(&pack) == HLSLC_PACK_OK);

  const char* defines[] = {"LEVEL=1"};
  hlslc_pack_key key{.file = "tint.hlsl", .defines = defines, .define_count = 1};
  hlslc_pack_shader shader;
  REQUIRE(hlslc_pack_find(&pack, &key, &shader) == HLSLC_PACK_OK);
  CHECK(std::string(reinterpret_cast<const char*>(shader.code.words), shader.code.size) ==
        released(listed[1]["module"]));
  CHECK(shader.reflection == released(listed[1]["reflection"]));
  key = {.file = "veil.fx"};
  REQUIRE(hlslc_pack_find(&pack, &key, &shader) == HLSLC_PACK_OK);
  CHECK(shader.effect == released(listed[2]["effect"]));
  CHECK(shader.module_count == 3);
}

// Files are named by their content or their path, which may differ.
void check_keeps_values(const std::string& earlier, const std::string& today) {
  const nlohmann::json old_values = nlohmann::json::parse(earlier).flatten();
  const nlohmann::json document = nlohmann::json::parse(today);
  for (const auto& [path, value] : old_values.items()) {
    CAPTURE(path);
    const nlohmann::json::json_pointer pointer(path);
    REQUIRE(document.contains(pointer));
    const std::string text = value.is_string() ? value.get<std::string>() : "";
    if (!value.is_null() && !path.ends_with("/file") && !text.starts_with("modules/"))
      CHECK(document[pointer] == value);
  }
}

TEST_CASE("manifests and reflection keep every key and value of version 1", "[formats]") {
  const TemporaryFolder folder;
  const std::vector<std::string> arguments{source_path("tests/formats/version_1/shaders.cfg"), "-o", folder.path()};
  REQUIRE(cook::run_cook(arguments).status == 0);
  const std::string manifest = read_text(folder.path("manifest.json"));
  check_keeps_values(released("manifest.json"), manifest);
  const nlohmann::json earlier = nlohmann::json::parse(released("manifest.json"))["shaders"];
  const nlohmann::json today = nlohmann::json::parse(manifest)["shaders"];
  for (const auto& [index, key] : {std::pair(0, "reflection"), {2, "reflection"}, {2, "effect"}})
    check_keeps_values(released(earlier[index][key]), read_text(folder.path(today[index][key].get<std::string>())));
}

}  // namespace
}  // namespace hlslc::testing
