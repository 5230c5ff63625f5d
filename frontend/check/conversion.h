#pragma once

#include <optional>

#include "frontend/check/context.h"

namespace hlslc::frontend {

// What an implicit conversion costs an overload; lower is better, and a call's cost is the sum over its arguments.
using Cost = uint64_t;

// None if the conversion needs a cast, or cannot be made at all.
std::optional<Cost> conversion_cost(Context& context, const Type* from, const Type* to);
// Of a conversion that is possible. DXC ranks conversions in another order, and tells fewer apart.
Cost conversion_cost_in_dxc(Context& context, const Type* from, const Type* to);

const Expression* convert(Context& context, const Expression* value, const Type* to);
const Expression* cast(Context& context, const Expression* value, const Type* to, SourceRange range);
// For `if` and loops: to one bool.
const Expression* to_condition(Context& context, const Expression* value);

// Makes enums their integers and ConstantBuffer<T> its T, as operators and intrinsics see them.
const Expression* decay(Context& context, const Expression* value);
// Gives a literal its default type, such as int or float, for when no other operand decides.
const Expression* settle(Context& context, const Expression* value);
ScalarKind settled_scalar(Context& context, const Expression* value);
// Folds a node of literal type now, while it has its 64 bits.
const Expression* fold_literal(Context& context, const Expression* value);

// The scalar in which an operator works on these two.
ScalarKind common_scalar(ScalarKind left, ScalarKind right);
// Of two numeric types, the one whose shape a binary operator works in. Null if neither converts to the other.
const Type* common_shape(const Type* left, const Type* right);

// Lists what a type flattens to, numbers as their scalar types.
void list_leaves(Context& context, const Type* type, std::vector<const Type*>& leaves);

bool derives_from(const Type* derived, const Type* base);
const Expression* to_base(Context& context, const Expression* object, const Type* base);

ir::Value evaluate(Context& context, const Expression* value);
std::optional<int64_t> evaluate_integer(Context& context, const Expression* value);
// Whether a condition holds, if its constants decide that, as in `kIsOn && x`.
std::optional<bool> known_truth(Context& context, const Expression* condition, int depth = 0);
// Reports "`what` must be a constant integer" if it is not one.
std::optional<int64_t> require_integer(Context& context, const Expression* value, std::string_view what);

}  // namespace hlslc::frontend
