#include "ir/builder.h"

#include <algorithm>

#include "ir/fold.h"
#include "support/small_vector.h"

namespace hlslc::ir {

Value Builder::emit(Op op, Type type, std::span<const Value> operands, uint32_t immediate) {
  if (has_trait(op, trait::Pure) &&
      std::all_of(operands.begin(), operands.end(), [](Value operand) { return operand.is_constant(); })) {
    if (const Value folded = fold_constants(module, op, type, operands, immediate)) return folded;
  }
  return body.append(op, flags, type, operands, immediate, location, decorations);
}

Value Builder::convert(Value value, Scalar scalar) {
  const TypeInfo from = info_of(value);
  if (from.scalar == scalar) return value;
  const Type type = numeric_type(scalar, from.count);
  if (scalar == Scalar::Bool) return compare(Op::NotEqual, value, module.constants.zero(type_of(value)));
  if (from.scalar == Scalar::Bool) return select(value, module.constants.number(type, 1), module.constants.zero(type));
  if (is_float(scalar) || is_float(from.scalar)) return emit(Op::Convert, type, {value});
  const Scalar resized = integer_scalar(bit_width(scalar), is_signed(from.scalar));
  if (resized != from.scalar) value = emit(Op::Convert, numeric_type(resized, from.count), {value});
  return bitcast(value, type);
}

Value Builder::construct(Type type, std::span<const Value> members) {
  if (members.size() == 1 && type_of(members[0]) == type) return members[0];
  return emit(Op::Construct, type, members);
}

Value Builder::splat(Value scalar, uint32_t lanes) {
  if (lanes == 1) return scalar;
  SmallVector<Value, 4> members;
  members.resize(lanes, scalar);
  return construct(numeric_type(info_of(scalar).scalar, lanes), members);
}

Value Builder::extract(Value composite, uint32_t index) {
  const Type type = type_of(composite);
  if (module.types[type].kind == TypeKind::Scalar) return composite;
  return emit(Op::Extract, module.types.member(type, index), {composite}, index);
}

Value Builder::insert(Value composite, uint32_t index, Value member) {
  if (info_of(composite).kind == TypeKind::Scalar) return member;
  return emit(Op::Insert, type_of(composite), {composite, member}, index);
}

Value Builder::swizzle(Value vector, std::span<const uint8_t> lanes) {
  const TypeInfo from = info_of(vector);
  const auto count = static_cast<uint32_t>(lanes.size());
  if (from.count == 1) return splat(vector, count);
  if (count == 1) return extract(vector, lanes[0]);
  uint32_t packed = 0;
  bool is_identity = count == from.count;
  for (uint32_t i = 0; i < count; ++i) {
    packed |= uint32_t{lanes[i]} << (8 * i);
    is_identity = is_identity && lanes[i] == i;
  }
  return is_identity ? vector : emit(Op::Shuffle, numeric_type(from.scalar, count), {vector, vector}, packed);
}

Value Builder::slice(Value vector, uint32_t first_lane, uint32_t lane_count) {
  static constexpr uint8_t kLanes[] = {0, 1, 2, 3};
  return swizzle(vector, std::span(kLanes).subspan(first_lane, lane_count));
}

Value Builder::access(Value pointer, Value index) {
  const Type pointee = info_of(pointer).element;
  const bool is_field = module.types[pointee].kind == TypeKind::Struct;
  const Type member = module.types.member(pointee, is_field ? static_cast<uint32_t>(module.constants[index].bits) : 0);
  return emit(Op::Access, module.types.pointer(member), {pointer, index});
}

void Builder::begin_else(Value construct) {
  if (!is_terminated()) emit(Op::Exit, kVoid, {construct});
  emit(Op::Else, kVoid);
}

void Builder::end(Value construct) {
  if (!is_terminated()) emit(Op::Exit, kVoid, {construct});
  emit(Op::End, kVoid, {construct});
}

}  // namespace hlslc::ir
