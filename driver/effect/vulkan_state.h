#pragma once

#include "driver/effect/states.h"

// Direct3D's states as the fields of Vulkan's create-info structs, with Vulkan's numbers for enumerants. A field that
// depends on a parameter is an expression, until `add_fields` sets it apart.
namespace hlslc::driver {

// vulkan_state.cpp
// Every field of a blend, depth-stencil or rasteriser object.
Json object_fields(const States& states, frontend::StateOwner owner);
// Only the fields that a pass sets.
Json pass_fields(ir::Module& module, const States& states);

// sampler_fields.cpp
// Every field. `is_direct3d9` selects the defaults if the states do not show which version they belong to.
Json sampler_fields(const States& states, bool is_direct3d9);
// What a Direct3D 9 pass sets of each sampler register. Null if it sets none.
Json register_sampler_fields(const States& pass);

}  // namespace hlslc::driver
