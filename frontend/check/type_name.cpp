#include "frontend/check/type_name.h"

#include <algorithm>

#include "frontend/check/builtin.h"
#include "frontend/check/conversion.h"
#include "frontend/check/dependent_type.h"
#include "frontend/check/expression.h"
#include "frontend/check/function.h"
#include "frontend/check/record.h"
#include "frontend/check/template.h"
#include "frontend/syntax/parser.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

using syntax::Modifier;

const Type* with_sign(Context& context, const Type* type, const syntax::TypeSpecifier& specifier) {
  using enum ScalarKind;
  if (!type->is_numeric() || !is_integer(type->scalar)) {
    return context.error(specifier.range, msg::bad_signedness(context.text(type)))->type;
  }
  if (!specifier.modifiers.has(Modifier::Unsigned)) return type;
  switch (type->scalar) {
    case Min12Int:
    case Min16Int: return context.types.with_scalar(type, Min16Uint);
    case NativeMin12Int:
    case NativeMin16Int:
    case Int16: return context.types.with_scalar(type, Uint16);
    case Int: return context.types.with_scalar(type, Uint);
    case Int64: return context.types.with_scalar(type, Uint64);
    default: return type;
  }
}

void apply_modifiers(Context& context, QualifiedType& type, const syntax::TypeSpecifier& specifier) {
  const syntax::ModifierSet modifiers = specifier.modifiers;
  Qualifiers& qualifiers = type.qualifiers;
  qualifiers.is_const |= modifiers.has(Modifier::Const) && !qualifiers.is_reference;
  qualifiers.is_volatile |= modifiers.has(Modifier::Volatile) && !qualifiers.is_reference;
  if (type->is(TypeKind::Dependent)) return;
  if (modifiers.has(Modifier::Unsigned, Modifier::Signed)) type.type = with_sign(context, type.type, specifier);
  const Type* element = type->without_arrays();
  if (modifiers.has(Modifier::GloballyCoherent, Modifier::ReorderCoherent)) {
    qualifiers.is_coherent = element->is_resource() && info_of(element->object).resource.writable;
  }
  if (modifiers.has(Modifier::RowMajor, Modifier::ColumnMajor)) {
    qualifiers.row_major = modifiers.has(Modifier::RowMajor);
    qualifiers.column_major = modifiers.has(Modifier::ColumnMajor);
    if (qualifiers.row_major && qualifiers.column_major) {
      context.error(specifier.range, msg::both_majors);
    } else if (!element->is(TypeKind::Matrix) && !element->is_error() && !context.at.instantiation) {
      context.error(specifier.range, msg::major_on_non_matrix(context.text(type.type)));
    }
  }
  if (modifiers.has(Modifier::Unorm, Modifier::Snorm)) {
    qualifiers.unorm = modifiers.has(Modifier::Unorm);
    qualifiers.snorm = modifiers.has(Modifier::Snorm);
    if (!element->is_error() && (!element->is_numeric() || !is_float(element->scalar))) {
      context.error(specifier.range, msg::norm_on_non_float);
    }
  }
}

// A matrix without an explicit order takes the one that `#pragma pack_matrix` sets where its name or typedef is used.
QualifiedType with_pragma_order(const Context& context, const syntax::Name& name, QualifiedType type) {
  const bool is_default = name.packs_row_major == (context.options.dialect.matrix_order == MatrixOrder::RowMajor);
  if (type->is(TypeKind::Matrix) && !is_default && !type.qualifiers.row_major && !type.qualifiers.column_major) {
    type.qualifiers.row_major = name.packs_row_major;
    type.qualifiers.column_major = !name.packs_row_major;
  }
  return type;
}

