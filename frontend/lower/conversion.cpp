#include "frontend/lower/conversion.h"

#include <algorithm>

#include "support/small_vector.h"

namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Value;

bool is_number(const Type* type) { return type->is_numeric() || type->is(TypeKind::Enum); }
// Whether the type is a matrix in the IR. 1xN and Nx1 matrices are vectors there.
bool has_rows(const Type* type) { return type->rows > 1 && type->columns > 1; }
// Whether the IR has it as a scalar or a vector.
bool is_lanes(const Type* type) { return is_number(type) && !has_rows(type) && !type->is_long_vector(); }

bool holds_address(const ir::TypeTable& types, ir::Type type) {
  type = types.without_arrays(type);
  if (types[type].kind != ir::TypeKind::Struct) return types[type].kind == ir::TypeKind::Address;
  return std::ranges::any_of(types.fields(type),
                             [&](const ir::Field& field) { return holds_address(types, field.type); });
}

// Builds values from a sequence of pieces, and splits each piece only as far as needed.
class Gatherer {
 public:
  Gatherer(ModuleLowering& lowering, ir::Builder& builder, std::span<const TypedValue> pieces)
      : lowering_(lowering), builder_(builder) {
    for (size_t i = pieces.size(); i-- > 0;) push(pieces[i]);
  }

  // Puts a piece at the front of the sequence.
  void push(TypedValue piece) {
    if (leaf_count(piece.type) > 0) pieces_.push_back(piece);
  }

  // For a splat: one number fills every scalar, and every storage word of bit-fields.
  void repeat_last() { repeats_ = true; }
  // For a cast to one number: bit-fields give their whole storage word instead of the first field.
  void keep_words() { keeps_words_ = true; }

  Value take(const Type* type) {
    const ir::Type lowered = lowering_.lower(type);
    if (leaf_count(type) == 0) return builder_.module.constants.zero(lowered);
    while (pieces_.back().type->is_aggregate() && pieces_.back().type != type &&
           (!type->is_aggregate() || leaf_count(pieces_.back().type) > leaf_count(type))) {
      split();
    }
    if (repeats_ && type->is(ObjectKind::BufferPointer))
      return convert_value(lowering_, builder_, pieces_.back(), type);
    if (repeats_ && !is_number(type) && !type->is_aggregate()) return builder_.module.constants.zero(lowered);
    if (!repeats_ && (pieces_.back().type == type || (!is_number(type) && !type->is_aggregate()))) return pop().value;
    if (type->is(TypeKind::Struct)) return take_struct(*type->record);
    if (is_lanes(type)) return take_lanes(ir_scalar(type->scalar), type->components());
    require_fixed_length(builder_.module, lowered, builder_.location);
    lowering_.spend(type->count, builder_.location);
    SmallVector<Value> members;
    for (uint32_t i = 0; i < (has_rows(type) ? type->rows : type->count); ++i) {
      if (repeats_ && i > 0) {
        members.push_back(members[0]);
      } else {
        members.push_back(has_rows(type) ? take_lanes(ir_scalar(type->scalar), type->columns)
                                         : take(type->element.type));
      }
    }
    return builder_.emit(Op::Construct, lowered, members);
  }

 private:
  TypedValue pop() {
    const TypedValue piece = pieces_.back();
    pieces_.pop_back();
    return piece;
  }

  void split() {
    const auto [value, type] = pop();
    require_fixed_length(builder_.module, lowering_.lower(type), builder_.location);
    lowering_.spend(type->is(TypeKind::Struct) ? type->record->fields.size() : type->count, builder_.location);
    if (!type->is(TypeKind::Struct)) {
      const Type* element = has_rows(type) ? lowering_.types->vector(type->scalar, type->columns) : type->element.type;
      for (uint32_t i = has_rows(type) ? type->rows : type->count; i-- > 0;)
        push({builder_.extract(value, i), element});
      return;
    }
    const Record& record = *type->record;
    for (size_t i = record.fields.size(); i-- > 0;) {
      const Variable& field = *record.fields[i];
      const Value member = builder_.extract(value, field.index);
      push({field.bit_width && !keeps_words_ ? extract_bit_field(builder_, member, field) : member, field.type.type});
    }
    if (record.base) push({builder_.extract(value, 0), record.base});
  }

  Value take_lanes(ir::Scalar scalar, uint32_t count) {
    if (repeats_) return builder_.splat(builder_.convert(pieces_.back().value, scalar), count);
    SmallVector<Value, 4> parts;
    for (uint32_t missing = count; missing > 0;) {
      while (pieces_.back().type->is_aggregate() || has_rows(pieces_.back().type) ||
             pieces_.back().type->is_long_vector())
        split();
      const auto [value, type] = pop();
      const uint32_t lanes = type->components();
      const uint32_t used = std::min(lanes, missing);
      if (used < lanes)
        push(
            {builder_.slice(value, used, lanes - used), lowering_.types->scalar_or_vector(type->scalar, lanes - used)});
      parts.push_back(builder_.convert(builder_.slice(value, 0, used), scalar));
      missing -= used;
    }
    return builder_.construct(ir::numeric_type(scalar, count), parts);
  }

