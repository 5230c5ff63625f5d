#include "ir/passes/simplifier.h"

#include <algorithm>
#include <utility>

#include "ir/fold.h"

namespace hlslc::ir {

Simplifier::Simplifier(Module& target_module, Body& target_body, Effort allowed_effort)
    : module(target_module), body(target_body), effort(allowed_effort), buckets_(512) {
  numbered_.reserve(buckets_.size());
}

Value Simplifier::make(Op op, Type type, Operands operands, uint32_t immediate) {
  if (std::all_of(operands.begin(), operands.end(), [](Value operand) { return operand.is_constant(); })) {
    const bool must_keep = has_trait(op, trait::Inexact) && (flags.exact || effort == Effort::Exact);
    if (const Value folded = must_keep ? Value{} : fold_constants(module, op, type, operands, immediate)) return folded;
  }
  if (op >= Op::Construct && op <= Op::InsertDynamic) {
    if (const Value simpler = simplify_composite(*this, op, type, operands, immediate)) return simpler;
  } else if (effort >= Effort::Exact && op >= Op::Add && op <= Op::Refract) {
    if (has_trait(op, trait::Commutative) && operands[0].is_constant() && !operands[1].is_constant() && !flags.exact) {
      return make(op, type, {operands[1], operands[0]});
    }
    if (const Value simpler = simplify_arithmetic(*this, op, type, operands)) return simpler;
  }
  return reuse_or_append(op, type, operands, immediate);
}

Value Simplifier::access(Value pointer, Value index) {
  const Type pointee = info_of(pointer).element;
  const bool is_field = module.types[pointee].kind == TypeKind::Struct;
  const Type member = module.types.member(pointee, is_field ? static_cast<uint32_t>(module.constants[index].bits) : 0);
  return make(Op::Access, module.types.pointer(member), {pointer, index});
}

bool Simplifier::is_read_only(Value pointer) const {
  const Value root = pointer_root(body, pointer);
  if (is_op(body, root, Op::BufferData))
    return !module.types.resource_info(type_of(body.operand(body[root], 0))).writable;
  if (!root.is_global()) return false;
  const Global& global = module.globals[root.index()];
  switch (global.space) {
    case Space::Constant:
    case Space::Descriptor:
    case Space::PushConstant:
    case Space::ShaderRecord:
    case Space::Specialisation: return true;
    // Built-ins that inline SPIR-V names may change while the shader runs.
    case Space::Input: return !module[global.declaration].find(AttributeKind::ExtBuiltInInput);
    default: return false;
  }
}

bool Simplifier::is_safe_to_speculate(const Instruction& instruction) const {
  const Op op = instruction.op;
  switch (op) {
    case Op::Divide:
    case Op::Remainder: return is_float(module.types[instruction.type].scalar);
    case Op::Access: return body.operand(instruction, 1).is_constant();
    case Op::BufferData: return true;
    case Op::Load: break;
    default: return (op >= Op::Construct && op <= Op::Shuffle) || (op >= Op::Add && op <= Op::Refract);
  }
  // Any other descriptor may be unbound, and any other index out of range.
  Value pointer = body.operand(instruction, 0);
  for (; is_op(body, pointer, Op::Access); pointer = definition(pointer).a) {
    if (!definition(pointer).b.is_constant()) return false;
  }
  if (is_op(body, pointer, Op::BufferData)) pointer = definition(definition(pointer).a).a;
  if (!pointer.is_global()) return false;
  const Global& global = module.globals[pointer.index()];
  if (module.types[global.type].kind == TypeKind::Resource) {
    return module.types.resource_info(global.type).kind == ResourceKind::ConstantBuffer;
  }
  return global.space == Space::PushConstant || global.space == Space::Specialisation;
}

// Whether the memory may be taken to keep its value until this invocation writes or synchronises.
bool Simplifier::is_private_to_invocation(Value root) const {
  if (!root.is_global()) return is_op(body, root, Op::Variable) || is_op(body, root, Op::Parameter);
  const Global& global = module.globals[root.index()];
  const Modifiers modifiers = module[global.declaration].modifiers;
  return !modifiers.globally_coherent && !modifiers.is_volatile && global.space != Space::Explicit;
}

Value Simplifier::constant_at(Value pointer) {
  if (pointer.is_global()) return module.globals[pointer.index()].initialiser;
  const Definition link = definition(pointer);
  const Value whole = link.b.is_constant() ? constant_at(link.a) : Value{};
  if (!whole || module.constants[link.b].bits >= info_of(whole).count) return {};
  return module.constants.member(whole, static_cast<uint32_t>(module.constants[link.b].bits));
}

Value Simplifier::load(Value pointer) {
  const Type type = info_of(pointer).element;
  const Value root = memory_root(body, pointer);
  if (root.is_global() && module.globals[root.index()].space == Space::Constant) {
    if (const Value known = constant_at(pointer)) return known;
  }
  const Operands operands(&pointer, 1);
  // Handles are numbered at any effort, so that two loads of one resource never look like a choice.
  if (effort < Effort::Exact && !holds_resource(module.types, type)) return append(Op::Load, type, operands);
  if (is_read_only(pointer)) return number(Op::Load, type, operands, 0, 0);
  if (is_private_to_invocation(root)) return number(Op::Load, type, operands, 0, memory_version_);
  return append(Op::Load, type, operands);
}

Value Simplifier::load_texel(Type type, Operands operands, uint32_t immediate) {
  const ResourceInfo image = module.types.resource_info(type_of(operands[0]));
  if (effort < Effort::Exact || image.writable || image.dimension == ImageDimension::Subpass) {
    return append(Op::ImageLoad, type, operands, immediate);
  }
  return number(Op::ImageLoad, type, operands, immediate, 0);
}

bool Simplifier::matches(const Instruction& known, Op op, Type type, Operands operands, uint32_t immediate) const {
  if (known.op != op || known.type != type || known.immediate != immediate) return false;
  const Operands others = body.operands(known);
  if (std::equal(operands.begin(), operands.end(), others.begin(), others.end())) return true;
  // Which of two zeros `min` and `max` give may depend on their order.
  return has_trait(op, trait::Commutative) && operands[0] == others[1] && operands[1] == others[0] &&
         (may_round() || (op != Op::Min && op != Op::Max));
}

Value Simplifier::reuse(Value known) {
  Instruction& instruction = body[known];
  instruction.flags.exact = instruction.flags.exact || flags.exact;
  instruction.flags.relaxed = instruction.flags.relaxed && flags.relaxed;
  if (!instruction.decorations) instruction.decorations = decorations;
  return known;
}

Value Simplifier::number(Op op, Type type, Operands operands, uint32_t immediate, uint32_t memory_version) {
  uint64_t wide_hash = hash_combine(uint64_t{immediate} << 32 | type.index << 8 | static_cast<uint32_t>(op),
                                    uint64_t{memory_version} << 24);
  if (has_trait(op, trait::Commutative)) {
    wide_hash = hash_combine(
        wide_hash, uint64_t{operands[0].bits()} * operands[1].bits() + operands[0].bits() + operands[1].bits());
  } else {
    for (const Value operand : operands) wide_hash = hash_combine(wide_hash, operand.bits());
  }
  const auto hash = static_cast<uint32_t>(wide_hash);
  if (numbered_.size() == buckets_.size()) grow_buckets();
  uint32_t& bucket = buckets_[hash & (buckets_.size() - 1)];
  for (uint32_t next = bucket; next; next = numbered_[next - 1].next) {
    const Numbered& known = numbered_[next - 1];
    if (known.hash != hash || known.memory_version != memory_version ||
        !matches(body.instructions[known.instruction], op, type, operands, immediate)) {
      continue;
    }
    if (has_trait(op, trait::Convergent) && known.instruction < region_start) break;
    return reuse(Value::instruction(known.instruction));
  }
  numbered_.push_back({size(), hash, memory_version, bucket});
  bucket = mark();
  return append(op, type, operands, immediate);
}

void Simplifier::grow_buckets() {
  buckets_.assign(4 * buckets_.size(), 0);
  for (uint32_t i = 0; i < numbered_.size(); ++i) {
    numbered_[i].next = std::exchange(buckets_[numbered_[i].hash & (buckets_.size() - 1)], i + 1);
  }
}

void Simplifier::forget(uint32_t mark) {
  for (; numbered_.size() > mark; numbered_.pop_back()) {
    buckets_[numbered_.back().hash & (buckets_.size() - 1)] = numbered_.back().next;
  }
}

}  // namespace hlslc::ir
