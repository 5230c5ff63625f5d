#pragma once

#include <optional>
#include <vector>

#include "frontend/check/effect/state_table.h"
#include "ir/module.h"
#include "support/json.h"

namespace hlslc::driver {

// One entry of a state block.
struct State {
  const frontend::StateInfo* info;
  std::optional<uint32_t> index;
  std::vector<Json> arguments;  // as `export_value` gives them
  SourceLocation location;
};

using States = std::vector<State>;

// In order, without the entries that later ones override.
States read_states(ir::Module& module, std::optional<uint32_t> function, frontend::StateOwner owner);
// `earlier` after `later` has been applied to it, for states whose index does not matter.
States overridden(States earlier, const States& later);
const State* find_state(const States& states, std::string_view name);
// `VertexShader = ...` or `SetVertexShader(...)`, whichever comes last.
const State* find_assigned_or_set(const States& states, std::string_view name);
// The first argument, unless the state is absent or depends on a parameter.
std::optional<uint32_t> constant_state(const States& states, std::string_view name);

// The states as the source has them, with the names of their values.
Json written_states(const States& states);
// An object of the effect: its name and states, and for a state object, its Vulkan fields.
Json describe_object(ir::Module& module, const ir::EffectObject& object);

}  // namespace hlslc::driver
