#include "frontend/check/dependent_type.h"

#include <algorithm>

#include "frontend/check/conversion.h"
#include "frontend/check/expression.h"
#include "frontend/check/template.h"

namespace hlslc::frontend {
namespace {

HLSLC_NOINLINE const Type* make_dependent(Context& context, Dependence form, std::span<const TemplateValue> parts,
                                          Symbol name = {}) {
  Type type{.kind = TypeKind::Dependent, .count = static_cast<uint32_t>(form), .name = name, .arguments = parts};
  for (const TemplateValue& part : parts) {
    if (!part.type.type) continue;
    if (part.type->is_error()) return context.types.error();
    type.mentioned_parameters |= part.type->mentioned_parameters;
    if (form != Dependence::Opaque) type.deducible_parameters |= part.type->deducible_parameters;
  }
  return context.types.intern(type);
}

const Type* make_opaque(Context& context, std::span<const TemplateValue> parts, Symbol name = {}) {
  return make_dependent(context, Dependence::Opaque, parts, name);
}

const Type* with_template_arguments(Context& context, TemplateValues& parts, const syntax::Name& name) {
  if (!resolve_template_arguments(context, name.first_argument, parts)) return context.types.error();
  return make_opaque(context, parts, name.word.symbol);
}

HLSLC_NOINLINE TemplateValue describe_constant(Context& context, const Expression* constant) {
  if (const auto integer = evaluate_integer(context, constant)) return untyped_value(*integer);
  const TemplateValue parts[] = {{{constant->type}}, untyped_value(constant->constant.index())};
  return {{make_opaque(context, parts)}};
}

// Not inlined, to keep the frames of the recursion small.
HLSLC_NOINLINE TemplateValue describe_name(Context& context, const syntax::Name& name) {
  Lookup lookup;
  look_up(context, name, Wanted::Values, lookup);
  if (lookup.failed) return {{context.types.error()}};
  if (lookup.dependent_owner) return {{dependent_member(context, lookup.dependent_owner, name)}};
  if (lookup.found.empty() && look_up_type_instead(context, name, lookup))
    return {resolve_type_name(context, name, lookup)};
  TemplateValues parts;
  if (lookup.scope) parts.push_back(untyped_value(lookup.scope->id));
  Entity* entity = lookup.found.empty() ? nullptr : lookup.found[0];
  if (Variable* variable = entity ? entity->as<Variable>() : nullptr) {
    if (variable->storage == Storage::Constant) {
      if (variable->type->is(TypeKind::Dependent)) return {{variable->type.type}};
      return describe_constant(context, refer_to(context, *variable, name.word.location));
    }
    // A function's parameters may have other names in another declaration.
    if (variable->storage == Storage::Parameter) {
      parts = {{variable->type}, untyped_value(variable->index)};
      return {{make_opaque(context, parts)}};
    }
  }
  // A variable is the same however it is named. A function's name stands for whatever the call will find.
  const Template* origin = entity ? entity->as<Template>() : nullptr;
  if (entity && (entity->as<Variable>() || (origin && origin->form == Template::Form::Variable)))
    parts = {untyped_value(static_cast<int64_t>(reinterpret_cast<uintptr_t>(entity)))};
  return {{with_template_arguments(context, parts, name)}};
}

// The expression's structure, with its names resolved. Two expressions are equivalent if this is the same.
TemplateValue describe(Context& context, const syntax::Expression& written) {
  using Kind = syntax::ExpressionKind;
  const Nested nested(context, written.location);
  TemplateValues parts{untyped_value(static_cast<int>(written.kind) << 8 | static_cast<int>(written.op))};
  switch (written.kind) {
    case Kind::Number:
    case Kind::Character:
    case Kind::Boolean: return describe_constant(context, check_literal(context, written));
    case Kind::String: return {{make_opaque(context, parts, Symbol{written.text})}};
    case Kind::Name: return describe_name(context, *written.name);
    case Kind::Parentheses: return describe(context, *written.left);
    case Kind::Member:
      parts.push_back(describe(context, *written.left));
      return {{with_template_arguments(context, parts, *written.name)}};
    case Kind::Conditional: parts.push_back(describe(context, *written.third)); break;
    case Kind::Construct:
    case Kind::Cast:
    case Kind::SizeOf:
      if (written.type) parts.push_back({resolve_type(context, *written.type)});
      break;
    default: break;
  }
  if (written.left) parts.push_back(describe(context, *written.left));
  for (const syntax::Expression* operand = written.right; operand; operand = operand->next)
    parts.push_back(describe(context, *operand));
  return {{make_opaque(context, parts)}};
}

WordMeaning special(SpecialType type) { return {WordClass::Special, static_cast<uint8_t>(type)}; }

bool is_special(const Template& origin, SpecialType type) {
  return origin.form == Template::Form::Builtin && origin.builtin.word_class == WordClass::Special &&
         origin.builtin.code == static_cast<uint8_t>(type);
}

bool take_builtin_apart(Context& context, const Type* type, TemplateValues& parts) {
  using Form = ObjectInfo::Form;
  TypeTable& types = context.types;
  const auto begin = [&](WordMeaning meaning, std::string_view name) {
    parts.push_back(template_as_value(context, builtin_template(context, meaning, context.intern(name))));
  };
  if (type->is(TypeKind::Vector) || type->is(TypeKind::Matrix)) {
    const bool is_matrix = type->is(TypeKind::Matrix);
    begin(special(is_matrix ? SpecialType::Matrix : SpecialType::Vector), is_matrix ? "matrix" : "vector");
    parts.push_back({{types.scalar(type->scalar)}});
    if (is_matrix) parts.push_back({{types.scalar(ScalarKind::Int)}, true, type->rows});
    parts.push_back({{types.scalar(ScalarKind::Int)}, true, type->columns});
  } else if (type->is(TypeKind::Object) && info_of(type->object).form != Form::Plain) {
    const ObjectInfo& info = info_of(type->object);
    begin({WordClass::Object, static_cast<uint8_t>(type->object)}, info.name);
    if (type->element.type) parts.push_back({type->element});
    const bool has_count = info.form == Form::Patch || info.form == Form::Flags || info.form == Form::Pointer;
    if (has_count || info.resource.multisampled) parts.push_back(untyped_value(type->count));
  } else if (type->is(TypeKind::Spirv)) {
    const bool is_opaque = type->arguments[0].value == 0 && type->arguments[1].value == 0;
    begin(special(is_opaque ? SpecialType::SpirvOpaqueType : SpecialType::SpirvType),
          is_opaque ? "SpirvOpaqueType" : "SpirvType");
    parts.push_back(untyped_value(type->count));
    parts.append(type->arguments.subspan(is_opaque ? 2 : 0));
  } else if (type->is(TypeKind::SpirvOperand) && type->count == 1) {
    begin(special(SpecialType::SpirvLiteral), "Literal");
    parts.push_back({{types.intern({.kind = type->kind, .element = type->element, .arguments = type->arguments})}});
  } else if (type->is(TypeKind::SpirvOperand)) {
    begin(special(SpecialType::IntegralConstant), "integral_constant");
    parts.push_back({type->element});
    parts.push_back(untyped_value(type->arguments[0].value));
  }
  return !parts.empty();
}

}  // namespace

bool any_dependent(std::span<const TemplateValue> values) {
  return std::ranges::any_of(values, [](const TemplateValue& value) { return is_dependent(value); });
}

TemplateValue template_as_value(Context& context, Template& origin) {
  if (origin.form == Template::Form::Placeholder) return {{origin.stands_for}};
  return {{context.types.void_type()}, false, 0, &origin};
}

const Type* placeholder(Context& context, size_t index) {
  const TemplateValue number = untyped_value(static_cast<int64_t>(index));
  return context.types.intern({.kind = TypeKind::Dependent,
                               .count = static_cast<uint32_t>(Dependence::Parameter),
                               .arguments = {&number, 1},
                               .mentioned_parameters = parameter_bit(index),
                               .deducible_parameters = parameter_bit(index)});
}

// A built-in template's instance gets the arguments that `take_apart` finds in a real one.
const Type* dependent_instance(Context& context, Template& origin, std::span<const TemplateValue> arguments) {
  TemplateValues parts{template_as_value(context, origin)};
  parts.append(arguments);
  if (is_special(origin, SpecialType::ExtResultId) && arguments.size() == 1) return arguments[0].type.type;
  if (is_special(origin, SpecialType::Vector) && parts.size() < 3) parts.resize(3, untyped_value(4));
  if (is_special(origin, SpecialType::Matrix) && parts.size() < 4) parts.resize(4, untyped_value(4));
  return make_dependent(context, Dependence::Instance, parts);
}

const Type* dependent_member(Context& context, const Type* owner, const syntax::Name& name) {
  TemplateValues parts{{{owner}}};
  return with_template_arguments(context, parts, name);
}

const Type* dependent_conversion(Context& context, const Type* type, const TemplateValue& value) {
  const TemplateValue parts[] = {{{type}}, value};
  return make_dependent(context, Dependence::Conversion, parts);
}

const Type* dependent_value(Context& context, const syntax::Expression& written) {
  const TemplateValue value = describe(context, written);
  return is_dependent(value) || (value.type.type && value.type->is_error()) ? value.type.type : nullptr;
}

const Type* dependent_type_of(Context& context, const syntax::Expression& written) {
  const TemplateValue operand{{dependent_value(context, written)}};
  return operand.type.type ? make_opaque(context, {&operand, 1}) : nullptr;
}

const Type* dependent_array(Context& context, const Type* element, const syntax::List<syntax::Expression>& dimensions) {
  TemplateValues lengths;
  for (const syntax::Expression& dimension : dimensions) {
    lengths.push_back(untyped_value(0));
    if (dimension.right && !resolve_template_argument(context, {nullptr, dimension.right}, lengths.back()))
      return context.types.error();
  }
  if (!element->is(TypeKind::Dependent) && !any_dependent(lengths)) return nullptr;
  for (; !lengths.empty(); lengths.pop_back()) {
    const TemplateValue parts[] = {{{element}}, lengths.back()};
    element = any_dependent(parts) ? make_dependent(context, Dependence::Array, parts)
                                   : context.types.array(element, static_cast<uint32_t>(lengths.back().value));
  }
  return element;
}

const Type* function_type(Context& context, std::span<const TemplateValue> parts) {
  if (any_dependent(parts)) return make_dependent(context, Dependence::Function, parts);
  return context.types.intern({.kind = TypeKind::Function, .arguments = parts});
}

bool take_apart(Context& context, const Type* type, Dependence form, TemplateValues& parts) {
  if (type->is(TypeKind::Dependent) || type->is(TypeKind::Function)) {
    parts.append(type->arguments);
    return form == (type->is(TypeKind::Function) ? Dependence::Function : static_cast<Dependence>(type->count));
  }
  if (type->is(TypeKind::Array)) {
    parts = {{type->element}, untyped_value(type->count)};
    return form == Dependence::Array;
  }
  if (form != Dependence::Instance) return false;
  if (!type->is(TypeKind::Struct)) return take_builtin_apart(context, type, parts);
  if (!type->record->origin) return false;
  parts.push_back(template_as_value(context, *type->record->origin));
  parts.append(type->record->arguments);
  return true;
}

Template& builtin_template(Context& context, WordMeaning meaning, Symbol name) {
  for (Template* known : context.builtin_templates) {
    if (known->builtin.word_class == meaning.word_class && known->builtin.code == meaning.code) return *known;
  }
  auto* origin = context.make_entity<Template>({name});
  origin->form = Template::Form::Builtin;
  origin->builtin = meaning;
  return *context.builtin_templates.emplace_back(origin);
}

}  // namespace hlslc::frontend
