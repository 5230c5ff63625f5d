// Expressions that stand as statements and do nothing.

#include "frontend/check/warnings/warnings.h"
#include "frontend/intrinsics/intrinsic.h"
#include "support/messages/warnings.h"

namespace hlslc::frontend {
namespace {

bool only_returns_value(const Expression& call) {
  const Intrinsic* row = call.intrinsic->row;
  if (row->owners)
    return row->name.starts_with("Sample") || row->name.starts_with("Load") || row->name.starts_with("Gather");
  const auto has_row = [&](std::span<const Intrinsic> table) {
    return std::ranges::any_of(table, [&](const Intrinsic& other) { return &other == row; });
  };
  return has_row(math_intrinsics()) || has_row(bit_intrinsics()) || has_row(matrix_intrinsics()) ||
         row->name.starts_with("dd");
}

// To DXC, indexing a resource calls an operator, which might do anything.
bool is_worth_warning(const Expression* value) {
  switch (value->kind) {
    case ExpressionKind::BufferElement:
    case ExpressionKind::Texel:
    case ExpressionKind::Contents:
    case ExpressionKind::HeapElement:
    case ExpressionKind::Sequence:
    case ExpressionKind::Conditional:
    case ExpressionKind::Select:
    case ExpressionKind::ShortCircuit: return false;
    case ExpressionKind::Index: return value->operands[0]->type->is(TypeKind::Array);
    case ExpressionKind::Intrinsic: return only_returns_value(*value);
    default: return !value->type->is(TypeKind::Void) && !value->is_error();
  }
}

}  // namespace

void warn_of_unused_value(Context& context, const syntax::Expression& written, const Expression* value) {
  if (value->has_effects || !is_worth_warning(value)) return;
  const syntax::Expression& inner = without_parentheses(written);
  if (is_in_macro(context, inner.location) || is_in_macro(context, written.range.first)) return;
  if (value->kind == ExpressionKind::Intrinsic) {
    warn(context, written.range, msg::unused_result(value->intrinsic->row->name));
  } else if (written.kind == syntax::ExpressionKind::Binary && is_comparison(written.op)) {
    warn(context, written.location, msg::unused_comparison);
    if (written.op == Operator::Equal && value->kind == ExpressionKind::Binary && value->operands[0]->is_place &&
        !value->operands[0]->is_read_only)
      context.diagnostics.offer_fix({Edit::replace(written.location, "=")});
  } else {
    warn(context, written.range, msg::unused_value);
  }
}

}  // namespace hlslc::frontend
