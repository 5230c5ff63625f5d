#include "driver/effect/vulkan_state.h"

#include <algorithm>

#include "support/format.h"

namespace hlslc::driver {
namespace {

using frontend::StateOwner;
using frontend::StateValue;

constexpr uint32_t kAttachments = 8;
constexpr uint32_t kDirect3d9Attachments = 4;
constexpr double kNoLodClamp = 1000;
constexpr double kFirstLevelOnly = 0.25;

// VkBlendFactor, indexed by D3DBLEND minus 1. The two values that set both factors give the source factor here.
constexpr uint32_t kBlendFactors[] = {0, 1, 2, 3, 6, 7, 8, 9, 4, 5, 14, 6, 7, 10, 11, 15, 16, 17, 18};
constexpr uint32_t kBothSourceAlpha = 12;
constexpr uint32_t kBothInverseSourceAlpha = 13;

namespace vk {
enum : uint32_t { Zero = 0, One = 1, SourceAlpha = 6, InverseSourceAlpha = 7 };
enum : uint32_t { CounterClockwise = 0, Clockwise = 1 };
enum : uint32_t { TransparentBlack = 0, OpaqueBlack = 2, OpaqueWhite = 4, CustomBorder = 1000287003 };
}  // namespace vk

struct Field {
  std::string_view state;
  std::string_view path;
};

// These paths are relative to one colour attachment.
constexpr Field kAttachmentFields[] = {
    {"AlphaBlendEnable", "blendEnable"},
    {"BlendEnable", "blendEnable"},
    {"SrcBlend", "srcColorBlendFactor"},
    {"DestBlend", "dstColorBlendFactor"},
    {"BlendOp", "colorBlendOp"},
    {"SrcBlendAlpha", "srcAlphaBlendFactor"},
    {"DestBlendAlpha", "dstAlphaBlendFactor"},
    {"BlendOpAlpha", "alphaBlendOp"},
    {"RenderTargetWriteMask", "colorWriteMask"},
};

// Several states may set one field. The later row wins.
constexpr Field kPipelineFields[] = {
    {"AlphaToCoverageEnable", "/multisample/alphaToCoverageEnable"},
    {"MultiSampleMask", "/multisample/sampleMask"},
    {"ZEnable", "/depth_stencil/depthTestEnable"},
    {"DepthEnable", "/depth_stencil/depthTestEnable"},
    {"ZWriteEnable", "/depth_stencil/depthWriteEnable"},
    {"DepthWriteMask", "/depth_stencil/depthWriteEnable"},
    {"ZFunc", "/depth_stencil/depthCompareOp"},
    {"DepthFunc", "/depth_stencil/depthCompareOp"},
    {"StencilEnable", "/depth_stencil/stencilTestEnable"},
    {"FrontFaceStencilFail", "/depth_stencil/front/failOp"},
    {"FrontFaceStencilDepthFail", "/depth_stencil/front/depthFailOp"},
    {"FrontFaceStencilPass", "/depth_stencil/front/passOp"},
    {"FrontFaceStencilFunc", "/depth_stencil/front/compareOp"},
    {"BackFaceStencilFail", "/depth_stencil/back/failOp"},
    {"BackFaceStencilDepthFail", "/depth_stencil/back/depthFailOp"},
    {"BackFaceStencilPass", "/depth_stencil/back/passOp"},
    {"BackFaceStencilFunc", "/depth_stencil/back/compareOp"},
    {"CullMode", "/rasterization/cullMode"},
    {"FillMode", "/rasterization/polygonMode"},
    {"DepthBiasClamp", "/rasterization/depthBiasClamp"},
    {"SlopeScaleDepthBias", "/rasterization/depthBiasSlopeFactor"},
    {"SlopeScaledDepthBias", "/rasterization/depthBiasSlopeFactor"},
};

// These apply to both faces, except that Direct3D 9's two-sided mode gives the back face its own operations.
constexpr Field kStencilValues[] = {{"StencilRef", "reference"},
                                    {"StencilMask", "compareMask"},
                                    {"StencilReadMask", "compareMask"},
                                    {"StencilWriteMask", "writeMask"}};
constexpr Field kStencilOperations[] = {{"StencilFail", "failOp"},
                                        {"StencilZFail", "depthFailOp"},
                                        {"StencilPass", "passOp"},
                                        {"StencilFunc", "compareOp"}};

constexpr Field kSamplerFields[] = {
    {"AddressU", "/addressModeU"},
    {"AddressV", "/addressModeV"},
    {"AddressW", "/addressModeW"},
    {"MaxAnisotropy", "/maxAnisotropy"},
    {"MipMapLodBias", "/mipLodBias"},
    {"MipLODBias", "/mipLodBias"},
    {"MaxMipLevel", "/minLod"},
    {"MinLOD", "/minLod"},
    {"MaxLOD", "/maxLod"},
    {"ComparisonFunc", "/compareOp"},
    {"SRGBTexture", "/srgb_view"},
};

bool is_constant(const Json& value) {
  return value.is_number() || (value.is_array() && std::all_of(value.begin(), value.end(), is_constant));
}

// Null if the state depends on a parameter or its value is out of range.
Json vulkan_value(const State& state) {
  const Json& value = state.arguments[0];
  if (!is_constant(value)) return nullptr;
  const int64_t number = value.is_number_integer() ? value.get<int64_t>() : 0;
  const auto from_one = [&](int64_t count) { return number >= 1 && number <= count ? Json(number - 1) : Json(); };
  switch (state.info->value) {
    case StateValue::Bool:
    case StateValue::DepthBuffer:
    case StateValue::DepthWriteMask: return number != 0;
    case StateValue::Comparison:
    case StateValue::StencilOperation: return from_one(8);
    case StateValue::BlendOperation:
    case StateValue::Address: return from_one(5);
    case StateValue::Cull9:
    case StateValue::Cull10: return from_one(3);
    case StateValue::Fill: return from_one(3).is_null() ? Json() : Json(3 - number);
    case StateValue::BlendFactor9:
    case StateValue::BlendFactor10:
      return from_one(std::size(kBlendFactors)).is_null() ? Json() : Json(kBlendFactors[number - 1]);
    case StateValue::WriteMask: return number & 15;
    default: return value;
  }
}

Json value_of(const States& states, std::string_view name) {
  const State* state = find_state(states, name);
  return state ? vulkan_value(*state) : Json();
}

void set(Json& fields, std::string_view path, Json value) {
  if (!value.is_null()) fields[Json::json_pointer(std::string(path))] = std::move(value);
}

void set_all(Json& fields, const States& states, std::span<const Field> table) {
  for (const Field& field : table) set(fields, field.path, value_of(states, field.state));
}

// A number is Direct3D 9's 0xAARRGGBB.
Json colour(const Json& value) {
  if (!value.is_number()) return value;
  const auto channel = [&](uint32_t shift) { return (value.get<uint32_t>() >> shift & 0xFF) / 255.0; };
  return Json::array({channel(16), channel(8), channel(0), channel(24)});
}

void set_attachment(Json& fields, uint32_t attachment, std::string_view name, Json value) {
  if (value.is_null()) return;
  Json& attachments = fields["blend"]["attachments"];
  while (attachments.size() <= attachment) attachments.push_back(Json::object());
  attachments[attachment][std::string(name)] = std::move(value);
}

void set_shared_fields(Json& fields, const States& states) {
  set_all(fields, states, kPipelineFields);
  for (const Field& field : kStencilValues) {
    for (const std::string_view face : {"front", "back"}) {
      set(fields, format_text("/depth_stencil/{}/{}", face, field.path), value_of(states, field.state));
    }
  }
}

void enable_depth_bias(Json& fields) {
  if (!fields.contains("rasterization")) return;
  Json& rasterization = fields["rasterization"];
  for (const char* name : {"depthBiasConstantFactor", "depthBiasSlopeFactor", "depth_bias_in_depth_units"}) {
    if (!rasterization.contains(name)) continue;
    const bool is_biased = rasterization[name] != 0 || rasterization.value("depthBiasEnable", false);
    rasterization["depthBiasEnable"] = is_biased;
  }
}

Json blend_object(const States& states) {
  Json fields = {{"multisample", {{"alphaToCoverageEnable", false}}}};
  const Json defaults = {{"blendEnable", false},
                         {"srcColorBlendFactor", vk::One},
                         {"dstColorBlendFactor", vk::Zero},
                         {"colorBlendOp", 0},
                         {"srcAlphaBlendFactor", vk::One},
                         {"dstAlphaBlendFactor", vk::Zero},
                         {"alphaBlendOp", 0},
                         {"colorWriteMask", 15}};
  fields["blend"]["attachments"] = Json(size_t{kAttachments}, defaults);
  for (const State& state : states) {
    const auto* field = std::ranges::find(kAttachmentFields, state.info->name, &Field::state);
    for (uint32_t i = 0; i < kAttachments && field != std::end(kAttachmentFields); ++i) {
      if (state.index.value_or(i) == i) set_attachment(fields, i, field->path, vulkan_value(state));
    }
  }
  return fields;
}

Json depth_stencil_defaults() {
  const Json face = {{"failOp", 0},    {"passOp", 0},         {"depthFailOp", 0},
                     {"compareOp", 7}, {"compareMask", 0xFF}, {"writeMask", 0xFF}};
  return {{"depth_stencil",
           {{"depthTestEnable", true},
            {"depthWriteEnable", true},
            {"depthCompareOp", 1},
            {"stencilTestEnable", false},
            {"front", face},
            {"back", face}}}};
}

Json rasterizer_object(const States& states) {
  const Json bias = value_of(states, "DepthBias");
  const bool is_counter_clockwise = value_of(states, "FrontCounterClockwise") == true;
  return {{"rasterization",
           {{"depthClampEnable", value_of(states, "DepthClipEnable") == false},
            {"polygonMode", 0},
            {"cullMode", 2},
            {"frontFace", is_counter_clockwise ? vk::CounterClockwise : vk::Clockwise},
            {"depthBiasConstantFactor", bias.is_null() ? Json(0) : bias},
            {"depthBiasClamp", 0},
            {"depthBiasSlopeFactor", 0}}}};
}

void set_filters(Json& fields, const States& states, bool is_direct3d9) {
  constexpr uint32_t kLinear = 2;
  constexpr uint32_t kAnisotropic = 3;
  const uint32_t filter = constant_state(states, "Filter").value_or(is_direct3d9 ? 0 : 0x15);
  fields["magFilter"] = filter >> 2 & 1;
  fields["minFilter"] = filter >> 4 & 1;
  fields["mipmapMode"] = filter & 1;
  fields["anisotropyEnable"] = (filter & 0x40) != 0;
  fields["compareEnable"] = (filter & 0x80) != 0;
  for (const Field field :
       {Field{"MagFilter", "/magFilter"}, {"MinFilter", "/minFilter"}, {"MipFilter", "/mipmapMode"}}) {
    const std::optional<uint32_t> chosen = constant_state(states, field.state);
    if (chosen) set(fields, field.path, *chosen >= kLinear ? 1 : 0);
    if (chosen == kAnisotropic) fields["anisotropyEnable"] = true;
  }
  const uint32_t usual_mip_filter = is_direct3d9 && !find_state(states, "Filter") ? 0 : kLinear;
  fields["maxLod"] = constant_state(states, "MipFilter").value_or(usual_mip_filter) ? kNoLodClamp : kFirstLevelOnly;
}

Json sampler_object(const States& states, bool is_direct3d9) {
  for (const State& state : states) is_direct3d9 = is_direct3d9 || state.info->value == StateValue::Filter9;
  Json fields = Json::object();
  set_filters(fields, states, is_direct3d9);
  for (const char* axis : {"addressModeU", "addressModeV", "addressModeW"}) fields[axis] = is_direct3d9 ? 0 : 2;
  fields.update({{"mipLodBias", 0}, {"maxAnisotropy", is_direct3d9 ? 1 : 16}, {"compareOp", 0}, {"minLod", 0}});
  set_all(fields, states, kSamplerFields);
  const Json border = colour(value_of(states, "BorderColor"));
  if (border.is_null() || border == Json::array({0, 0, 0, 0})) {
    fields["borderColor"] = vk::TransparentBlack;
  } else if (border == Json::array({0, 0, 0, 1}) || border == Json::array({1, 1, 1, 1})) {
    fields["borderColor"] = border[0] == 0 ? vk::OpaqueBlack : vk::OpaqueWhite;
  } else {
    fields["borderColor"] = vk::CustomBorder;
    fields["customBorderColor"] = border;
  }
  return fields;
}

// Direct3D 9 has one blend state for all targets. Alpha uses the colour's factors unless SeparateAlphaBlendEnable is
// set.
void set_direct3d9_blending(Json& fields, const States& states) {
  const bool is_separate = value_of(states, "SeparateAlphaBlendEnable") == true;
  const std::optional<uint32_t> source = constant_state(states, "SrcBlend");
  for (uint32_t i = 0; i < kDirect3d9Attachments; ++i) {
    for (const Field& field : kAttachmentFields) {
      std::string_view name = field.state;
      if (!is_separate && name.ends_with("Alpha")) name.remove_suffix(5);
      Json value = value_of(states, name);
      if (name == "DestBlend" && source == kBothSourceAlpha) value = vk::InverseSourceAlpha;
      if (name == "DestBlend" && source == kBothInverseSourceAlpha) value = vk::SourceAlpha;
      set_attachment(fields, i, field.path, std::move(value));
    }
    set_attachment(fields, i, "colorWriteMask",
                   value_of(states, i ? format_text("ColorWriteEnable{}", i) : "ColorWriteEnable"));
  }
  set(fields, "/blend/blendConstants", colour(value_of(states, "BlendFactor")));
}

void set_direct3d9_stencil(Json& fields, const States& states) {
  const std::string_view back_prefix = value_of(states, "TwoSidedStencilMode") == true ? "CCW_" : "";
  for (const Field& field : kStencilOperations) {
    set(fields, format_text("/depth_stencil/front/{}", field.path), value_of(states, field.state));
    set(fields, format_text("/depth_stencil/back/{}", field.path),
        value_of(states, format_text("{}{}", back_prefix, field.state)));
  }
}

// NULL selects the default states. An object that the application sets at run time adds no fields.
void apply_object(Json& fields, const States& states, std::string_view call, StateOwner owner, const Json& objects) {
  const std::optional<uint32_t> object = constant_state(states, call);
  if (!object || *object >= objects.size()) return;
  fields.merge_patch(*object ? objects[*object].value("vulkan", Json::object()) : object_fields({}, owner, false));
}

void set_argument(Json& fields, const States& states, std::string_view call, size_t index, std::string_view path) {
  const State* state = find_state(states, call);
  if (state && index < state->arguments.size() && is_constant(state->arguments[index]))
    set(fields, path, state->arguments[index]);
}

}  // namespace

Json object_fields(const States& states, StateOwner owner, bool is_direct3d9) {
  if (owner == StateOwner::Sampler) return sampler_object(states, is_direct3d9);
  Json fields = owner == StateOwner::BlendState          ? blend_object(states)
                : owner == StateOwner::DepthStencilState ? depth_stencil_defaults()
                                                         : rasterizer_object(states);
  set_shared_fields(fields, states);
  enable_depth_bias(fields);
  return fields;
}

Json pass_fields(const States& states, const Json& objects) {
  Json fields = Json::object();
  apply_object(fields, states, "SetBlendState", StateOwner::BlendState, objects);
  apply_object(fields, states, "SetDepthStencilState", StateOwner::DepthStencilState, objects);
  apply_object(fields, states, "SetRasterizerState", StateOwner::RasterizerState, objects);
  set_argument(fields, states, "SetBlendState", 1, "/blend/blendConstants");
  set_argument(fields, states, "SetBlendState", 2, "/multisample/sampleMask");
  set_argument(fields, states, "SetDepthStencilState", 1, "/depth_stencil/front/reference");
  set_argument(fields, states, "SetDepthStencilState", 1, "/depth_stencil/back/reference");

  set_shared_fields(fields, states);
  set_direct3d9_blending(fields, states);
  set_direct3d9_stencil(fields, states);
  if (constant_state(states, "CullMode")) set(fields, "/rasterization/frontFace", vk::Clockwise);
  set(fields, "/rasterization/depth_bias_in_depth_units", value_of(states, "DepthBias"));
  enable_depth_bias(fields);
  return fields;
}

}  // namespace hlslc::driver
