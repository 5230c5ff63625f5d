// Binds a template's parameters to arguments, in a scope of their own.

#include <algorithm>

#include "frontend/check/dependent_type.h"
#include "frontend/check/template.h"

namespace hlslc::frontend {
namespace {

const syntax::TemplateArgument* default_argument(const Pattern& declaration, size_t index) {
  for (const syntax::Declaration& parameter : declaration.head->parameters) {
    if (index-- == 0) return parameter.as<syntax::TemplateParameter>().default_argument;
  }
  return nullptr;
}

Position position_inside(Context& context, const Pattern& pattern) {
  return {context.scopes.make(Scope::Kind::Bindings, pattern.scope), nullptr, context.at.instantiation,
          pattern.visible_until};
}

bool report_wrong_kind(Context& context, const syntax::TemplateParameter& parameter, std::string_view wanted,
                       SourceLocation wanted_at) {
  context.error(wanted_at, msg::template_argument_kind(context.text(parameter.name.symbol), wanted));
  return false;
}

bool bind_type(Context& context, const syntax::TemplateParameter& parameter, TemplateValue& value,
               SourceLocation wanted_at) {
  if (value.is_value || value.named_template) return report_wrong_kind(context, parameter, "a type", wanted_at);
  auto* alias = context.make_entity<Alias>(parameter.name);
  alias->type = value.type;
  context.scopes.declare(context.at.scope, alias);
  return true;
}

// Whether `origin` can be given the arguments that the template parameter takes.
bool takes_same_arguments(const syntax::TemplateParameter& parameter, const Template& origin) {
  if (!origin.declarations) return true;
  const syntax::Declaration* wanted = parameter.parameters.first;
  for (const syntax::Declaration& declaration : origin.declarations->head->parameters) {
    const auto& own = declaration.as<syntax::TemplateParameter>();
    if (!wanted) return own.default_argument;
    if (!have_same_kind(own, wanted->as<syntax::TemplateParameter>())) return false;
    wanted = wanted->next;
  }
  return !wanted;
}

bool bind_template(Context& context, const syntax::TemplateParameter& parameter, TemplateValue& value,
                   SourceLocation wanted_at) {
  TemplateValues parts;
  if (value.is_bare_name && take_apart(context, value.type.type, Dependence::Instance, parts)) value = parts[0];
  Template* origin = value.named_template;
  if (is_dependent(value)) {
    origin = context.make_entity<Template>(parameter.name);
    origin->form = Template::Form::Placeholder;
    origin->stands_for = value.type.type;
  }
  if (!origin) return report_wrong_kind(context, parameter, "a template", wanted_at);
  if (!takes_same_arguments(parameter, *origin))
    return report_wrong_kind(context, parameter, "a template with the same kinds of parameters", wanted_at);
  context.scopes.declare(context.at.scope, parameter.name.symbol, origin);
  return true;
}

bool convert_value(Context& context, const syntax::TemplateParameter& parameter, const Type* type, TemplateValue& value,
                   SourceLocation wanted_at) {
  if ((!type->is(TypeKind::Scalar) && !type->is(TypeKind::Enum)) || is_float(type->scalar)) {
    context.error(parameter.location, msg::template_value_type(context.text(type)));
    return false;
  }
  const Type* given = value.type.type ? value.type.type : type;
  if (given != type && (type->is(TypeKind::Enum) || (given->is(TypeKind::Enum) && given->record->is_scoped_enum))) {
    context.error(wanted_at, msg::template_value_conversion(context.text(parameter.name.symbol), context.text(type),
                                                            context.text(given)));
    return false;
  }
  const ir::Scalar scalar = ir_scalar(type->scalar);
  const uint64_t bits = type->scalar == ScalarKind::Bool ? value.value != 0 : static_cast<uint64_t>(value.value);
  value = {{type}, true, ir::integer_from_bits(scalar, context.constants[context.constants.scalar(scalar, bits)].bits)};
  return true;
}

bool bind_value(Context& context, const syntax::TemplateParameter& parameter, const Type* type, TemplateValue& value,
                SourceLocation wanted_at) {
  if (!value.is_value && !is_dependent(value)) return report_wrong_kind(context, parameter, "a value", wanted_at);
  if (type->is_error()) return false;
  auto* constant = context.make_entity<Variable>(parameter.name);
  constant->storage = Storage::Constant;
  if (is_dependent(value)) {
    constant->type = value.type;
  } else if (type->is(TypeKind::Dependent)) {
    constant->type = {dependent_conversion(context, type, value)};
  } else {
    if (!convert_value(context, parameter, type, value, wanted_at)) return false;
    constant->type = {type, {.is_const = true}};
    constant->constant = context.constants.scalar(ir_scalar(type->scalar), static_cast<uint64_t>(value.value));
  }
  context.scopes.declare(context.at.scope, constant);
  return true;
}

// `value_type` gets the type of a value parameter.
bool bind_parameter(Context& context, const syntax::TemplateParameter& parameter, TemplateValue& value,
                    SourceLocation wanted_at, const Type*& value_type) {
  bool is_bound = false;
  if (parameter.value_type) {
    value_type = resolve_type(context, *parameter.value_type).type;
    is_bound = bind_value(context, parameter, value_type, value, wanted_at);
  } else {
    is_bound = (parameter.is_template ? bind_template : bind_type)(context, parameter, value, wanted_at);
  }
  value.is_bare_name = false;
  context.at.is_symbolic |= is_dependent(value);
  return is_bound;
}

// A default argument from another declaration uses that declaration's names for the parameters before it.
bool resolve_default(Context& context, const Pattern& pattern, const Pattern* declarations,
                     std::span<const TemplateValue> earlier, TemplateValue& value) {
  const syntax::TemplateArgument* written = default_argument(*declarations, earlier.size());
  if (declarations == &pattern) return resolve_template_argument(context, *written, value);
  const Override position(context.at, position_inside(context, *declarations));
  const syntax::Declaration* parameter = declarations->head->parameters.first;
  for (TemplateValue known : earlier) {
    const Type* value_type = nullptr;
    if (!bind_parameter(context, parameter->as<syntax::TemplateParameter>(), known, parameter->location, value_type))
      return false;
    parameter = parameter->next;
  }
  return resolve_template_argument(context, *written, value);
}

}  // namespace

Deduced as_deduced(std::span<const TemplateValue> values) {
  Deduced deduced;
  for (const TemplateValue& value : values) deduced.push_back(value);
  return deduced;
}

bool have_same_kind(const syntax::TemplateParameter& first, const syntax::TemplateParameter& second) {
  return first.is_template == second.is_template && !first.value_type == !second.value_type &&
         first.parameters.size() == second.parameters.size();
}

std::optional<Position> bind_arguments(Context& context, const Pattern& pattern, const Deduced& given,
                                       SourceLocation wanted_at, TemplateValues& values, const Pattern* declarations) {
  if (const uint32_t most = pattern.head->parameters.size(); given.size() > most) {
    context.error(wanted_at, msg::too_many_template_arguments(most, most == 1 ? "" : "s"));
    return std::nullopt;
  }
  const Override position(context.at, position_inside(context, pattern));
  for (const syntax::Declaration& declaration : pattern.head->parameters) {
    const auto& parameter = declaration.as<syntax::TemplateParameter>();
    const size_t index = values.size();
    const std::optional<TemplateValue> known = index < given.size() ? given[index] : std::nullopt;
    TemplateValue value = known.value_or(TemplateValue{});
    if (!known) {
      const Pattern* with_default = declarations;
      while (with_default && !default_argument(*with_default, index)) with_default = with_default->next;
      if (!with_default) context.error(wanted_at, msg::template_argument_missing(context.text(parameter.name.symbol)));
      if (!with_default || !resolve_default(context, pattern, with_default, values, value)) return std::nullopt;
    }
    const Type* value_type = nullptr;
    if (!bind_parameter(context, parameter, value, wanted_at, value_type)) return std::nullopt;
    values.push_back(value);
  }
  return context.at;
}

bool complete_arguments(Context& context, const Template& origin, std::span<const TemplateValue> written,
                        SourceLocation wanted_at, TemplateValues& values) {
  // A type for each type parameter is the usual case, and needs no scope.
  const Pattern& pattern = *origin.declarations;
  const syntax::Declaration* next = pattern.head->parameters.first;
  const bool are_types = std::ranges::all_of(written, [&](const TemplateValue& value) {
    if (!next || value.is_value || value.named_template || value.is_bare_name) return false;
    const auto& parameter = std::exchange(next, next->next)->as<syntax::TemplateParameter>();
    return !parameter.value_type && !parameter.is_template;
  });
  if (!are_types || next)
    return bind_arguments(context, pattern, as_deduced(written), wanted_at, values, &pattern).has_value();
  values.append(written);
  return true;
}

Position bind_placeholders(Context& context, Pattern& pattern) {
  const Override position(context.at, position_inside(context, pattern));
  SmallVector<const Type*> value_types;
  for (const syntax::Declaration& parameter : pattern.head->parameters) {
    TemplateValue value{{placeholder(context, value_types.size())}};
    value_types.push_back(nullptr);
    bind_parameter(context, parameter.as<syntax::TemplateParameter>(), value, parameter.location, value_types.back());
  }
  pattern.value_types = context.arena.copy(value_types);
  return context.at;
}

}  // namespace hlslc::frontend