QualifiedType resolve_base_type(Context& context, const syntax::TypeSpecifier& specifier) {
  if (specifier.definition && context.at.is_symbolic)
    return {context.error(specifier.range, msg::type_defined_in_template_signature)->type};
  if (specifier.definition) return {define_type(context, *specifier.definition)};
  if (specifier.is_auto()) return {context.error(specifier.range, msg::misplaced_auto)->type};
  const syntax::Name& name = *specifier.name;
  Lookup lookup;
  look_up(context, name, Wanted::Types, lookup);
  if (specifier.is_elaborated && lookup.found.empty() && !lookup.failed && !name.qualifier &&
      !context.parser.meaning(name.word.symbol).is_type()) {
    return {declare_struct(context, name.word)->type};
  }
  return with_pragma_order(context, name, resolve_type_name(context, name, lookup));
}

// `__decltype(f)` or `__decltype(f<int>)`. None if the name is no single function.
const Type* type_of_function(Context& context, const syntax::Name& name, const Lookup& lookup) {
  if (lookup.found.size() != 1) return nullptr;
  Function* function = lookup.found[0]->as<Function>();
  if (Template* origin = lookup.found[0]->as<Template>();
      origin && origin->form == Template::Form::Function && name.has_arguments) {
    TemplateValues given;
    if (!resolve_template_arguments(context, name.first_argument, given)) return context.types.error();
    function = instantiate_function(context, *origin, as_deduced(given), name.word.location, nullptr);
  }
  return function && !function->owner ? type_of(context, *function, name.word.location) : nullptr;
}

// By DXC's rules: an assignment is no lvalue, and an element of any vector or matrix is one.
bool is_lvalue(const Expression& value, const syntax::Expression& written) {
  if (written.kind == syntax::ExpressionKind::Assign) return false;
  if (value.kind == ExpressionKind::Swizzle || value.kind == ExpressionKind::MatrixCells) {
    const auto lanes = value.lanes.span();
    if (std::ranges::any_of(lanes, [&](uint8_t lane) { return std::ranges::count(lanes, lane) > 1; })) return false;
  }
  return value.is_place || value.kind == ExpressionKind::Index;
}

// As in C++, a variable or field that is named without parentheses gives the type that it was declared with, and any
// other lvalue gives a reference.
QualifiedType resolve_decltype(Context& context, const syntax::Expression& written) {
  if (const Type* dependent = context.at.is_symbolic ? dependent_type_of(context, written) : nullptr)
    return {dependent};
  const Override symbolic(context.at.is_symbolic, false);
  const Override unevaluated(context.at.is_unevaluated, true);
  const bool is_name = written.kind == syntax::ExpressionKind::Name;
  Lookup lookup;
  if (is_name) {
    const Nested nested(context, written.location);
    look_up(context, *written.name, Wanted::Values, lookup);
    if (const Type* function = type_of_function(context, *written.name, lookup)) return {function};
  }
  const Expression* operand =
      settle(context, is_name ? check_name(context, written, lookup) : check_expression(context, written));
  if (operand->type->is_of_heap()) return {context.error(operand->range, msg::heap_as_type)->type};
  if (written.kind == syntax::ExpressionKind::String)
    return {as_characters(context, operand)->type, {.is_const = true, .is_reference = true}};
  // DXC makes a reference of a static member that is named through an object, unlike C++.
  const bool has_declared_type = operand->kind == ExpressionKind::Field
                                     ? is_name || written.kind == syntax::ExpressionKind::Member
                                     : is_name && operand->kind == ExpressionKind::Variable;
  if (!has_declared_type) {
    const bool is_reference = is_lvalue(*operand, written);
    return {operand->type, {.is_const = is_reference && operand->is_read_only, .is_reference = is_reference}};
  }
  const Variable& variable = *operand->variable;
  const bool is_uniform = variable.storage == Storage::External || variable.storage == Storage::BlockMember;
  return {operand->type,
          {.is_const = is_uniform ? variable.modifiers.has(Modifier::Const) : variable.type.qualifiers.is_const,
           .is_volatile = variable.type.qualifiers.is_volatile}};
}

HLSLC_NOINLINE QualifiedType resolve_instance(Context& context, Template& origin, const syntax::Name& name) {
  TemplateValues arguments;
  if (!resolve_template_arguments(context, name.first_argument, arguments)) return {context.types.error()};
  return instantiate_type(context, origin, arguments, name.word.location);
}

