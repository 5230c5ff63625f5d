#pragma once

#include "backend/interface/interface.h"
#include "ir/builder.h"

// SPV_NV_mesh_shader passes a task's payload as one stage variable for each member, placed by byte offset.
namespace hlslc::backend {

ir::Value load_nv_task_payload(ir::Builder& builder, Interface& interface, uint32_t entry_point, ir::Type type);
void store_nv_task_payload(ir::Builder& builder, Interface& interface, uint32_t entry_point, ir::Value pointer);

}  // namespace hlslc::backend
