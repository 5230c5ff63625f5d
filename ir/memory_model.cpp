#include "ir/memory_model.h"

namespace hlslc::ir {
namespace {

bool is_inside_resource(Op op) { return op == Op::BufferData || op == Op::CounterOf || op == Op::TexelPointer; }

// The descriptor global that a handle was loaded from, or none if it is chosen at run time.
Value descriptor_of(const Module& module, const Body& body, Value handle) {
  while (is_op(body, handle, Op::Extract)) handle = body.operand(body[handle], 0);
  if (!is_op(body, handle, Op::Load)) return {};
  const Value root = pointer_root(body, body.operand(body[handle], 0));
  return root.is_global() && module.globals[root.index()].space == Space::Descriptor ? root : Value{};
}

Memory shared_or_volatile(const Module& module, const Global& global) {
  const Modifiers modifiers = module[global.declaration].modifiers;
  return modifiers.globally_coherent || modifiers.is_volatile ? Memory::Volatile : Memory::Shared;
}

Memory memory_of_global(const Module& module, const Global& global) {
  switch (global.space) {
    case Space::Private: return Memory::Private;
    case Space::Constant:
    case Space::Descriptor:
    case Space::PushConstant:
    case Space::ShaderRecord:
    case Space::Specialisation: return Memory::Constant;
    // Built-ins that inline SPIR-V names may change while the shader runs.
    case Space::Input:
      return module[global.declaration].find(AttributeKind::ExtBuiltInInput) ? Memory::Shared : Memory::Constant;
    case Space::Explicit: return Memory::Volatile;
    default: return shared_or_volatile(module, global);
  }
}

}  // namespace

Memory memory_behind(const Module& module, const Body& body, Value handle) {
  const ResourceInfo info = module.types.resource_info(module.type_of(body, handle));
  if (info.dimension == ImageDimension::Subpass) return Memory::Volatile;
  if (!info.writable) {
    const bool may_alias = module.compilation.options.resources_may_alias && info.kind != ResourceKind::ConstantBuffer;
    return may_alias ? Memory::Shared : Memory::Constant;
  }
  const Value descriptor = descriptor_of(module, body, handle);
  return descriptor ? shared_or_volatile(module, module.globals[descriptor.index()]) : Memory::Volatile;
}

Memory memory_at(const Module& module, const Body& body, Value pointer) {
  const Value root = pointer_root(body, pointer);
  if (root.is_global()) return memory_of_global(module, module.globals[root.index()]);
  if (!root.is_instruction()) return Memory::Volatile;
  const Instruction& origin = body[root];
  // A parameter is private too, because a call is left uninlined only if its pointer arguments are local variables.
  if (origin.op == Op::Variable || origin.op == Op::Parameter) return Memory::Private;
  return is_inside_resource(origin.op) ? memory_behind(module, body, body.operand(origin, 0)) : Memory::Volatile;
}

Memory memory_read_by(const Module& module, const Body& body, const Instruction& instruction) {
  if (instruction.op == Op::Load) return memory_at(module, body, body.operand(instruction, 0));
  if (!has_trait(instruction.op, trait::ReadsTexels)) return Memory::Constant;
  const Value image = body.operand(instruction, 0);
  return memory_behind(module, body, image ? image : body.operand(instruction, 1));
}

void make_coherent(Module& module, const Body& body, Value handle) {
  const Type type = module.type_of(body, handle);
  const auto mark = [&](const Global& global) {
    if (module.types.without_arrays(global.type) == type)
      module.declarations[global.declaration.index].modifiers.globally_coherent = true;
  };
  if (const Value descriptor = descriptor_of(module, body, handle)) return mark(module.globals[descriptor.index()]);
  for (const Global& global : module.globals) {
    if (global.space == Space::Descriptor) mark(global);
  }
}

Value memory_root(const Body& body, Value pointer) {
  const Value root = pointer_root(body, pointer);
  if (!root.is_instruction() || !is_inside_resource(body[root].op)) return root;
  const Value handle = body.operand(body[root], 0);
  return is_op(body, handle, Op::Load) ? pointer_root(body, body.operand(body[handle], 0)) : root;
}

}  // namespace hlslc::ir
