#include "frontend/check/expression.h"

#include "frontend/check/builtin.h"
#include "frontend/check/call.h"
#include "frontend/check/conversion.h"
#include "frontend/check/effect/effect.h"
#include "frontend/check/record.h"
#include "frontend/check/template.h"
#include "frontend/check/type_name.h"
#include "frontend/intrinsics/intrinsic.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

const Expression* check_builtin_name(Context& context, const syntax::Expression& written, const Lookup& lookup) {
  const std::string spelling = builtin_spelling(context, *written.name, lookup);
  if (const Expression* constant = find_builtin_constant(context, spelling, written.range)) return constant;
  if (!lookup.scope && sees_vulkan_namespace(context)) {
    if (const Expression* constant = find_builtin_constant(context, "vk::" + spelling, written.range)) return constant;
  }
  if (!find_intrinsic(nullptr, spelling).empty())
    return context.error(written.range, msg::function_not_called(spelling));
  report_unknown(context, *written.name, lookup, Wanted::Values);
  return context.invalid();
}

const Expression* check_name(Context& context, const syntax::Expression& written) {
  Lookup lookup;
  look_up(context, *written.name, Wanted::Values, lookup);
  // Nearly every name is one variable.
  Variable* variable = lookup.found.size() == 1 && !context.state_value ? lookup.found[0]->as<Variable>() : nullptr;
  return variable ? refer_to(context, *variable, written.range) : check_name(context, written, lookup);
}

const Expression* check_cast(Context& context, const syntax::Expression& written) {
  const QualifiedType type = resolve_type(context, *written.type);
  const Expression* value = cast(context, check_expression(context, *written.left), type.type, written.range);
  if (!type.qualifiers.is_coherent || value->is_error()) return value;
  Expression* coherent = context.make(ExpressionKind::Convert, value->type, written.range, {value});
  coherent->is_coherent = true;
  return coherent;
}

const Type* operand_of_size_of(Context& context, const syntax::Expression& written) {
  if (written.type) return resolve_type(context, *written.type).type;
  const Override unevaluated(context.at.is_unevaluated, true);
  const syntax::Expression* operand = written.left;
  if (operand->kind == syntax::ExpressionKind::Parentheses) operand = operand->left;
  if (operand->kind != syntax::ExpressionKind::Name) return check_expression(context, *operand)->type;
  Lookup lookup;
  look_up(context, *operand->name, Wanted::Values, lookup);
  if (!lookup.failed && lookup.found.empty() && look_up_type_instead(context, *operand->name, lookup))
    return resolve_type_name(context, *operand->name, lookup).type;
  return check_name(context, *operand, lookup)->type;
}

const Expression* check_size_of(Context& context, const syntax::Expression& written) {
  const Type* type = operand_of_size_of(context, written);
  if (type->is_error() || !require_complete(context, type, written.range)) return context.invalid();
  const bool has_size = is_plain_data(type) || type->is(TypeKind::Spirv) ||
                        (!contains_resource(type) && (type->is_aggregate() || type->is(ObjectKind::BufferPointer)));
  if (!has_size || type->is_literal() || type->is_open_array()) {
    return context.error(written.range, msg::no_size(context.text(type)));
  }
  return context.make_integer(ScalarKind::Uint, written.range, context.evaluator.size_of(type));
}

const Expression* check_by_kind(Context& context, const syntax::Expression& written) {
  using Kind = syntax::ExpressionKind;
  switch (written.kind) {
    case Kind::Number:
    case Kind::Character:
    case Kind::String:
    case Kind::Boolean: return check_literal(context, written);
    case Kind::Name: return check_name(context, written);
    case Kind::This: return check_this(context, written.range);
    case Kind::Parentheses: return check_expression(context, *written.left);
    case Kind::Prefix:
    case Kind::Postfix: return check_unary(context, written);
    case Kind::Binary: return check_binary(context, written);
    case Kind::Assign: return check_assignment(context, written);
    case Kind::Conditional: return check_conditional(context, written);
    case Kind::Index: return check_index(context, written);
    case Kind::Member: return check_member(context, check_expression(context, *written.left), written);
    case Kind::Call: return check_call(context, written);
    case Kind::Construct: return check_constructor(context, written);
    case Kind::Cast: return check_cast(context, written);
    case Kind::SizeOf: return check_size_of(context, written);
    case Kind::List: return context.error(written.range, msg::misplaced_list);
    case Kind::States: return context.error(written.range, msg::misplaced_sampler_state);
    case Kind::Compile: break;
  }
  return context.error(written.range, msg::misplaced_compile);
}

}  // namespace

const Expression* check_name(Context& context, const syntax::Expression& written, const Lookup& lookup) {
  if (lookup.failed) return context.invalid();
  if (const Expression* value = find_state_value(context, written, !lookup.found.empty())) return value;
  if (lookup.found.empty()) return check_builtin_name(context, written, lookup);
  Entity* entity = lookup.found[0];
  if (Template* origin = entity->as<Template>(); origin && origin->form == Template::Form::Variable) {
    entity = instantiate_variable(context, *origin, *written.name);
    if (!entity) return context.invalid();
  } else if (lookup.found.size() > 1 && entity->kind == EntityKind::Variable && !entity->as<Variable>()->owner) {
    context.error(written.range, msg::ambiguous_name(context.text(entity->name)));
    for (const Entity* candidate : lookup.found) context.diagnostics.report(candidate->location, msg::note_candidate);
    return context.invalid();
  }
  if (Variable* variable = entity->as<Variable>()) return refer_to(context, *variable, written.range);
  return context.error(written.range, msg::function_not_called(context.text(entity->name)));
}

const Expression* check_expression(Context& context, const syntax::Expression& written) {
  const Nested nested(context, written.location);
  const Expression* checked = check_by_kind(context, written);
  if (context.mentions) [[unlikely]]
    context.mentions->values.push_back({written.range, checked->type});
  return checked;
}

}  // namespace hlslc::frontend
