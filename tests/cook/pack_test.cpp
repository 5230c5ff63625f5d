#include "hlslc/pack.h"

#include "tests/cook/fixture.h"

namespace hlslc::testing {
namespace {

std::string text_of(const hlslc_pack_code& code) { return {reinterpret_cast<const char*>(code.words), code.size}; }

struct PackedCook : Cook {
  void cook_pack() {
    counts("--pack");
    bytes = read("shaders.pack");
    REQUIRE(hlslc_pack_open(&pack, bytes.data(), bytes.size()) == HLSLC_PACK_OK);
  }

  hlslc_pack_status find(hlslc_pack_key key, std::vector<const char*> defines = {}) {
    key.defines = defines.data();
    key.define_count = defines.size();
    return hlslc_pack_find(&pack, &key, &shader);
  }

  bool is_inside(const void* start, size_t size) const {
    const char* first = static_cast<const char*>(start);
    return first >= bytes.data() && size <= static_cast<size_t>(bytes.data() + bytes.size() - first) &&
           first <= bytes.data() + bytes.size();
  }

  // Whether all that the reader gives for the row lies within the pack.
  bool row_stays_inside(size_t index) {
    if (hlslc_pack_at(&pack, index, &shader) != HLSLC_PACK_OK) return !shader.file && shader.module_count == 0;
    bool inside = true;
    for (const char* text :
         {shader.file, shader.entry, shader.suffix, shader.profile, shader.defines, shader.reflection, shader.effect}) {
      inside &= is_inside(text, 1) && is_inside(text, strlen(text) + 1);
    }
    for (size_t i = 0; i < shader.module_count; ++i) {
      hlslc_pack_code code;
      if (hlslc_pack_module(&pack, &shader, i, &code) == HLSLC_PACK_OK) inside &= is_inside(code.words, code.size);
    }
    return inside;
  }

  std::string bytes;
  hlslc_pack pack{};
  hlslc_pack_shader shader{};
};

TEST_CASE_METHOD(PackedCook, "a pack has every permutation, whatever the order of its defines", "[cook]") {
  cook_pack();
  CHECK(pack.count == 12);
  CHECK(hlslc_pack_verify(&pack) == HLSLC_PACK_OK);
  for (const nlohmann::json& listed : shaders()) {
    const std::vector<std::string> defines = listed["defines"];
    REQUIRE(find({"src/a.hlsl"}, {defines[2].c_str(), defines[0].c_str(), defines[1].c_str()}) == HLSLC_PACK_OK);
    CHECK(text_of(shader.code) == read(listed["module"]));
    CHECK(shader.reflection == read(listed["reflection"]));
    CHECK(std::string(shader.effect).empty());
  }
  CHECK(find({"src/a.hlsl"}, {"A=0", "VALUE_B=1"}) == HLSLC_PACK_NOT_FOUND);
  CHECK(find({"src/a.hlsl"}, {"A=2", "VALUE_B=1", "UNUSED=x"}) == HLSLC_PACK_NOT_FOUND);
  CHECK(find({"src/a.hlsl", "other"}, {"A=0", "VALUE_B=1", "UNUSED=x"}) == HLSLC_PACK_NOT_FOUND);
  CHECK(hlslc_pack_at(&pack, 12, &shader) == HLSLC_PACK_NOT_FOUND);
}

TEST_CASE_METHOD(PackedCook, "a pack tells profiles and suffixes apart, and holds effects", "[cook]") {
  write("b.hlsl", "void main() {}");
  write("e.fx", kCookedEffect);
  write("cfg", "b.hlsl -T {vs,ps}\nb.hlsl -T ps -s _debug --compilerOptionsSPIRV -Zi\ne.fx -T fx_2_0 -D LEVEL=1");
  cook_pack();
  const hlslc_pack_key keys[] = {
      {"b.hlsl"}, {.file = "b.hlsl", .profile = "ps_6_5"}, {.file = "b.hlsl", .suffix = "_debug"}};
  for (size_t i = 0; i < std::size(keys); ++i) {
    REQUIRE(find(keys[i]) == HLSLC_PACK_OK);
    CHECK(text_of(shader.code) == read(shaders().at(i)["module"]));
  }
  REQUIRE(find({"e.fx"}, {"LEVEL=1"}) == HLSLC_PACK_OK);
  CHECK(shader.effect == read(shaders().at(3)["effect"]));
  hlslc_pack_code code;
  REQUIRE(hlslc_pack_module(&pack, &shader, 1, &code) == HLSLC_PACK_OK);
  CHECK(text_of(code) == read(shaders().at(3)["modules"][1]));
  CHECK(hlslc_pack_module(&pack, &shader, 2, &code) == HLSLC_PACK_NOT_FOUND);

  write("cfg", "b.hlsl -T ps\nb.hlsl -T ps --compilerOptionsSPIRV -Zi");
  CHECK(error("--pack").ends_with("tell them apart with -s"));
  CHECK(read("shaders.pack") == bytes);
}

TEST_CASE_METHOD(PackedCook, "the reader stays inside a damaged pack, and can tell", "[cook]") {
  write("cfg", "src/a.hlsl -T ps -D A={0,1} -D VALUE_B=1");
  cook_pack();
  size_t escapes = 0;
  size_t unnoticed = 0;
  for (char& byte : bytes) {
    for (const int change : {0x01, 0x40, 0xFF}) {
      byte = static_cast<char>(byte ^ change);
      hlslc_pack_open(&pack, bytes.data(), bytes.size());
      unnoticed += hlslc_pack_verify(&pack) == HLSLC_PACK_OK;
      find({"src/a.hlsl"}, {"A=1", "VALUE_B=1"});
      for (size_t i = 0; i < pack.count; ++i) escapes += !row_stays_inside(i);
      byte = static_cast<char>(byte ^ change);
    }
  }
  CHECK(escapes == 0);
  CHECK(unnoticed == 0);
  CHECK(hlslc_pack_open(&pack, bytes.data(), bytes.size() - 1) == HLSLC_PACK_DAMAGED);
  CHECK(hlslc_pack_open(&pack, nullptr, 0) == HLSLC_PACK_DAMAGED);
  const std::string shifted = ' ' + bytes;
  CHECK(hlslc_pack_open(&pack, shifted.data() + 1, bytes.size()) == HLSLC_PACK_MISALIGNED);
  bytes[8] = 2;
  CHECK(hlslc_pack_open(&pack, bytes.data(), bytes.size()) == HLSLC_PACK_OTHER_VERSION);
}

}  // namespace
}  // namespace hlslc::testing
