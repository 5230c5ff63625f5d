#pragma once

#include <map>

#include "driver/effect/states.h"

// Direct3D's states as the fields of Vulkan's create-info structs, with Vulkan's numbers for enumerants. A field that
// depends on a parameter is an expression, until `add_fields` sets it apart.
namespace hlslc::driver {

// What a technique's passes have put in one of Direct3D 9's sampler registers.
struct SamplerRegister {
  States states;
  Json usual_mip_filter;  // null unless a sampler with a block was put there
};
using SamplerRegisters = std::map<uint32_t, SamplerRegister>;

// vulkan_state.cpp
// Every field of a blend, depth-stencil or rasteriser object.
Json object_fields(const States& states, frontend::StateOwner owner);
// Only the fields that a pass sets or changes, given what the `earlier` passes of its technique set.
Json pass_fields(ir::Module& module, const States& earlier, const States& states);

// sampler_fields.cpp
// Every field. `is_direct3d9` selects the defaults if the states do not show which version they belong to.
Json sampler_fields(const States& states, bool is_direct3d9);
// What a Direct3D 9 pass sets of each sampler register. Null if it sets none. Updates `registers`.
Json register_sampler_fields(ir::Module& module, const States& pass, SamplerRegisters& registers);

}  // namespace hlslc::driver
