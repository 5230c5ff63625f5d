#include "backend/interface/task_payload.h"

#include <algorithm>

#include "ir/layout.h"
#include "ir/reach.h"
#include "support/messages/vulkan.h"
#include "support/small_vector.h"

namespace hlslc::backend {
namespace {

using ir::Value;

bool holds_bool(const ir::TypeTable& types, ir::Type type) {
  const ir::TypeInfo& info = types[type];
  if (info.kind == ir::TypeKind::Array) return holds_bool(types, info.element);
  if (info.kind == ir::TypeKind::Struct) {
    return std::ranges::any_of(types.fields(type),
                               [&](const ir::Field& field) { return holds_bool(types, field.type); });
  }
  const bool is_numeric =
      info.kind == ir::TypeKind::Scalar || info.kind == ir::TypeKind::Vector || info.kind == ir::TypeKind::Matrix;
  return is_numeric && info.scalar == ir::Scalar::Bool;
}

SmallVector<Value> member_variables(ir::Module& module, Interface& interface, uint32_t entry_point, ir::Type type,
                                    ir::Space space) {
  SmallVector<Value> globals;
  for (const StageVariable& variable : interface.stage_variables) {
    if (variable.entry_point == entry_point && variable.task_offset) globals.push_back(variable.global);
  }
  if (!globals.empty()) return globals;
  ir::LayoutEngine engine(module, ir::layout_rule(module.compilation.options, ir::BufferClass::Storage));
  const std::span<const ir::Field> fields = module.types.fields(type);
  for (size_t i = 0; i < fields.size(); ++i) {
    if (holds_bool(module.types, fields[i].type)) {
      module.compilation.diagnostics.fatal(module[fields[i].declaration].location, msg::bool_in_nv_payload);
    }
    globals.push_back(module.add_global(space, fields[i].type, fields[i].declaration));
    interface.stage_variables.push_back({.global = globals.back(),
                                         .entry_point = entry_point,
                                         .semantic = module.text(module[fields[i].declaration].name),
                                         .task_offset = engine.field_offsets(type)[i]});
  }
  return globals;
}

void require_struct(const ir::Builder& builder, ir::Type type) {
  if (builder.module.types[type].kind == ir::TypeKind::Struct) return;
  builder.module.compilation.diagnostics.fatal(builder.location, msg::mesh_payload_not_struct);
}

}  // namespace

void move_payload_out_of_groupshared(ir::Module& module, uint32_t function) {
  ir::Body& body = module.functions[function].body;
  Value payload;
  for (const ir::Instruction& instruction : body.instructions) {
    if (instruction.op != ir::Op::DispatchMesh) continue;
    if (payload && payload != body.operands(instruction).back()) return;
    payload = body.operands(instruction).back();
  }
  if (!payload.is_global() || module.globals[payload.index()].space != ir::Space::Workgroup) return;
  for (const uint32_t callee : reachable_functions(module, function)) {
    const std::vector<Value>& used = module.functions[callee].body.operand_pool;
    if (callee != function && std::ranges::find(used, payload) != used.end()) return;
  }
  const ir::Global shared = module.globals[payload.index()];
  std::ranges::replace(body.operand_pool, payload,
                       module.add_global(ir::Space::TaskPayload, shared.type, shared.declaration));
}

Value load_nv_task_payload(ir::Builder& builder, Interface& interface, uint32_t entry_point, ir::Type type) {
  require_struct(builder, type);
  SmallVector<Value> members = member_variables(builder.module, interface, entry_point, type, ir::Space::Input);
  for (Value& member : members) member = builder.load(member);
  return builder.emit(ir::Op::Construct, type, members);
}

void store_nv_task_payload(ir::Builder& builder, Interface& interface, uint32_t entry_point, Value pointer) {
  const ir::Type type = builder.info_of(pointer).element;
  require_struct(builder, type);
  const SmallVector<Value> globals = member_variables(builder.module, interface, entry_point, type, ir::Space::Output);
  for (uint32_t i = 0; i < globals.size(); ++i) builder.store(globals[i], builder.load(builder.access(pointer, i)));
}

}  // namespace hlslc::backend
