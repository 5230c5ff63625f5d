#pragma once

#include "driver/effect/states.h"

// Direct3D's states as the fields of Vulkan's create-info structs, with Vulkan's numbers for enumerants.
namespace hlslc::driver {

// Every field of a sampler or state object. `is_direct3d9` selects the defaults for a sampler whose states do not show
// which version they belong to.
Json object_fields(const States& states, frontend::StateOwner owner, bool is_direct3d9);
// Only the fields that a pass sets. `objects` are the effect's, already described.
Json pass_fields(const States& states, const Json& objects);

}  // namespace hlslc::driver
