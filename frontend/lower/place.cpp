#include "frontend/check/context.h"
#include "frontend/intrinsics/intrinsic.h"
#include "frontend/lower/function_lowering.h"

namespace hlslc::frontend {

using ir::Op;
using ir::Value;
using StepKind = Place::Step::Kind;

namespace {

bool is_identity(Lanes lanes) {
  for (uint8_t i = 0; i < lanes.count; ++i) {
    if (lanes.index[i] != i) return false;
  }
  return true;
}

}  // namespace

Value FunctionLowering::uniform_pointer(const Variable& member) {
  Value data = lowering_.global_of(*member.block);
  if (const ir::TypeInfo handle = module_.types[module_.globals[data.index()].type];
      handle.kind == ir::TypeKind::Resource) {
    data = builder_.emit(Op::BufferData, module_.types.pointer(handle.element), {builder_.load(data)});
  }
  return builder_.access(data, member.index);
}

Place FunctionLowering::variable_place(Variable& variable) {
  if (variable.constant) return {Place::Root::Value, variable.constant};
  Place place{Place::Root::Pointer};
  place.is_precise = variable.modifiers.has(syntax::Modifier::Precise);
  if (variable.storage == Storage::BlockMember && !variable.is_written)
    return {Place::Root::Pointer, uniform_pointer(variable)};
  const bool is_own = variable.storage == Storage::Local || variable.storage == Storage::Parameter;
  place.base = is_own ? variable.lowered : lowering_.global_of(variable);
  // A variable has no storage in an unevaluated operand, or if a jump skipped its declaration. Give it a temporary.
  if (!place.base) place.base = builder_.variable(lowering_.lower(variable.type.type));
  if (builder_.info_of(place.base).kind != ir::TypeKind::Pointer) place.root = Place::Root::Value;
  place.is_private = is_own ? variable.passing == Passing::In
                            : variable.storage == Storage::Static || variable.storage == Storage::StaticLocal;
  return place;
}

Place FunctionLowering::place_of(const Expression& expression) {
  const auto operands = expression.operands;
  switch (expression.kind) {
    case ExpressionKind::Variable: mark(expression); return variable_place(*expression.variable);
    case ExpressionKind::This: return {Place::Root::Pointer, this_};
    case ExpressionKind::Index: return index_place(expression);
    case ExpressionKind::Field:
    case ExpressionKind::Base:
    case ExpressionKind::Swizzle:
    case ExpressionKind::MatrixCells: break;
    case ExpressionKind::Assign:
    case ExpressionKind::Update: {
      Place target;
      lower_assignment(expression, target);
      return target;
    }
    case ExpressionKind::BufferElement: {
      const Value buffer = value_of(*operands[0]);
      const Value index = value_of(*operands[1]);
      mark(expression);
      return {Place::Root::Pointer, element_pointer(builder_, buffer, index)};
    }
    case ExpressionKind::Contents: {
      const Op op = operands[0]->type->is_block() ? Op::BufferData : Op::AddressData;
      return {Place::Root::Pointer,
              builder_.emit(op, module_.types.pointer(lowering_.lower(expression.type)), {value_of(*operands[0])})};
    }
    case ExpressionKind::Texel:
      return {Place::Root::Texel, value_of(*operands[0]), value_of(*operands[1]),
              operands.size() > 2 ? value_of(*operands[2]) : Value{}, expression.type};
    default:
      return expression.is_place ? Place{.root = Place::Root::Parts, .parts = &expression}
                                 : Place{Place::Root::Value, value_of(expression)};
  }
  Place place = place_of(*operands[0]);
  mark(expression);
  if (expression.kind == ExpressionKind::Swizzle) {
    enter_lanes(place, expression.lanes, operands[0]->type->columns);
  } else if (expression.kind == ExpressionKind::MatrixCells) {
    enter_cells(place, expression.lanes, operands[0]->type);
  } else if (expression.kind == ExpressionKind::Base) {
    enter_member(place, 0);
  } else {
    const Variable& field = *expression.variable;
    enter_member(place, field.index);
    if (field.bit_width) place.steps.push_back({StepKind::Bits, {}, {}, &field});
    place.is_precise = place.is_precise || field.modifiers.has(syntax::Modifier::Precise);
  }
  return place;
}

Place FunctionLowering::index_place(const Expression& expression) {
  const Type* type = expression.operands[0]->type;
  // If the base has side effects, DXC evaluates the index first.
  const bool index_is_first = expression.operands[0]->has_effects;
  Value index = index_is_first ? value_of(*expression.operands[1]) : Value{};
  Place place = place_of(*expression.operands[0]);
  if (!index_is_first) index = value_of(*expression.operands[1]);
  mark(expression);
  uint32_t count = type->is(TypeKind::Vector) ? type->columns : type->rows;
  if (type->is_aggregate()) count = type->length ? 0 : type->count;
  // In the IR, a vector of one lane is a scalar and a matrix of one row is a vector, so this index is dropped.
  if (type->is_numeric() && count == 1) return place;
  const bool picks_lane =
      type->is_numeric() && !type->is_long_vector() && (type->is(TypeKind::Vector) || type->columns == 1);

  if (index.is_constant() && constants_[index].kind == ir::ConstantKind::Scalar && count > 0) {
    // An index out of bounds has no defined result, but the module must be valid, so it is clamped.
    const auto known = static_cast<uint32_t>(std::min<uint64_t>(constants_[index].bits, count - 1));
    if (picks_lane) {
      enter_lanes(place, {1, {static_cast<uint8_t>(known)}}, count);
    } else {
      enter_member(place, known);
    }
    return place;
  }
  if (picks_lane && !place.is_pointer()) {
    enter_dynamic_lane(place, index);
    return place;
  }
  place.base = builder_.access(pointer_to(place), index);
  place.root = Place::Root::Pointer;
  place.steps.clear();
  return place;
}

// Indexes a swizzle at run time. In shared memory the lane gets its own pointer, so that a store or an atomic touches
// no other lane.
void FunctionLowering::enter_dynamic_lane(Place& place, Value index) {
  if (place.root != Place::Root::Pointer || place.is_private) {
    place.steps.push_back({StepKind::DynamicLane, {}, index});
    return;
  }
  const Place::Step step = place.steps.back();
  place.steps.clear();
  if (module_.types[builder_.info_of(place.base).element].kind == ir::TypeKind::Scalar) return;
  const Override flags(builder_.flags, {});
  const auto apply = [&](Op op, Value left, uint32_t right) {
    return builder_.binary(op, left, constants_.uint32(right));
  };
  uint32_t table = 0;  // the swizzle's lane indices, four bits each
  for (uint32_t i = 0; i < step.lanes.count; ++i) table |= uint32_t{step.lanes.index[i]} << (4 * i);
  const Value first_bit = apply(Op::ShiftLeft, builder_.convert(index, ir::Scalar::U32), 2);
  const Value entry = builder_.binary(Op::ShiftRight, constants_.uint32(table), first_bit);
  if (step.kind == StepKind::Cells)
    place.base = builder_.access(place.base, apply(Op::And, apply(Op::ShiftRight, entry, 2), 3));
  place.base = builder_.access(place.base, apply(Op::And, entry, 3));
}

void FunctionLowering::enter_member(Place& place, uint32_t index) {
  if (place.is_pointer()) {
    place.base = builder_.access(place.base, index);
  } else {
    place = {Place::Root::Value, builder_.extract(load(place), index)};
  }
}

void FunctionLowering::enter_lanes(Place& place, Lanes lanes, uint32_t lane_count) {
  if (!place.steps.empty() &&
      (place.steps.back().kind == StepKind::Swizzle || place.steps.back().kind == StepKind::Cells)) {
    Lanes& outer = place.steps.back().lanes;
    for (uint8_t i = 0; i < lanes.count; ++i) lanes.index[i] = outer.index[lanes.index[i]];
    outer = lanes;
    if (lanes.count > 1 || place.root != Place::Root::Pointer || place.is_private || place.steps.size() > 1) return;
    // One lane of shared memory gets a pointer, as if it had been named directly.
    const bool is_cell = place.steps[0].kind == StepKind::Cells;
    place.steps.clear();
    if (is_cell) enter_member(place, lanes.index[0] / 4);
    if (module_.types[builder_.info_of(place.base).element].kind != ir::TypeKind::Scalar)
      enter_member(place, lanes.index[0] % 4);
  } else if (place.is_pointer() && lanes.count == 1 && lane_count > 1) {
    enter_member(place, lanes.index[0]);
  } else if (lanes.count != lane_count || !is_identity(lanes)) {
    place.steps.push_back({StepKind::Swizzle, lanes});
  }
}

void FunctionLowering::enter_cells(Place& place, Lanes cells, const Type* matrix) {
  if (matrix->rows == 1 || matrix->columns == 1) {
    for (uint8_t& cell : cells.index) cell = static_cast<uint8_t>(cell / 4 + cell % 4);
    enter_lanes(place, cells, matrix->components());
  } else if (cells.count == 1) {
    enter_member(place, cells.index[0] / 4);
    enter_lanes(place, {1, {static_cast<uint8_t>(cells.index[0] % 4)}}, matrix->columns);
  } else {
    place.steps.push_back({StepKind::Cells, cells});
  }
}

// Swizzles, bit-fields and rvalues have no pointer, so they are spilled to a temporary.
Value FunctionLowering::pointer_to(const Place& place) {
  if (place.is_pointer()) return place.base;
  const Value value = load(place);
  const bool is_query = builder_.info_of(value).kind == ir::TypeKind::RayQuery;
  if (value.is_constant() && function_ && !is_query) return lowering_.constant_global(value);
  const Value copy = builder_.variable(builder_.type_of(value));
  builder_.store(copy, value);
  return copy;
}

Value FunctionLowering::load_root(const Place& place) {
  if (place.root == Place::Root::Value) return place.base;
  if (place.root == Place::Root::Parts) return value_of(*place.parts);
  if (place.root == Place::Root::Pointer) return builder_.load(place.base);
  const ir::ResourceInfo image = module_.types.resource_info(builder_.type_of(place.base));
  const bool has_levels = !image.writable && !image.multisampled && image.dimension != ir::ImageDimension::Buffer;
  const Value level = place.level ? place.level : constants_.uint32(0);
  const Type* lanes = lowering_.types->vector(lowering_.texel_type(place.texel)->scalar, 4);
  const Value texel = builder_.emit(
      Op::ImageLoad, lowering_.lower(lanes),
      {place.base, place.coordinate, has_levels ? level : Value{}, image.multisampled ? level : Value{}, {}});
  return convert(texel, lanes, place.texel);
}

Value FunctionLowering::pick(Value whole, const Place::Step& step) {
  const ir::Scalar scalar = builder_.info_of(whole).scalar;
  switch (step.kind) {
    case StepKind::Swizzle: return builder_.swizzle(whole, step.lanes.span());
    case StepKind::DynamicLane: return builder_.emit(Op::ExtractDynamic, ir::numeric_type(scalar), {whole, step.index});
    case StepKind::Bits: return extract_bit_field(builder_, whole, *step.bit_field);
    case StepKind::Cells: break;
  }
  SmallVector<Value, 4> cells;
  for (const uint8_t cell : step.lanes.span())
    cells.push_back(builder_.extract(builder_.extract(whole, cell / 4), cell % 4));
  return builder_.construct(ir::numeric_type(scalar, step.lanes.count), cells);
}

Value FunctionLowering::put_back(Value whole, const Place::Step& step, Value part) {
  const ir::Type type = builder_.type_of(whole);
  const Lanes& lanes = step.lanes;
  if (step.kind == StepKind::DynamicLane) return builder_.emit(Op::InsertDynamic, type, {whole, part, step.index});
  if (step.kind == StepKind::Bits) return insert_bit_field(builder_, whole, *step.bit_field, part);
  if (step.kind == StepKind::Cells) {
    for (uint32_t i = 0; i < lanes.count; ++i) {
      const Value row = builder_.extract(whole, lanes.index[i] / 4);
      whole = builder_.insert(whole, lanes.index[i] / 4,
                              builder_.insert(row, lanes.index[i] % 4, builder_.extract(part, i)));
    }
    return whole;
  }
  if (lanes.count == 1) return builder_.insert(whole, lanes.index[0], part);
  const auto count = static_cast<uint8_t>(module_.types[type].count);
  const bool replaces_all = lanes.count == count;
  uint8_t sources[] = {0, 1, 2, 3};
  for (uint8_t i = 0; i < lanes.count; ++i) sources[lanes.index[i]] = replaces_all ? i : count + i;
  if (replaces_all) return builder_.swizzle(part, {sources, count});
  uint32_t packed = 0;
  for (uint32_t i = 0; i < count; ++i) packed |= uint32_t{sources[i]} << (8 * i);
  return builder_.emit(Op::Shuffle, type, {whole, part}, packed);
}

Value FunctionLowering::load(const Place& place) {
  Value value = load_root(place);
  for (const Place::Step& step : place.steps) value = pick(value, step);
  return value;
}

void FunctionLowering::store(const Place& place, Value value) {
  if (place.is_precise) value = builder_.unary(Op::Precise, value);
  if (const size_t count = place.steps.size(); count > 0) {
    const Place::Step& first = place.steps[0];
    const bool has_lanes = first.kind == StepKind::Swizzle || first.kind == StepKind::Cells;
    const bool is_scalar_root = place.root == Place::Root::Pointer &&
                                module_.types[builder_.info_of(place.base).element].kind == ir::TypeKind::Scalar;
    // In shared memory, store only the named lanes, since other invocations may be writing the rest.
    const bool stores_lanes =
        place.root == Place::Root::Pointer && has_lanes && !is_scalar_root &&
        (first.kind == StepKind::Cells ||
         (!place.is_private && first.lanes.count < module_.types[builder_.info_of(place.base).element].count));
    const bool replaces_all =
        first.kind == StepKind::Swizzle && !place.parts && count == 1 &&
        first.lanes.count ==
            (place.texel ? place.texel->components() : module_.types[builder_.info_of(place.base).element].count);
    SmallVector<Value, 4> wholes;
    if (count > 1 || !stores_lanes) wholes.push_back(replaces_all ? value : load_root(place));
    for (size_t i = 0; i + 1 < count; ++i) wholes.push_back(pick(wholes[i], place.steps[i]));
    for (size_t i = count; i-- > (stores_lanes ? 1 : 0);) value = put_back(wholes[i], place.steps[i], value);
    if (stores_lanes) return store_lanes(place.base, first, value);
  }
  if (place.root == Place::Root::Pointer) return builder_.store(place.base, value);
  if (place.root == Place::Root::Parts) return store_parts(*place.parts, value);
  const bool is_multisampled = module_.types.resource_info(builder_.type_of(place.base)).multisampled;
  const Value sample = is_multisampled && !place.level ? constants_.uint32(0) : place.level;
  builder_.emit(Op::ImageStore, ir::kVoid,
                {place.base, place.coordinate, convert(value, place.texel, lowering_.texel_type(place.texel)), sample});
}

void FunctionLowering::store_parts(const Expression& parts, Value value) {
  std::vector<Place> places;
  SmallVector<TypedValue> values;
  for (const Expression* part : parts.operands) {
    places.push_back(place_of(*part));
    values.push_back({load(places.back()), part->type});
  }
  overwrite_leaves(lowering_, builder_, {value, parts.type}, values);
  for (size_t i = 0; i < places.size(); ++i) store(places[i], values[i].value);
}

void FunctionLowering::store_lanes(Value pointer, const Place::Step& step, Value value) {
  for (uint32_t i = 0; i < step.lanes.count; ++i) {
    const uint32_t lane = step.lanes.index[i];
    const Value target = step.kind == StepKind::Cells ? builder_.access(builder_.access(pointer, lane / 4), lane % 4)
                                                      : builder_.access(pointer, lane);
    builder_.store(target, builder_.extract(value, i));
  }
}

// When a whole struct is written, this marks the values of its `precise` fields.
Value FunctionLowering::with_precise_fields(Value value, const Type* type) {
  const Type* element = type->without_arrays();
  if (!element->is(TypeKind::Struct) || !element->record->has_precise_fields) return value;
  if (element != type) return contains_resource(type) ? value : builder_.unary(Op::Precise, value);
  const Record& record = *type->record;
  if (record.base) value = builder_.insert(value, 0, with_precise_fields(builder_.extract(value, 0), record.base));
  for (const Variable* field : record.fields) {
    const Value member = builder_.extract(value, field->index);
    const Value marked = field->modifiers.has(syntax::Modifier::Precise)
                             ? builder_.unary(Op::Precise, member)
                             : with_precise_fields(member, field->type.type);
    if (marked != member) value = builder_.insert(value, field->index, marked);
  }
  return value;
}

}  // namespace hlslc::frontend