bool has_default_arguments(WordMeaning builtin) {
  if (builtin.word_class == WordClass::Special) return static_cast<SpecialType>(builtin.code) <= SpecialType::Matrix;
  const ObjectInfo::Form form = info_of(static_cast<ObjectKind>(builtin.code)).form;
  return form == ObjectInfo::Form::Plain || form == ObjectInfo::Form::Texel;
}

// A name without arguments may mean a template, for a parameter that takes one.
TemplateValue resolve_argument_name(Context& context, const syntax::Name& name, const Lookup& lookup) {
  bool is_bare_name = false;
  if (!name.has_arguments && !lookup.failed && !lookup.dependent_owner) {
    Template* origin = lookup.found.empty() ? nullptr : lookup.found[0]->as<Template>();
    if (const WordMeaning builtin = lookup.found.empty() ? builtin_meaning(context, name, lookup) : WordMeaning{};
        builtin.is_template()) {
      is_bare_name = has_default_arguments(builtin);
      if (!is_bare_name) origin = &builtin_template(context, builtin, name.word.symbol);
    }
    if (origin) return template_as_value(context, *origin);
    is_bare_name = is_bare_name ||
                   (!lookup.found.empty() && lookup.found[0]->as<Record>() && lookup.found[0]->as<Record>()->origin);
  }
  return {.type = with_pragma_order(context, name, resolve_type_name(context, name, lookup)),
          .is_bare_name = is_bare_name};
}

TemplateValue resolve_type_argument(Context& context, const syntax::TemplateArgument& argument) {
  const syntax::TypeSpecifier& written = *argument.type;
  if (argument.function) return {{resolve_function_type(context, resolve_type(context, written), *argument.function)}};
  if (!written.name || written.modifiers.bits || written.is_elaborated || !written.dimensions.empty())
    return {resolve_type(context, written)};
  Lookup lookup;
  look_up(context, *written.name, Wanted::Types, lookup);
  return resolve_argument_name(context, *written.name, lookup);
}

TemplateValue resolve_value_argument(Context& context, const syntax::Expression& written) {
  if (const Type* dependent = context.at.is_symbolic ? dependent_value(context, written) : nullptr) {
    // The parameter that takes the value converts it anyway.
    const bool is_conversion = dependent->count == static_cast<uint32_t>(Dependence::Conversion);
    return is_conversion ? dependent->arguments[1] : TemplateValue{{dependent}};
  }
  const Override symbolic(context.at.is_symbolic, false);
  const Override unevaluated(context.at.is_unevaluated, false);
  const bool is_name = written.kind == syntax::ExpressionKind::Name;
  Lookup lookup;
  if (is_name) {
    look_up(context, *written.name, Wanted::Values, lookup);
    if (!lookup.failed && lookup.found.empty() && look_up_type_instead(context, *written.name, lookup))
      return resolve_argument_name(context, *written.name, lookup);
  }
  const Expression* checked = is_name ? check_name(context, written, lookup) : check_expression(context, written);
  const auto integer = require_integer(context, checked, "a template's value argument");
  return {{integer ? checked->type : context.types.error()}, true, integer.value_or(0)};
}

}  // namespace

QualifiedType resolve_type(Context& context, const syntax::TypeSpecifier& specifier) {
  QualifiedType type = resolve_base_type(context, specifier);
  if (type->is_error()) return type;
  if (specifier.modifiers.bits) apply_modifiers(context, type, specifier);
  if (specifier.dimensions.empty()) return type;
  if (type.qualifiers.is_reference) return {context.error(specifier.range, msg::array_of_references)->type};
  return {with_dimensions(context, type.type, specifier.dimensions), type.qualifiers};
}

QualifiedType with_modifiers(Context& context, QualifiedType type, const syntax::TypeSpecifier& specifier) {
  apply_modifiers(context, type, specifier);
  return type;
}

