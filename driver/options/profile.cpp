#include "driver/options/flag_parser.h"
#include "support/text.h"

namespace hlslc::driver {
namespace {

struct ProfileFamily {
  std::string_view prefix;
  Stage stage;
  std::string_view old_models;  // those before 6.0
  uint8_t first_minor;          // of model 6
};

constexpr uint8_t kLastMinor = 10;
constexpr uint8_t kOfflineLibraryMinor = 15;

constexpr ProfileFamily kFamilies[] = {
    {"vs_", Stage::Vertex, "1_1 2_0 2_a 2_sw 3_0 3_sw 4_0 4_0_level_9_0 4_0_level_9_1 4_0_level_9_3 4_1 5_0 5_1", 0},
    {"ps_", Stage::Pixel,
     "1_1 1_2 1_3 1_4 2_0 2_a 2_b 2_sw 3_0 3_sw 4_0 4_0_level_9_0 4_0_level_9_1 4_0_level_9_3 4_1 5_0 5_1", 0},
    {"gs_", Stage::Geometry, "4_0 4_1 5_0 5_1", 0},
    {"cs_", Stage::Compute, "4_0 4_1 5_0 5_1", 0},
    {"hs_", Stage::Hull, "5_0 5_1", 0},
    {"ds_", Stage::Domain, "5_0 5_1", 0},
    {"ms_", Stage::Mesh, "", 5},
    {"as_", Stage::Amplification, "", 5},
    {"lib_", Stage::Library, "", 1},
    {"fx_", Stage::Effect, "2_0 4_0 4_1 5_0", kLastMinor + 1},
};

}  // namespace

std::optional<Profile> parse_profile(std::string_view text) {
  for (const ProfileFamily& family : kFamilies) {
    if (!text.starts_with(family.prefix)) continue;
    const std::string_view model = text.substr(family.prefix.size());
    if (model == "6_x" && family.stage == Stage::Library) return Profile{family.stage, 6, kOfflineLibraryMinor};
    if (model.starts_with("6_")) {
      const std::optional<uint32_t> minor = parse_decimal(model.substr(2));
      if (!minor || *minor < family.first_minor || *minor > kLastMinor) return std::nullopt;
      return Profile{family.stage, 6, static_cast<uint8_t>(*minor)};
    }
    for (std::string_view models = family.old_models; !models.empty();) {
      if (take_until(models, ' ') != model) continue;
      const auto digit = [&](size_t i) { return static_cast<uint8_t>(is_ascii_digit(model[i]) ? model[i] - '0' : 0); };
      return Profile{family.stage, digit(0), digit(2)};
    }
  }
  return std::nullopt;
}

}  // namespace hlslc::driver
