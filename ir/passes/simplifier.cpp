#include "ir/passes/simplifier.h"

#include <algorithm>
#include <utility>

#include "ir/fold.h"

namespace hlslc::ir {

Simplifier::Simplifier(Module& target_module, Body& target_body, Effort allowed_effort)
    : Builder(target_module, target_body), effort(allowed_effort), buckets_(512) {
  numbered_.reserve(buckets_.size());
}

Value Simplifier::make(Op op, Type type, Operands operands, uint32_t immediate) {
  if (std::all_of(operands.begin(), operands.end(), [](Value operand) { return operand.is_constant(); })) {
    const bool must_keep = has_trait(op, trait::Inexact) && (flags.exact || effort == Effort::Exact);
    if (const Value folded = must_keep ? Value{} : fold_constants(module, op, type, operands, immediate)) return folded;
  }
  if (has_trait(op, trait::Composite)) {
    if (const Value simpler = simplify_composite(*this, op, type, operands, immediate)) return simpler;
  } else if (effort >= Effort::Exact && has_trait(op, trait::Arithmetic)) {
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

Value Simplifier::constant_at(Value pointer) {
  if (pointer.is_global()) return module.globals[pointer.index()].initialiser;
  const Definition link = definition(pointer);
  const Value whole = link.b.is_constant() ? constant_at(link.a) : Value{};
  if (!whole || module.constants[link.b].bits >= info_of(whole).count) return {};
  return module.constants.member(whole, static_cast<uint32_t>(module.constants[link.b].bits));
}

Value Simplifier::load(Value pointer) {
  const Type type = info_of(pointer).element;
  const Value root = pointer_root(body, pointer);
  if (root.is_global() && module.globals[root.index()].space == Space::Constant) {
    if (const Value known = constant_at(pointer)) return known;
  }
  const Operands operands(&pointer, 1);
  // Loads of handles are numbered even at -O0. Otherwise two loads of one resource could look like a run-time choice.
  if (effort < Effort::Exact && !holds_resource(module.types, type)) return append(Op::Load, type, operands);
  return read(memory_at(module, body, pointer), Op::Load, type, operands, 0);
}

Value Simplifier::read_texels(Op op, Type type, Operands operands, uint32_t immediate) {
  if (effort < Effort::Exact) return append(op, type, operands, immediate);
  return read(memory_behind(module, body, operands[0] ? operands[0] : operands[1]), op, type, operands, immediate);
}

Value Simplifier::read(Memory memory, Op op, Type type, Operands operands, uint32_t immediate) {
  if (memory == Memory::Volatile) return append(op, type, operands, immediate);
  return number(op, type, operands, immediate, memory == Memory::Constant ? 0 : memory_version_);
}

bool Simplifier::matches(const Instruction& known, const Key& key) const {
  if (known.op != key.op || known.type != key.type || known.immediate != key.immediate) return false;
  const Operands others = body.operands(known);
  if (std::equal(key.operands.begin(), key.operands.end(), others.begin(), others.end())) return true;
  // min(+0, -0) and max(+0, -0) may depend on the operands' order, so they commute only when that may be ignored.
  return has_trait(key.op, trait::Commutative) && key.operands[0] == others[1] && key.operands[1] == others[0] &&
         (may_round() || (key.op != Op::Min && key.op != Op::Max));
}

Value Simplifier::reuse(Value known) {
  Instruction& instruction = body[known];
  instruction.flags.exact = instruction.flags.exact || flags.exact;
  instruction.flags.relaxed = instruction.flags.relaxed && flags.relaxed;
  if (!instruction.decorations) instruction.decorations = decorations;
  return known;
}

inline Value Simplifier::find_or_add(const Key& key, uint32_t instruction) {
  uint64_t wide_hash =
      uint64_t{key.immediate + key.memory_version} << 32 | key.type.index << 8 | static_cast<uint32_t>(key.op);
  if (has_trait(key.op, trait::Commutative)) {
    const auto [low, high] = std::minmax({key.operands[0].bits(), key.operands[1].bits()});
    wide_hash = hash_combine(hash_combine(wide_hash, low), high);
  } else {
    for (const Value operand : key.operands) wide_hash = hash_combine(wide_hash, operand.bits());
  }
  const auto hash = static_cast<uint32_t>(wide_hash);
  if (numbered_.size() == buckets_.size()) grow_buckets();
  uint32_t& bucket = buckets_[hash & (buckets_.size() - 1)];
  // Nothing has used the newest instruction yet. Not searching for a use saves a cache miss in a large body.
  const Value newest = Value::instruction(instruction - 1);
  const bool is_new = !key.operands.empty() && (key.operands.front() == newest || key.operands.back() == newest);
  for (uint32_t next = is_new ? 0 : bucket; next; next = numbered_[next - 1].next) {
    const Numbered& known = numbered_[next - 1];
    if (known.hash != hash || known.memory_version != key.memory_version ||
        !matches(body.instructions[known.instruction], key)) {
      continue;
    }
    if (has_trait(key.op, trait::Convergent) && known.instruction < region_start) break;
    return Value::instruction(known.instruction);
  }
  numbered_.push_back({instruction, hash, key.memory_version, bucket});
  bucket = mark();
  return {};
}

Value Simplifier::number(Op op, Type type, Operands operands, uint32_t immediate, uint32_t memory_version) {
  const Value known = find_or_add({op, type, operands, immediate, memory_version}, size());
  return known ? reuse(known) : append(op, type, operands, immediate);
}

bool Simplifier::renumber(uint32_t index) {
  const Instruction& instruction = body.instructions[index];
  return !find_or_add({instruction.op, instruction.type, body.operands(instruction), instruction.immediate, 0}, index);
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
