#include "frontend/check/type_name.h"

#include "frontend/check/builtin.h"
#include "frontend/check/conversion.h"
#include "frontend/check/expression.h"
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
  if (modifiers.has(Modifier::Unsigned, Modifier::Signed)) type.type = with_sign(context, type.type, specifier);
  qualifiers.is_const |= modifiers.has(Modifier::Const);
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

// A matrix that has no order yet takes that of `#pragma pack_matrix` where it is named, even by a typedef.
QualifiedType with_pragma_order(const Context& context, const syntax::Name& name, QualifiedType type) {
  const bool is_default = name.packs_row_major == (context.options.dialect.matrix_order == MatrixOrder::RowMajor);
  if (type->is(TypeKind::Matrix) && !is_default && !type.qualifiers.row_major && !type.qualifiers.column_major) {
    type.qualifiers.row_major = name.packs_row_major;
    type.qualifiers.column_major = !name.packs_row_major;
  }
  return type;
}

QualifiedType resolve_base_type(Context& context, const syntax::TypeSpecifier& specifier) {
  if (specifier.definition) return {define_type(context, *specifier.definition)};
  if (specifier.example) {
    const Expression* example = settle(context, check_expression(context, *specifier.example));
    if (!example->type->is_of_heap()) return {example->type};
    return {context.error(example->range, msg::heap_as_type)->type};
  }
  const syntax::Name& name = *specifier.name;
  Lookup lookup;
  look_up(context, name, Wanted::Types, lookup);
  if (specifier.is_elaborated && lookup.found.empty() && !lookup.failed && !name.qualifier &&
      !context.parser.meaning(name.word.symbol).is_type()) {
    return {declare_struct(context, name.word)->type};
  }
  return with_pragma_order(context, name, resolve_type_name(context, name, lookup));
}

// Inside a template's instance, the template's bare name means that instance.
const Type* enclosing_instance(const Context& context, const Template& origin) {
  for (const Scope* scope = context.at.scope; scope; scope = scope->parent) {
    if (scope->record && scope->record->origin == &origin) return scope->record->type;
  }
  return nullptr;
}

// A template that is named without arguments, as the argument of another.
Template* bare_template(Context& context, const syntax::TypeSpecifier& specifier) {
  if (!specifier.name || specifier.name->has_arguments) return nullptr;
  const Diagnostics::Trap trap(context.diagnostics);
  Lookup lookup;
  look_up(context, *specifier.name, Wanted::Types, lookup);
  Template* origin = lookup.found.empty() ? nullptr : lookup.found[0]->as<Template>();
  return origin && !enclosing_instance(context, *origin) ? origin : nullptr;
}

}  // namespace

QualifiedType resolve_type(Context& context, const syntax::TypeSpecifier& specifier) {
  QualifiedType type = resolve_base_type(context, specifier);
  if (type->is_error()) return type;
  if (specifier.modifiers.bits) apply_modifiers(context, type, specifier);
  if (!specifier.dimensions.empty()) type.type = with_dimensions(context, type.type, specifier.dimensions);
  return type;
}

QualifiedType resolve_type_name(Context& context, const syntax::Name& name, const Lookup& lookup) {
  const QualifiedType failure{context.types.error()};
  if (lookup.failed) return failure;
  if (lookup.found.empty()) return resolve_builtin_type(context, name, lookup);
  Entity* entity = lookup.found[0];
  if (Template* origin = entity->as<Template>()) {
    if (const Type* instance = name.has_arguments ? nullptr : enclosing_instance(context, *origin)) return {instance};
    entity = instantiate(context, *origin, name);
    if (!entity) return failure;
  } else if (name.has_arguments) {
    return {context.error(name.word.location, msg::not_a_template(context.text(name.word.symbol)))->type};
  }
  if (const Record* record = entity->as<Record>()) return {record->type};
  if (const Alias* alias = entity->as<Alias>()) {
    context.evaluator.require(*alias->annotations);
    return alias->type;
  }
  return {context.error(name.word.location, msg::namespace_as_type(context.text(name.word.symbol)))->type};
}

const Type* with_dimensions(Context& context, const Type* element, const syntax::List<syntax::Expression>& dimensions) {
  if (dimensions.empty() || element->is_error()) return element;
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
      // An array of descriptors is never taken apart, and bindless shaders declare very long ones.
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
  if (argument.type) {
    const Nested nested(context, argument.type->range.first);
    if (Template* origin = bare_template(context, *argument.type)) {
      value = {{context.types.void_type()}, false, 0, origin};
      return true;
    }
    value = {resolve_type(context, *argument.type)};
    return !value.type->is_error();
  }
  // The parser cannot tell that a member of a template parameter is a type.
  if (argument.value->kind == syntax::ExpressionKind::Name) {
    Lookup values;
    Lookup types;
    look_up(context, *argument.value->name, Wanted::Values, values);
    if (values.failed) return false;
    if (values.found.empty()) look_up(context, *argument.value->name, Wanted::Types, types);
    if (!types.found.empty()) {
      value = {resolve_type_name(context, *argument.value->name, types)};
      return !value.type->is_error();
    }
  }
  const Expression* checked = check_expression(context, *argument.value);
  const auto integer = require_integer(context, checked, "a template's value argument");
  value = {{checked->type}, true, integer.value_or(0)};
  return integer.has_value();
}

bool resolve_template_arguments(Context& context, const syntax::TemplateArgument* first, TemplateValues& values) {
  for (; first; first = first->next) {
    values.push_back({});
    if (!resolve_template_argument(context, *first, values.back())) return false;
  }
  return true;
}

}  // namespace hlslc::frontend
