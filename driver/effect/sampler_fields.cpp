// A sampler's states as the fields of VkSamplerCreateInfo.

#include "driver/effect/evaluate.h"
#include "driver/effect/field_value.h"
#include "driver/effect/vulkan_state.h"
#include "support/format.h"

namespace hlslc::driver {
namespace {

constexpr double kNoLodClamp = 1000;
constexpr double kFirstLevelOnly = 0.25;
constexpr uint32_t kMostAnisotropy = 16;

namespace d3d9 {
enum : uint32_t { NoFilter = 0, Linear = 2, Anisotropic = 3 };
}
namespace d3d10 {
enum : uint32_t { MipLinear = 1, MagLinear = 4, MinLinear = 0x10, Anisotropic = 0x40, Comparison = 0x80 };
}
namespace border {
enum : uint32_t { TransparentBlack = 0, OpaqueBlack = 2, OpaqueWhite = 4, Custom = 1000287003 };
}

constexpr std::pair<std::string_view, std::string_view> kPlainSamplerFields[] = {
    {"AddressU", "/addressModeU"},
    {"AddressV", "/addressModeV"},
    {"AddressW", "/addressModeW"},
    {"MipMapLodBias", "/mipLodBias"},
    {"MipLODBias", "/mipLodBias"},
    {"MaxMipLevel", "/minLod"},
    {"MinLOD", "/minLod"},
    {"MaxLOD", "/maxLod"},
    {"ComparisonFunc", "/compareOp"},
    {"SRGBTexture", "/srgb_view"},
};

Json has_bit(const Json& filter, uint32_t bit) {
  return apply_operation("ne", "bool", {apply_operation("and", "uint", {filter, bit}), 0});
}

// Direct3D 10's one state for all the filters.
void set_filter(Json& fields, const Json& filter) {
  fields["magFilter"] = has_bit(filter, d3d10::MagLinear);
  fields["minFilter"] = has_bit(filter, d3d10::MinLinear);
  fields["mipmapMode"] = has_bit(filter, d3d10::MipLinear);
  fields["anisotropyEnable"] = as_flag(has_bit(filter, d3d10::Anisotropic));
  fields["compareEnable"] = as_flag(has_bit(filter, d3d10::Comparison));
}

void set_direct3d9_filters(Json& fields, const States& states) {
  for (const auto& [name, field] :
       {std::pair("MagFilter", "magFilter"), {"MinFilter", "minFilter"}, {"MipFilter", "mipmapMode"}}) {
    const Json filter = written_value(states, name);
    if (filter.is_null()) continue;
    fields[field] = apply_operation("ge", "bool", {filter, d3d9::Linear});
    if (name == std::string_view("MipFilter")) continue;
    const Json earlier = fields.value("anisotropyEnable", Json(false));
    fields["anisotropyEnable"] =
        as_flag(choose(apply_operation("eq", "bool", {filter, d3d9::Anisotropic}), 1,
                       earlier.is_boolean() ? Json(earlier == true ? 1 : 0) : earlier, "bool"));
  }
}

// Without a mip filter Direct3D 9 reads the first level, whatever MaxMipLevel says. Vulkan needs minLod <= maxLod.
void set_levels(Json& fields, const Json& mip_filter) {
  if (!mip_filter.is_null()) {
    const Json has_levels = apply_operation("ne", "bool", {mip_filter, d3d9::NoFilter});
    set_field(fields, "/minLod", choose(has_levels, fields.value("minLod", Json()), 0, "float"));
    fields["maxLod"] = choose(has_levels, fields.value("maxLod", Json(kNoLodClamp)), kFirstLevelOnly, "float");
  }
  if (fields.contains("minLod") && fields.contains("maxLod"))
    fields["maxLod"] = apply_operation("max", "float", {fields["minLod"], fields["maxLod"]});
}

void set_border(Json& fields, const Json& colour) {
  if (colour == Json::array({0, 0, 0, 0})) {
    fields["borderColor"] = border::TransparentBlack;
  } else if (colour == Json::array({0, 0, 0, 1}) || colour == Json::array({1, 1, 1, 1})) {
    fields["borderColor"] = colour[0] == 0 ? border::OpaqueBlack : border::OpaqueWhite;
  } else if (!colour.is_null()) {
    fields["borderColor"] = border::Custom;
    fields["customBorderColor"] = colour;
  }
}

void set_written(Json& fields, const States& states, const Json& usual_mip_filter) {
  if (const State* filter = find_state(states, "Filter")) set_filter(fields, filter->arguments[0]);
  set_direct3d9_filters(fields, states);
  for (const auto& [name, path] : kPlainSamplerFields) set_field(fields, path, vulkan_value(states, name));
  if (const State* most = find_state(states, "MaxAnisotropy"))
    fields["maxAnisotropy"] = apply_operation("clamp", "uint", {most->arguments[0], 1, kMostAnisotropy});
  set_levels(fields, written_value(states, "MipFilter", usual_mip_filter));
  set_border(fields, vulkan_value(states, "BorderColor"));
}

// A sampler that is chosen or set at run time has no known states.
SamplerRegister register_with(ir::Module& module, std::optional<uint32_t> sampler) {
  const std::vector<ir::EffectObject>& objects = module.effect.objects;
  if (!sampler || *sampler >= objects.size() || !objects[*sampler].states) return {};
  States states = read_states(module, objects[*sampler].states, frontend::StateOwner::Sampler);
  const uint32_t mip_filter = find_state(states, "Filter") ? d3d9::Linear : d3d9::NoFilter;
  return {std::move(states), mip_filter};
}

}  // namespace

Json sampler_fields(const States& states, bool is_direct3d9) {
  for (const State& state : states) is_direct3d9 = is_direct3d9 || state.info->value == frontend::StateValue::Filter9;
  Json fields = Json::object();
  set_filter(fields, is_direct3d9 ? 0 : d3d10::MipLinear | d3d10::MagLinear | d3d10::MinLinear);
  fields["maxLod"] = kNoLodClamp;
  for (const char* axis : {"addressModeU", "addressModeV", "addressModeW"}) fields[axis] = is_direct3d9 ? 0 : 2;
  fields.update({{"mipLodBias", 0},
                 {"maxAnisotropy", is_direct3d9 ? 1 : kMostAnisotropy},
                 {"compareOp", 0},
                 {"minLod", 0},
                 {"borderColor", border::TransparentBlack}});
  set_written(fields, states, is_direct3d9 && !find_state(states, "Filter") ? d3d9::NoFilter : d3d9::Linear);
  return fields;
}

Json register_sampler_fields(ir::Module& module, const States& pass, SamplerRegisters& registers) {
  std::map<uint32_t, States> by_register;
  for (const State& state : pass) {
    if (state.info->index_count == frontend::kSamplerRegisters) by_register[state.index.value_or(0)].push_back(state);
  }
  Json samplers;
  for (const auto& [number, states] : by_register) {
    Json fields = Json::object();
    set_field(fields, "/sampler_object", written_value(states, "Sampler"));
    set_field(fields, "/texture_object", written_value(states, "Texture"));
    SamplerRegister& held = registers[number];
    if (find_state(states, "Sampler")) held = register_with(module, constant_state(states, "Sampler"));
    const auto fields_of = [&](const States& written) {
      Json found = Json::object();
      set_written(found, written, held.usual_mip_filter);
      return found;
    };
    // The sampler object already has the fields that the register's defaults give.
    if (states.size() > fields.size()) fields.update(changed_fields(fields_of, held.states, states, {{"minLod", 0}}));
    held.states = overridden(std::move(held.states), states);
    samplers[format_text("s{}", number)] = std::move(fields);
  }
  return samplers;
}

}  // namespace hlslc::driver
