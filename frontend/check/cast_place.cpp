// FXC lets a cast or a constructor be the target of an assignment, or an `out` argument.

#include "frontend/check/conversion.h"
#include "frontend/check/expression.h"

namespace hlslc::frontend {
namespace {

using Scalars = SmallVector<const Expression*, 16>;

const Expression* scalar_at(Context& context, const Expression* place, uint32_t index) {
  const Type* type = place->type;
  if (type->is(TypeKind::Scalar)) return place;
  const bool is_matrix = type->is(TypeKind::Matrix);
  Expression* scalar = context.make(is_matrix ? ExpressionKind::MatrixCells : ExpressionKind::Swizzle,
                                    context.types.scalar(type->scalar), place->range, {place});
  scalar->lanes = {1, {static_cast<uint8_t>(is_matrix ? index / type->columns * 4 + index % type->columns : index)}};
  scalar->is_place = true;
  scalar->is_read_only = place->is_read_only;
  return scalar;
}

// The place of each scalar that a chain of casts and swizzles yields. Empty if it is anything else, or a splat.
Scalars scalars_of(Context& context, const Expression* value) {
  Scalars scalars;
  const Type* type = value->type;
  if (!type->is_numeric()) return scalars;
  if (value->is_place) {
    for (uint32_t i = 0; i < type->components(); ++i) scalars.push_back(scalar_at(context, value, i));
    return scalars;
  }
  const bool is_cast = value->kind == ExpressionKind::Convert;
  if (!is_cast && value->kind != ExpressionKind::Swizzle && value->kind != ExpressionKind::MatrixCells) return scalars;
  const Nested nested(context, value->location);
  const Type* from = value->operands[0]->type;
  const Scalars all = scalars_of(context, value->operands[0]);
  if (all.size() < type->components()) return scalars;
  const bool takes_corner = is_cast && from->is(TypeKind::Matrix) && type->is(TypeKind::Matrix) &&
                            type->rows <= from->rows && type->columns <= from->columns;
  for (uint32_t i = 0; i < type->components(); ++i) {
    uint32_t index = is_cast ? i : value->lanes.index[i];
    if (value->kind == ExpressionKind::MatrixCells) index = index / 4 * from->columns + index % 4;
    if (takes_corner) index = i / type->columns * from->columns + i % type->columns;
    if (std::ranges::count(scalars, all[index]) > 0) return {};
    scalars.push_back(all[index]);
  }
  return scalars;
}

}  // namespace

const Expression* as_place(Context& context, const Expression* target) {
  if (target->is_place || target->has_effects || !context.rules.casts_are_assignable || !is_plain_data(target->type))
    return target;
  // Only the outermost type converts the value. The casts inside it just choose scalars.
  Scalars parts = scalars_of(context, target);
  const ExpressionKind kind = parts.empty() ? target->kind : ExpressionKind::Gather;
  if (parts.empty()) {
    const bool keeps_prefix =
        target->kind == ExpressionKind::Convert && leaf_count(target->type) <= leaf_count(target->operands[0]->type);
    if (!keeps_prefix && target->kind != ExpressionKind::Gather) return target;
    for (const Expression* part : target->operands) parts.push_back(as_place(context, part));
  }
  for (const Expression* part : parts) {
    if (!require_writable(context, part, "assign to")) return context.invalid();
  }
  Expression* place = context.make(kind, target->type, target->range, parts);
  place->is_place = true;
  return place;
}

}  // namespace hlslc::frontend
