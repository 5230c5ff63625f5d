#include "frontend/check/conversion.h"
#include "frontend/check/expression.h"
#include "frontend/check/record.h"
#include "frontend/check/type_name.h"
#include "frontend/check/warnings/warnings.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

using Operands = SmallVector<const Expression*>;

// Inner braces only group: HLSL flattens them all. False after an error.
bool collect(Context& context, const syntax::Expression* first, Operands& operands) {
  bool is_valid = true;
  for (const syntax::Expression* item = first; item; item = item->next) {
    if (item->kind == syntax::ExpressionKind::List) {
      const Nested nested(context, item->location);
      is_valid = collect(context, item->right, operands) && is_valid;
      continue;
    }
    operands.push_back(check_expression(context, *item));
    is_valid = is_valid && !operands.back()->is_error();
  }
  return is_valid;
}

uint64_t count_leaves(const Operands& operands) {
  uint64_t count = 0;
  for (const Expression* operand : operands) count += leaf_count(operand->type);
  return count;
}

// Resources and other objects do not convert, so each must initialise a member of exactly its type.
bool match_objects(Context& context, Operands& operands, const Type* type) {
  std::vector<const Type*> wanted;
  list_leaves(context, type, wanted);
  size_t next = 0;
  for (const Expression*& operand : operands) {
    if (operand->type->is(TypeKind::Object) || operand->type->is(TypeKind::HeapElement)) {
      if (!operand->type->is_patch()) operand = convert(context, operand, wanted[next]);
      if (operand->is_error()) return false;
    }
    std::vector<const Type*> given;
    list_leaves(context, operand->type, given);
    for (const Type* leaf : given) {
      const Type* place = wanted[next++];
      if (leaf == place || (leaf->is_numeric() && place->is_numeric())) continue;
      context.error(operand->range, msg::cannot_convert(context.text(leaf), context.text(place)));
      return false;
    }
  }
  return true;
}

const Expression* gather(Context& context, Operands& operands, const Type* type, SourceRange range) {
  if (!require_complete(context, type, range)) return context.invalid();
  bool has_objects = !is_plain_data(type);
  for (const Expression*& operand : operands) {
    if (!contains_resource(type)) operand = decay(context, operand);
    if (operand->type->is(TypeKind::Void)) return context.error(operand->range, msg::void_initialiser);
    has_objects = has_objects || !is_plain_data(operand->type);
    if (type->is_numeric() && operand->type->is_numeric()) {
      if (operand->kind == ExpressionKind::Constant && !is_float(type->scalar) && operand->type->is(TypeKind::Scalar))
        warn_of_changed_constant(context, operand, context.types.scalar(type->scalar));
      operand = cast(context, operand, context.types.with_scalar(operand->type, type->scalar), operand->range);
    } else if (operand->kind != ExpressionKind::Constant) {
      operand = settle(context, operand);
    }
  }
  const uint64_t given = count_leaves(operands);
  if (type->is_open_array()) {
    const uint64_t each = std::max<uint64_t>(leaf_count(type->element.type), 1);
    type = context.types.array(type->element.type,
                               static_cast<uint32_t>(std::max<uint64_t>((given + each - 1) / each, 1)));
  }
  const uint64_t wanted = leaf_count(type);
  if (given != wanted) {
    return context.error(range, msg::component_count(context.text(type), wanted, wanted == 1 ? "" : "s", given,
                                                     given == 1 ? "is" : "are"));
  }
  if (wanted > kMaxGatheredLeaves) return context.error(range, msg::initialiser_too_large(kMaxGatheredLeaves));
  if (has_objects && !match_objects(context, operands, type)) return context.invalid();
  return context.make(ExpressionKind::Gather, type, range, operands);
}

// `float4(x)` becomes `(float4)(x)`, in parentheses of its own if a swizzle or an index follows.
void offer_cast(Context& context, SourceRange constructor) {
  const SourceManager& sources = context.compilation.sources;
  const std::string_view rest = sources.text_from(sources.spelling_location(constructor.last));
  const size_t next = rest.find_first_not_of(" \t\n", 1);
  const Edit end_of_type = Edit::after(constructor.first, ")");
  if (next == rest.npos || (rest[next] != '.' && rest[next] != '['))
    return context.diagnostics.offer_fix({Edit::before(constructor.first, "("), end_of_type});
  context.diagnostics.offer_fix(
      {Edit::before(constructor.first, "(("), end_of_type, Edit::after(constructor.last, ")")});
}

}  // namespace

const Expression* check_constructor(Context& context, const syntax::Expression& written) {
  const Type* type = resolve_type(context, *written.type).type;
  Operands operands;
  if (!collect(context, written.right, operands) || type->is_error()) return context.invalid();
  const Expression* value = construct(context, type, operands, written.range);
  if (value->is_error() && operands.size() == 1 && type->is_numeric() &&
      conversion_cost(context, operands[0]->type, type) && !written.type->name->has_arguments &&
      !written.type->name->qualifier) {
    offer_cast(context, written.range);
  }
  return value;
}

const Expression* construct(Context& context, const Type* type, std::span<const Expression* const> arguments,
                            SourceRange range) {
  Operands operands(arguments);
  if (operands.size() == 1) {
    const Type* from = operands[0]->type;
    const bool only_reshapes = from->is_numeric() && type->is_numeric() && from->components() == type->components();
    if (from->is_numeric() && type->is_numeric() && !only_reshapes && context.rules.constructors_need_every_component)
      return gather(context, operands, type, range);
    if (!only_reshapes || conversion_cost(context, from, type)) return cast(context, operands[0], type, range);
  }
  if (type->is(ObjectKind::RayQuery) && operands.empty()) return context.make(ExpressionKind::NewQuery, type, range);
  if (!type->is_numeric() && !(type->is(TypeKind::Struct) && context.rules.has_struct_constructors)) {
    return context.error(range, msg::no_constructor(context.text(type)));
  }
  return gather(context, operands, type, range);
}

const Expression* check_initialiser(Context& context, const syntax::Expression& written, const Type* type) {
  if (written.kind != syntax::ExpressionKind::List) {
    warn_of_comma(context, written);
    return convert(context, check_expression(context, written), type);
  }
  Operands operands;
  if (!collect(context, written.right, operands) || type->is_error()) return context.invalid();
  return gather(context, operands, type, written.range);
}

}  // namespace hlslc::frontend