QualifiedType use_alias(Context& context, const Alias& alias) {
  context.evaluator.require(*alias.annotations);
  return alias.type;
}

QualifiedType resolve_type_name(Context& context, const syntax::Name& name, const Lookup& lookup) {
  const QualifiedType failure{context.types.error()};
  if (lookup.failed) return failure;
  if (lookup.found.empty()) {
    if (lookup.dependent_owner) return {dependent_member(context, lookup.dependent_owner, name)};
    if (name.is_decltype) return resolve_decltype(context, *name.first_argument->value);
    return resolve_builtin_type(context, name, lookup);
  }
  Entity* entity = lookup.found[0];
  if (Template* origin = template_named(*entity, name)) return resolve_instance(context, *origin, name);
  if (name.has_arguments)
    return {context.error(name.word.location, msg::not_a_template(context.text(name.word.symbol)))->type};
  if (const Record* record = entity->as<Record>()) return {record->type};
  if (const Alias* alias = entity->as<Alias>()) return use_alias(context, *alias);
  return {context.error(name.word.location, msg::namespace_as_type(context.text(name.word.symbol)))->type};
}

const Type* with_dimensions(Context& context, const Type* element, const syntax::List<syntax::Expression>& dimensions) {
  if (dimensions.empty() || element->is_error()) return element;
  if (const Type* dependent = context.at.is_symbolic ? dependent_array(context, element, dimensions) : nullptr)
    return dependent;
  const Override symbolic(context.at.is_symbolic, false);
  const Override unevaluated(context.at.is_unevaluated, false);
  SmallVector<const syntax::Expression*, 4> written;
  for (const syntax::Expression& dimension : dimensions) written.push_back(&dimension);
  if (element->is(TypeKind::Void)) return context.error(written[0]->range, msg::array_of_void)->type;
  if (depth_of(element) + written.size() > kMaxTypeDepth) {
    return context.error(written[0]->range, msg::aggregate_too_deep(kMaxTypeDepth))->type;
  }
  for (; !written.empty(); written.pop_back()) {
    const syntax::Expression& dimension = *written.back();
    if (element->is_open_array()) {
      return context.error(dimension.range, msg::inner_dimension_open)->type;
    }
    int64_t count = 0;
    SpecialisedLength specialised;
    if (dimension.right) {
      const Expression* length = check_expression(context, *dimension.right);
      if (context.rules.array_size_may_be_float && length->type->is(TypeKind::Scalar))
        length = cast(context, length, context.types.scalar(ScalarKind::Int), length->range);
      if (context.rules.lengths_may_be_specialised && !length->is_error() && !evaluate_integer(context, length))
        specialised = context.evaluator.specialised_length(*length);
      const auto size =
          specialised.id ? specialised.default_count : require_integer(context, length, "an array's size");
      if (!size) return context.types.error();
      count = *size;
      if (count <= 0) return context.error(dimension.range, msg::array_size_not_positive(count))->type;
      // Arrays of descriptors are never split into scalars, so they may be as long as bindless shaders need.
      const uint64_t most = element->without_arrays()->is_resource() ? INT32_MAX : kMaxTypeLeaves;
      if (count > INT32_MAX || count * extent_of(element) > most) {
        return context.error(dimension.range, msg::array_too_large(most))->type;
      }
    }
    element = context.types.array(element, static_cast<uint32_t>(count), specialised.id);
  }
  return element;
}

bool resolve_template_argument(Context& context, const syntax::TemplateArgument& argument, TemplateValue& value) {
  const Nested nested(context, argument.type ? argument.type->range.first : argument.value->location);
  value = argument.type ? resolve_type_argument(context, argument) : resolve_value_argument(context, *argument.value);
  return !value.type->is_error();
}

bool resolve_template_arguments(Context& context, const syntax::TemplateArgument* first, TemplateValues& values) {
  for (; first; first = first->next) {
    values.push_back({});
    if (!resolve_template_argument(context, *first, values.back())) return false;
  }
  return true;
}

}  // namespace hlslc::frontend