  Value take_struct(const Record& record) {
    lowering_.spend(record.fields.size(), builder_.location);
    SmallVector<Value> members;
    if (record.base) members.push_back(take(record.base));
    for (const Variable* field : record.fields) {
      if (repeats_ && field->bit_width) {
        if (field->index == members.size()) members.push_back(take_lanes(ModuleLowering::word_scalar(*field), 1));
        continue;
      }
      const Value value = take(field->type.type);
      if (field->index == members.size()) {
        members.push_back(field->bit_width ? builder_.module.constants.scalar(ModuleLowering::word_scalar(*field), 0)
                                           : value);
      }
      if (field->bit_width) members.back() = insert_bit_field(builder_, members.back(), *field, value);
    }
    return builder_.emit(Op::Construct, lowering_.lower(record.type), members);
  }

  ModuleLowering& lowering_;
  ir::Builder& builder_;
  SmallVector<TypedValue, 16> pieces_;  // in reverse order
  bool repeats_ = false;
  bool keeps_words_ = false;
};

// Matrix truncation keeps the top left corner.
Value cut_matrix(ModuleLowering& lowering, ir::Builder& builder, Value matrix, const Type* to) {
  SmallVector<Value, 4> rows;
  for (uint32_t i = 0; i < to->rows; ++i) {
    rows.push_back(builder.convert(builder.slice(builder.extract(matrix, i), 0, to->columns), ir_scalar(to->scalar)));
  }
  return builder.construct(lowering.lower(to), rows);
}

}  // namespace

Value convert_value(ModuleLowering& lowering, ir::Builder& builder, TypedValue from, const Type* to) {
  const auto [value, type] = from;
  if (type == to) return value;
  if (to->is(TypeKind::Void)) return {};
  const ir::Type lowered = lowering.lower(to);
  if (builder.type_of(value) == lowered) return value;
  if (to->is(ObjectKind::BufferPointer)) return builder.bitcast(builder.convert(value, ir::Scalar::U64), lowered);
  if (type->is(ObjectKind::BufferPointer)) {
    return builder.convert(builder.bitcast(value, ir::numeric_type(ir::Scalar::U64)), ir_scalar(to->scalar));
  }
  if (has_rows(type) && to->is(TypeKind::Matrix) && to->rows <= type->rows && to->columns <= type->columns) {
    return cut_matrix(lowering, builder, value, to);
  }
  const bool is_one_number = is_number(type) && type->components() == 1;
  if (is_one_number && is_lanes(to))
    return builder.splat(builder.convert(value, ir_scalar(to->scalar)), to->components());
  ir::ConstantTable& constants = builder.module.constants;
  // SPIR-V has no null constant of a buffer pointer.
  const bool has_zero = is_plain_data(to) || !holds_address(builder.module.types, lowered);
  if (is_one_number && to->is_aggregate() && has_zero && value == constants.zero(builder.type_of(value)))
    return constants.zero(lowered);
  Gatherer gatherer(lowering, builder, {&from, 1});
  if (is_one_number) gatherer.repeat_last();
  if (is_number(to) && to->components() == 1) gatherer.keep_words();
  return gatherer.take(to);
}

Value gather_values(ModuleLowering& lowering, ir::Builder& builder, std::span<const TypedValue> pieces,
                    const Type* to) {
  return Gatherer(lowering, builder, pieces).take(to);
}

void overwrite_leaves(ModuleLowering& lowering, ir::Builder& builder, TypedValue source,
                      std::span<TypedValue> targets) {
  Gatherer gatherer(lowering, builder, targets);
  gatherer.take(source.type);
  gatherer.push(source);
  for (TypedValue& target : targets) target.value = gatherer.take(target.type);
}

// Vulkan's bit-field instructions take 32 bits only.
Value extract_bit_field(ir::Builder& builder, Value word, const Variable& field) {
  ir::ConstantTable& constants = builder.module.constants;
  const ir::Scalar scalar = ModuleLowering::word_scalar(field);
  const uint32_t width = ir::bit_width(scalar);
  if (width == 32) {
    if (field.type->record && field.type->record->has_unsigned_bit_fields) word = builder.bitcast(word, ir::kUint);
    const Value bits = builder.emit(Op::ExtractBits, builder.type_of(word),
                                    {word, constants.uint32(field.bit_offset), constants.uint32(field.bit_width)});
    return builder.convert(bits, ir_scalar(field.type->scalar));
  }
  const Value at_top =
      builder.binary(Op::ShiftLeft, word, constants.scalar(scalar, width - field.bit_offset - field.bit_width));
  return builder.binary(Op::ShiftRight, at_top, constants.scalar(scalar, width - field.bit_width));
}

Value insert_bit_field(ir::Builder& builder, Value word, const Variable& field, Value value) {
  ir::ConstantTable& constants = builder.module.constants;
  const ir::Scalar scalar = ModuleLowering::word_scalar(field);
  value = builder.convert(value, scalar);
  if (ir::bit_width(scalar) == 32) {
    return builder.emit(Op::InsertBits, builder.type_of(word),
                        {word, value, constants.uint32(field.bit_offset), constants.uint32(field.bit_width)});
  }
  const uint64_t mask = ~uint64_t{0} >> (64 - field.bit_width) << field.bit_offset;
  const Value moved =
      builder.binary(Op::And, builder.binary(Op::ShiftLeft, value, constants.scalar(scalar, field.bit_offset)),
                     constants.scalar(scalar, mask));
  return builder.binary(Op::Or, builder.binary(Op::And, word, constants.scalar(scalar, ~mask)), moved);
}

}  // namespace hlslc::frontend
