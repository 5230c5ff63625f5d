#pragma once

#include "backend/interface/interface.h"
#include "ir/builder.h"

namespace hlslc::backend {

// If an amplification shader's payload is a whole groupshared variable, that entry point uses a task payload variable
// instead, which saves a copy. Other entry points still use the groupshared one.
void move_payload_out_of_groupshared(ir::Module& module, uint32_t function);

// SPV_NV_mesh_shader passes a task's payload as one stage variable for each member, placed by byte offset.
ir::Value load_nv_task_payload(ir::Builder& builder, Interface& interface, uint32_t entry_point, ir::Type type);
void store_nv_task_payload(ir::Builder& builder, Interface& interface, uint32_t entry_point, ir::Value pointer);

}  // namespace hlslc::backend
