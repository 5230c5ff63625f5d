#include "driver/effect/vulkan_state.h"

#include <algorithm>

#include "driver/effect/evaluate.h"
#include "driver/effect/field_value.h"
#include "support/format.h"

namespace hlslc::driver {
namespace {

using frontend::StateOwner;

constexpr uint32_t kAttachments = 8;
constexpr uint32_t kDirect3d9Attachments = 4;

// The values of SrcBlend that set DestBlend too.
constexpr uint32_t kBothSourceAlpha = 12;
constexpr uint32_t kBothInverseSourceAlpha = 13;

namespace vk {
enum : uint32_t { Zero = 0, One = 1, SourceAlpha = 6, InverseSourceAlpha = 7 };
enum : uint32_t { CounterClockwise = 0, Clockwise = 1 };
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
    {"AB_SampleMask", "/multisample/sampleMask"},
    {"BlendFactor", "/blend/blendConstants"},
    {"AB_BlendFactor", "/blend/blendConstants"},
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
                                    {"DS_StencilRef", "reference"},
                                    {"StencilMask", "compareMask"},
                                    {"StencilReadMask", "compareMask"},
                                    {"StencilWriteMask", "writeMask"}};
constexpr Field kStencilOperations[] = {{"StencilFail", "failOp"},
                                        {"StencilZFail", "depthFailOp"},
                                        {"StencilPass", "passOp"},
                                        {"StencilFunc", "compareOp"}};

void set_attachment(Json& fields, uint32_t attachment, std::string_view name, Json value) {
  if (value.is_null()) return;
  Json& attachments = fields["blend"]["attachments"];
  while (attachments.size() <= attachment) attachments.push_back(Json::object());
  attachments[attachment][std::string(name)] = std::move(value);
}

void set_shared_fields(Json& fields, const States& states) {
  for (const Field& field : kPipelineFields) set_field(fields, field.path, vulkan_value(states, field.state));
  for (const Field& field : kStencilValues) {
    for (const std::string_view face : {"front", "back"}) {
      set_field(fields, format_text("/depth_stencil/{}/{}", face, field.path), vulkan_value(states, field.state));
    }
  }
}

// A bias that depends on a parameter may be other than zero, so it enables the bias too.
void enable_depth_bias(Json& fields) {
  if (!fields.contains("rasterization")) return;
  Json& rasterization = fields["rasterization"];
  for (const char* name : {"depthBiasConstantFactor", "depthBiasSlopeFactor", "depth_bias_in_depth_units"}) {
    if (!rasterization.contains(name)) continue;
    const bool is_biased = rasterization[name] != 0 || rasterization.value("depthBiasEnable", false);
    rasterization["depthBiasEnable"] = is_biased;
  }
}

Json attachment_defaults() {
  return {{"blendEnable", false},
          {"srcColorBlendFactor", vk::One},
          {"dstColorBlendFactor", vk::Zero},
          {"colorBlendOp", 0},
          {"srcAlphaBlendFactor", vk::One},
          {"dstAlphaBlendFactor", vk::Zero},
          {"alphaBlendOp", 0},
          {"colorWriteMask", 15}};
}

Json face_defaults() {
  return {{"failOp", 0},    {"passOp", 0},         {"depthFailOp", 0},
          {"compareOp", 7}, {"compareMask", 0xFF}, {"writeMask", 0xFF}};
}

Json blend_object(const States& states) {
  Json fields = {{"multisample", {{"alphaToCoverageEnable", false}}}};
  fields["blend"]["attachments"] = Json(size_t{kAttachments}, attachment_defaults());
  for (const State& state : states) {
    const auto* field = std::ranges::find(kAttachmentFields, state.info->name, &Field::state);
    for (uint32_t i = 0; i < kAttachments && field != std::end(kAttachmentFields); ++i) {
      if (state.index.value_or(i) == i) set_attachment(fields, i, field->path, vulkan_value(state));
    }
  }
  return fields;
}

Json depth_stencil_defaults() {
  return {{"depth_stencil",
           {{"depthTestEnable", true},
            {"depthWriteEnable", true},
            {"depthCompareOp", 1},
            {"stencilTestEnable", false},
            {"front", face_defaults()},
            {"back", face_defaults()}}}};
}

Json rasterizer_object(const States& states) {
  const Json is_clamped = apply_operation("not", "bool", {written_value(states, "DepthClipEnable", 1)});
  const Json front = choose(written_value(states, "FrontCounterClockwise", 0), vk::CounterClockwise, vk::Clockwise);
  return {{"rasterization",
           {{"depthClampEnable", as_flag(is_clamped)},
            {"polygonMode", 0},
            {"cullMode", 2},
            {"frontFace", front},
            {"depthBiasConstantFactor", written_value(states, "DepthBias", 0)},
            {"depthBiasClamp", 0},
            {"depthBiasSlopeFactor", 0}}}};
}

Json direct3d9_blend_value(const States& states, std::string_view name) {
  Json value = vulkan_value(states, name);
  const Json source = written_value(states, "SrcBlend");
  if (name != "DestBlend" || source.is_null()) return value;
  const auto is_source = [&](uint32_t factor) { return apply_operation("eq", "bool", {source, factor}); };
  value = choose(is_source(kBothSourceAlpha), vk::InverseSourceAlpha, std::move(value));
  return choose(is_source(kBothInverseSourceAlpha), vk::SourceAlpha, std::move(value));
}

// Where a parameter decides the mode and only one of the two states is written, the other has its default.
Json choose_by_mode(const Json& mode, Json if_on, Json if_off, const Json& usual) {
  if (!mode.is_number() && if_on.is_null() != if_off.is_null()) (if_on.is_null() ? if_on : if_off) = usual;
  return choose(mode, std::move(if_on), std::move(if_off));
}

// Alpha uses the colour's factors unless SeparateAlphaBlendEnable is set.
Json direct3d9_attachment(const States& states) {
  const Json is_separate = written_value(states, "SeparateAlphaBlendEnable", 0);
  const Json defaults = attachment_defaults();
  Json fields = Json::object();
  for (const Field& field : kAttachmentFields) {
    const std::string name(field.path);
    Json value = direct3d9_blend_value(states, field.state);
    if (constexpr std::string_view kAlpha = "Alpha"; field.state.ends_with(kAlpha)) {
      const std::string_view of_colour = field.state.substr(0, field.state.size() - kAlpha.size());
      value = choose_by_mode(is_separate, std::move(value), direct3d9_blend_value(states, of_colour), defaults[name]);
    }
    set_field(fields, '/' + name, std::move(value));
  }
  return fields;
}

// Direct3D 9 has one blend state for all targets.
void set_direct3d9_blending(Json& fields, const States& earlier, const States& states) {
  const Json changed = changed_fields(direct3d9_attachment, earlier, states, attachment_defaults());
  for (uint32_t i = 0; i < kDirect3d9Attachments; ++i) {
    for (const auto& [name, value] : changed.items()) set_attachment(fields, i, name, value);
    set_attachment(fields, i, "colorWriteMask",
                   vulkan_value(states, i ? format_text("ColorWriteEnable{}", i) : "ColorWriteEnable"));
  }
}

Json direct3d9_back_face(const States& states) {
  const Json is_two_sided = written_value(states, "TwoSidedStencilMode", 0);
  const Json defaults = face_defaults();
  Json fields = Json::object();
  for (const Field& field : kStencilOperations) {
    const std::string name(field.path);
    set_field(fields, '/' + name,
              choose_by_mode(is_two_sided, vulkan_value(states, format_text("CCW_{}", field.state)),
                             vulkan_value(states, field.state), defaults[name]));
  }
  return fields;
}

void set_direct3d9_stencil(Json& fields, const States& earlier, const States& states) {
  for (const Field& field : kStencilOperations)
    set_field(fields, format_text("/depth_stencil/front/{}", field.path), vulkan_value(states, field.state));
  const Json changed = changed_fields(direct3d9_back_face, earlier, states, face_defaults());
  for (const auto& [name, value] : changed.items()) set_field(fields, "/depth_stencil/back/" + name, value);
}

// Vulkan has one switch for both biases, so a pass that clears one must leave it on for the other.
void set_direct3d9_depth_bias(Json& fields, const States& earlier, const States& states) {
  if (!find_state(states, "DepthBias") && !find_state(states, "SlopeScaleDepthBias")) return;
  set_field(fields, "/rasterization/depth_bias_in_depth_units", vulkan_value(states, "DepthBias"));
  const States all = overridden(earlier, states);
  if (written_value(all, "DepthBias", 0) != 0 || written_value(all, "SlopeScaleDepthBias", 0) != 0)
    set_field(fields, "/rasterization/depthBiasEnable", true);
}

// NULL selects the default states. An object that is chosen or set at run time adds no fields.
void apply_object(Json& fields, ir::Module& module, const State* choice, StateOwner owner) {
  if (!choice || !choice->arguments[0].is_number()) return;
  const auto object = choice->arguments[0].get<size_t>();
  if (object >= module.effect.objects.size() || (object && !module.effect.objects[object].states)) return;
  fields.merge_patch(object_fields(read_states(module, module.effect.objects[object].states, owner), owner));
}

void set_argument(Json& fields, const States& states, std::string_view call, size_t index, std::string_view path) {
  if (const State* state = find_state(states, call)) set_field(fields, path, state->arguments[index]);
}

}  // namespace

Json object_fields(const States& states, StateOwner owner) {
  Json fields = owner == StateOwner::BlendState          ? blend_object(states)
                : owner == StateOwner::DepthStencilState ? depth_stencil_defaults()
                                                         : rasterizer_object(states);
  set_shared_fields(fields, states);
  enable_depth_bias(fields);
  return fields;
}

Json pass_fields(ir::Module& module, const States& earlier, const States& states) {
  Json fields = Json::object();
  apply_object(fields, module, find_assigned_or_set(states, "BlendState"), StateOwner::BlendState);
  apply_object(fields, module, find_assigned_or_set(states, "DepthStencilState"), StateOwner::DepthStencilState);
  apply_object(fields, module, find_assigned_or_set(states, "RasterizerState"), StateOwner::RasterizerState);
  set_argument(fields, states, "SetBlendState", 1, "/blend/blendConstants");
  set_argument(fields, states, "SetBlendState", 2, "/multisample/sampleMask");
  set_argument(fields, states, "SetDepthStencilState", 1, "/depth_stencil/front/reference");
  set_argument(fields, states, "SetDepthStencilState", 1, "/depth_stencil/back/reference");

  set_shared_fields(fields, states);
  set_direct3d9_blending(fields, earlier, states);
  set_direct3d9_stencil(fields, earlier, states);
  if (find_state(states, "CullMode") || find_state(states, "TwoSidedStencilMode"))
    set_field(fields, "/rasterization/frontFace", vk::Clockwise);
  set_direct3d9_depth_bias(fields, earlier, states);
  enable_depth_bias(fields);
  return fields;
}

}  // namespace hlslc::driver
