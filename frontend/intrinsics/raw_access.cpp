#include "frontend/intrinsics/raw_access.h"

#include <algorithm>

namespace hlslc::frontend {

using ir::Op;
using ir::Scalar;
using ir::Value;

RawAccess::RawAccess(ir::Builder& builder, Value buffer, Value address)
    : builder_(builder),
      module_(builder.module),
      layout_(module_, ir::kNaturalLayout),
      words_(builder.emit(Op::BufferData, module_.types.pointer(module_.types.array(ir::kUint, 0)), {buffer})),
      address_(address),
      first_word_(builder.binary(Op::ShiftRight, address, module_.constants.uint32(2))) {}

Value RawAccess::plus(Value value, uint32_t amount) {
  return amount ? builder_.binary(Op::Add, value, module_.constants.uint32(amount)) : value;
}

Value RawAccess::word_pointer(uint32_t offset) { return builder_.access(words_, plus(first_word_, offset / 4)); }

RawAccess::HalfWord RawAccess::half_word(uint32_t offset) {
  const Value address = plus(address_, offset);
  const Value two = module_.constants.uint32(2);
  const Value pointer = builder_.access(words_, builder_.binary(Op::ShiftRight, address, two));
  return {pointer, builder_.binary(Op::ShiftLeft, builder_.binary(Op::And, address, two), module_.constants.uint32(3))};
}

uint32_t RawAccess::member_offset(ir::Type type, uint32_t index) {
  const ir::TypeInfo info = module_.types[type];
  require_fixed_length(module_, type, builder_.location);
  if (info.kind == ir::TypeKind::Struct) return layout_.field_offsets(type)[index];
  return index * (info.kind == ir::TypeKind::Array ? layout_.layout(type).stride : ir::bit_width(info.scalar) / 8);
}

uint32_t RawAccess::cell_offset(ir::TypeInfo matrix, uint32_t row, uint32_t column) const {
  const bool is_by_rows = module_.compilation.options.target.legacy_buffer_matrix_order;
  const uint32_t index = is_by_rows ? row * module_.types[matrix.element].count + column : column * matrix.count + row;
  return index * ir::bit_width(matrix.scalar) / 8;
}

Value RawAccess::load_scalar(Scalar scalar, uint32_t offset) {
  const ir::Type type = ir::numeric_type(scalar);
  if (ir::bit_width(scalar) == 64) return builder_.bitcast(load(ir::numeric_type(Scalar::U32, 2), offset), type);
  if (ir::bit_width(scalar) == 16) {
    const auto [pointer, first_bit] = half_word(offset);
    return builder_.bitcast(
        builder_.convert(builder_.binary(Op::ShiftRight, builder_.load(pointer), first_bit), Scalar::U16), type);
  }
  const Value word = builder_.load(word_pointer(offset));
  return scalar == Scalar::Bool ? builder_.convert(word, scalar) : builder_.bitcast(word, type);
}

void RawAccess::store_scalar(Value value, uint32_t offset) {
  const Scalar scalar = builder_.info_of(value).scalar;
  if (ir::bit_width(scalar) == 64)
    return store_members(builder_.bitcast(value, ir::numeric_type(Scalar::U32, 2)), offset);
  if (ir::bit_width(scalar) == 16) {
    halves_.push_back({offset, builder_.convert(builder_.bitcast(value, ir::numeric_type(Scalar::U16)), Scalar::U32)});
    return;
  }
  const Value word = scalar == Scalar::Bool ? builder_.convert(value, Scalar::U32) : builder_.bitcast(value, ir::kUint);
  builder_.store(word_pointer(offset), word);
}

Value RawAccess::load(ir::Type type, uint32_t offset) {
  const ir::TypeInfo info = module_.types[type];
  if (info.kind == ir::TypeKind::Scalar) return load_scalar(info.scalar, offset);
  if (info.kind == ir::TypeKind::Address) return builder_.bitcast(load_scalar(Scalar::U64, offset), type);
  if (info.kind == ir::TypeKind::Vector && (info.scalar == Scalar::F32 || info.scalar == Scalar::I32)) {
    return builder_.bitcast(load(ir::numeric_type(Scalar::U32, info.count), offset), type);
  }
  SmallVector<Value> members;
  for (uint32_t i = 0; i < info.count; ++i) {
    if (info.kind != ir::TypeKind::Matrix) {
      members.push_back(load(module_.types.member(type, i), offset + member_offset(type, i)));
      continue;
    }
    SmallVector<Value, 4> cells;
    for (uint32_t column = 0; column < module_.types[info.element].count; ++column) {
      cells.push_back(load_scalar(info.scalar, offset + cell_offset(info, i, column)));
    }
    members.push_back(builder_.construct(info.element, cells));
  }
  return builder_.construct(type, members);
}

Value RawAccess::with_half(Value word, Value half, Value first_bit) {
  return builder_.emit(Op::InsertBits, ir::kUint, {word, half, first_bit, module_.constants.uint32(16)});
}

// Uses a compare-exchange loop, since another invocation may be writing the word's other half. A 16-bit view of the
// buffer would be simpler, but needs a device feature.
void RawAccess::store_half_atomically(HalfWord place, Value half) {
  const Value zero = module_.constants.uint32(0);
  const Value mask = builder_.binary(Op::ShiftLeft, module_.constants.uint32(0xFFFF), place.first_bit);
  const Value known = builder_.variable(ir::kUint);
  builder_.store(known, builder_.emit(Op::AtomicOr, ir::kUint, {place.pointer, zero}));
  const Value loop = builder_.emit(Op::Loop, ir::kVoid);
  const Value expected = builder_.load(known);
  const Value found = builder_.emit(Op::AtomicCompareExchange, ir::kUint,
                                    {place.pointer, with_half(expected, half, place.first_bit), expected});
  builder_.store(known, found);
  // Retry only if the other half changed. If this half did, another invocation's store simply counts as the later one.
  const Value changed = builder_.binary(Op::Xor, found, expected);
  const Value is_done = builder_.binary(Op::Or, builder_.compare(Op::Equal, changed, zero),
                                        builder_.compare(Op::NotEqual, builder_.binary(Op::And, changed, mask), zero));
  const Value branch = builder_.begin_if(is_done);
  builder_.emit(Op::Exit, ir::kVoid, {loop});
  builder_.begin_else(branch);
  builder_.end(branch);
  builder_.emit(Op::Continue, ir::kVoid, {loop});
  builder_.end(loop);
}

// Stores the pending halves of a value of `size` bytes that starts `skew` bytes into a word.
void RawAccess::store_halves(uint32_t skew, uint32_t size) {
  for (size_t i = 0; i < halves_.size(); ++i) {
    const auto [offset, half] = halves_[i];
    const uint32_t word_start = (skew + offset) & ~3U;
    const HalfWord place{word_pointer(word_start), module_.constants.uint32(8 * (skew + offset - word_start))};
    if (skew + offset == word_start && i + 1 < halves_.size() && halves_[i + 1].offset == offset + 2) {
      builder_.store(place.pointer, with_half(half, halves_[++i].bits, module_.constants.uint32(16)));
    } else if (word_start >= skew && word_start + 4 <= skew + size) {
      builder_.store(place.pointer, with_half(builder_.load(place.pointer), half, place.first_bit));
    } else {
      store_half_atomically(place, half);
    }
  }
}

void RawAccess::store(Value value) {
  store_members(value, 0);
  if (halves_.empty()) return;
  const auto layout = layout_.layout(builder_.type_of(value));
  std::ranges::sort(halves_, {}, &Half::offset);
  if (layout.alignment >= 4) return store_halves(0, layout.size);
  if (halves_.size() == 1) return store_half_atomically(half_word(halves_[0].offset), halves_[0].bits);
  const Value skew = builder_.binary(Op::And, address_, module_.constants.uint32(2));
  const Value branch = builder_.begin_if(builder_.compare(Op::Equal, skew, module_.constants.uint32(0)));
  store_halves(0, layout.size);
  builder_.begin_else(branch);
  store_halves(2, layout.size);
  builder_.end(branch);
}

void RawAccess::store_members(Value value, uint32_t offset) {
  const ir::Type type = builder_.type_of(value);
  const ir::TypeInfo info = module_.types[type];
  if (info.kind == ir::TypeKind::Scalar) return store_scalar(value, offset);
  if (info.kind == ir::TypeKind::Address)
    return store_scalar(builder_.bitcast(value, ir::numeric_type(Scalar::U64)), offset);
  for (uint32_t i = 0; i < info.count; ++i) {
    const Value member = builder_.extract(value, i);
    if (info.kind != ir::TypeKind::Matrix) {
      store_members(member, offset + member_offset(type, i));
      continue;
    }
    for (uint32_t column = 0; column < module_.types[info.element].count; ++column) {
      store_scalar(builder_.extract(member, column), offset + cell_offset(info, i, column));
    }
  }
}

}  // namespace hlslc::frontend
