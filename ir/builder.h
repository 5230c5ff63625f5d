#pragma once

#include <initializer_list>
#include <span>

#include "ir/module.h"

namespace hlslc::ir {

// Appends instructions to a body. A pure op on constants gives a constant and appends nothing.
class Builder {
 public:
  Builder(Module& target_module, Body& target_body) : module(target_module), body(target_body) {}

  Module& module;
  Body& body;
  // Given to every new instruction.
  SourceLocation location;
  InstructionFlags flags;
  DecorationList decorations;

  // `operands` must not point into this body's own pool.
  Value emit(Op op, Type type, std::span<const Value> operands, uint32_t immediate = 0);
  Value emit(Op op, Type type, std::initializer_list<Value> operands = {}, uint32_t immediate = 0) {
    return emit(op, type, std::span<const Value>(operands.begin(), operands.size()), immediate);
  }

  // Gives new instructions the location, flags and decorations of this one.
  void adopt(const Instruction& instruction) {
    location = instruction.location;
    flags = instruction.flags;
    decorations = instruction.decorations;
  }

  // Appends a copy of an instruction from another body, with each operand mapped through `translate`.
  template <typename Translate>
  Value append_copy(const Body& source, const Instruction& instruction, Translate&& translate) {
    Instruction& copy = body.instructions.emplace_back(instruction);
    copy.first_operand = static_cast<uint32_t>(body.operand_pool.size());
    for (const Value operand : source.operands(instruction)) body.operand_pool.push_back(translate(operand));
    return body.result(copy);
  }

  Type type_of(Value value) const { return module.type_of(body, value); }
  TypeInfo info_of(Value value) const { return module.types[type_of(value)]; }
  // Whether the open region already has its terminator.
  bool is_terminated() const {
    return !body.instructions.empty() && has_trait(body.instructions.back().op, trait::Terminator);
  }

  // The result has the type of the first operand.
  Value unary(Op op, Value operand) { return emit(op, type_of(operand), {operand}); }
  Value binary(Op op, Value left, Value right) { return emit(op, type_of(left), {left, right}); }
  Value compare(Op op, Value left, Value right) {
    return emit(op, numeric_type(Scalar::Bool, info_of(left).count), {left, right});
  }
  Value select(Value condition, Value if_true, Value if_false) {
    return emit(Op::Select, type_of(if_true), {condition, if_true, if_false});
  }
  // Converts a scalar or vector to another scalar type by HLSL's rules, including to and from bool.
  Value convert(Value value, Scalar scalar);
  Value bitcast(Value value, Type type) { return type_of(value) == type ? value : emit(Op::Bitcast, type, {value}); }

  Value construct(Type type, std::span<const Value> members);
  Value construct(Type type, std::initializer_list<Value> members) {
    return construct(type, std::span<const Value>(members.begin(), members.size()));
  }
  // The next five treat a scalar as a vector of one lane.
  Value splat(Value scalar, uint32_t lanes);
  Value extract(Value composite, uint32_t index);
  Value insert(Value composite, uint32_t index, Value member);
  Value swizzle(Value vector, std::span<const uint8_t> lanes);
  Value slice(Value vector, uint32_t first_lane, uint32_t lane_count);

  Value variable(Type type) { return emit(Op::Variable, module.types.pointer(type)); }
  Value load(Value pointer) { return emit(Op::Load, info_of(pointer).element, {pointer}); }
  void store(Value pointer, Value value) { emit(Op::Store, kVoid, {pointer, value}); }
  Value access(Value pointer, Value index);
  Value access(Value pointer, uint32_t index) {
    return access(pointer, module.constants.int32(static_cast<int32_t>(index)));
  }

  // `begin_else` and `end` first append an `exit` from `construct`, unless the open region already has a terminator.
  Value begin_if(Value condition, ControlHint hint = ControlHint::None) {
    return emit(Op::If, kVoid, {condition}, static_cast<uint32_t>(hint));
  }
  void begin_else(Value construct);
  void end(Value construct);
};

}  // namespace hlslc::ir
