#pragma once

#include "backend/interface/interface.h"
#include "ir/builder.h"

namespace hlslc::backend {

// Where an amplification shader's payload is one whole groupshared variable, gives that entry point a task payload in
// its place, which saves a copy. Other entry points go on using the variable.
void move_payload_out_of_groupshared(ir::Module& module, uint32_t function);

// SPV_NV_mesh_shader passes a task's payload as one stage variable for each member, placed by byte offset.
ir::Value load_nv_task_payload(ir::Builder& builder, Interface& interface, uint32_t entry_point, ir::Type type);
void store_nv_task_payload(ir::Builder& builder, Interface& interface, uint32_t entry_point, ir::Value pointer);

}  // namespace hlslc::backend
