#include "driver/effect/states.h"

#include <algorithm>

#include "driver/effect/expression.h"
#include "driver/effect/field_value.h"
#include "driver/effect/vulkan_state.h"
#include "support/format.h"

namespace hlslc::driver {
namespace {

using frontend::StateOwner;
using ir::EffectObjectKind;

std::optional<StateOwner> owner_of(EffectObjectKind kind) {
  switch (kind) {
    case EffectObjectKind::Sampler: return StateOwner::Sampler;
    case EffectObjectKind::BlendState: return StateOwner::BlendState;
    case EffectObjectKind::DepthStencilState: return StateOwner::DepthStencilState;
    case EffectObjectKind::RasterizerState: return StateOwner::RasterizerState;
    default: return std::nullopt;
  }
}

const frontend::StateInfo* find_info(std::string_view name, StateOwner owner) {
  for (const frontend::StateInfo& info : frontend::effect_states()) {
    if (info.owner == owner && info.name == name) return &info;
  }
  return nullptr;
}

}  // namespace

States read_states(ir::Module& module, std::optional<uint32_t> function, StateOwner owner) {
  States states;
  if (!function) return states;
  const ir::Body& body = module.functions[*function].body;
  for (const ir::Instruction& instruction : body.instructions) {
    if (instruction.op != ir::Op::State) continue;
    State state{find_info(module.text({instruction.immediate}), owner), {}, {}, instruction.location};
    if (!state.info) continue;
    const std::span<const ir::Value> operands = body.operands(instruction);
    if (operands[0].is_constant()) state.index = static_cast<uint32_t>(module.constants[operands[0]].bits);
    for (const ir::Value argument : operands.subspan(1)) {
      state.arguments.push_back(export_value(module, body, argument, instruction.location));
    }
    // In a pass, no index means 0. In a blend state it means every target.
    std::erase_if(states, [&](const State& earlier) {
      return earlier.info == state.info &&
             (owner == StateOwner::Pass ? earlier.index.value_or(0) == state.index.value_or(0)
                                        : earlier.index == state.index);
    });
    if (!state.arguments.empty()) states.push_back(std::move(state));
  }
  return states;
}

States overridden(States earlier, const States& later) {
  std::erase_if(earlier, [&](const State& state) { return find_state(later, state.info->name) != nullptr; });
  earlier.insert(earlier.end(), later.begin(), later.end());
  return earlier;
}

const State* find_state(const States& states, std::string_view name) {
  const auto found = std::ranges::find(states, name, [](const State& state) { return state.info->name; });
  return found == states.end() ? nullptr : &*found;
}

const State* find_assigned_or_set(const States& states, std::string_view name) {
  const State* assigned = find_state(states, name);
  const State* called = find_state(states, format_text("Set{}", name));
  return assigned && called ? std::max(assigned, called) : assigned ? assigned : called;
}

std::optional<uint32_t> constant_state(const States& states, std::string_view name) {
  const State* state = find_state(states, name);
  if (!state || !state->arguments[0].is_number_integer()) return std::nullopt;
  return state->arguments[0].get<uint32_t>();
}

Json written_states(const States& states) {
  Json list = Json::array();
  for (const State& state : states) {
    Json entry = {{"name", state.info->name}};
    if (state.index) entry["index"] = *state.index;
    entry["args"] = state.arguments;
    for (const frontend::NamedValue& named : frontend::named_values(state.info->value)) {
      if (state.arguments[0] == named.value && !entry.contains("value_name")) entry["value_name"] = named.name;
    }
    list.push_back(std::move(entry));
  }
  return list;
}

Json describe_object(ir::Module& module, const ir::EffectObject& object) {
  static constexpr std::string_view kKinds[] = {
      "null", "texture", "sampler", "blend_state", "depth_stencil_state", "rasterizer_state", "shader", "view"};
  Json result = {{"kind", kKinds[static_cast<size_t>(object.kind)]}};
  if (object.name) result["name"] = module.text(object.name);
  if (object.element) result["element"] = *object.element;
  const std::optional<StateOwner> owner = owner_of(object.kind);
  if (!owner || !object.states) return result;
  const States states = read_states(module, object.states, *owner);
  result["states"] = written_states(states);
  if (const std::optional<uint32_t> texture = constant_state(states, "Texture");
      texture && *texture < module.effect.objects.size()) {
    result["texture"] = module.text(module.effect.objects[*texture].name);
  }
  const bool is_direct3d9 = module.compilation.options.profile.major < 4;
  add_fields(result,
             owner == StateOwner::Sampler ? sampler_fields(states, is_direct3d9) : object_fields(states, *owner));
  return result;
}

}  // namespace hlslc::driver
