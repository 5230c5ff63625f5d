#pragma once

#include "backend/interface/interface.h"

// Warnings that need the optimised code or the bindings. They run after the module is written, so none can change it.
namespace hlslc::backend {

// Descriptors that collide, and memory beyond what devices have.
void advise_on_resources(ir::Module& module, const Interface& interface);
// Barriers and derivatives that only some invocations reach.
void advise_on_divergence(ir::Module& module, const Interface& interface, uint32_t entry_point);
// Indices that a loop takes outside their array.
void advise_on_bounds(const ir::Module& module, const ir::Body& body);
// The part of -Wdxc-differences that concerns the mapping to Vulkan.
void mark_dxc_differences(ir::Module& module, const Interface& interface);

}  // namespace hlslc::backend
