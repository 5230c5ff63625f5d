#include <bit>

#include "frontend/check/builtin.h"
#include "frontend/check/dependent_type.h"
#include "frontend/check/node.h"
#include "frontend/check/record.h"
#include "frontend/check/type_name.h"
#include "frontend/intrinsics/intrinsic.h"
#include "frontend/syntax/parser.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

// Reads the template arguments of one built-in type, and remembers whether any was wrong.
class Arguments {
 public:
  Arguments(Context& context, const BuiltinName& name) : context_(context), name_(name), values_(name.arguments) {}

  bool is_valid() const { return is_valid_; }
  size_t count() const { return values_.size(); }
  std::span<const TemplateValue> all() const { return values_; }

  void fail(MessageText message) {
    if (std::exchange(is_valid_, false)) context_.error(name_.word.location, std::move(message));
  }

  void expect_count(size_t least, size_t most) {
    if (count() >= least && count() <= most) return;
    fail(msg::builtin_argument_count(word(), count() < least ? "at least" : "at most", count() < least ? least : most,
                                     (count() < least ? least : most) == 1 ? "" : "s"));
  }

  QualifiedType type(size_t index, const Type* otherwise) {
    if (index >= count() || !is_valid_) return {otherwise};
    if (!values_[index].is_value && !values_[index].named_template) return values_[index].type;
    fail(msg::builtin_argument_not_type(index + 1, word()));
    return {otherwise};
  }

  uint32_t integer(size_t index, uint32_t otherwise, int64_t least = 0, int64_t most = UINT32_MAX) {
    if (index >= count() || !is_valid_) return otherwise;
    const TemplateValue& value = values_[index];
    if (value.is_value && value.value >= least && value.value <= most) return static_cast<uint32_t>(value.value);
    fail(msg::builtin_argument_range(index + 1, word(), least, most));
    return otherwise;
  }

  QualifiedType result(QualifiedType type) const { return is_valid_ ? type : QualifiedType{context_.types.error()}; }
  std::string_view word() const { return context_.text(name_.word.symbol); }

 private:
  Context& context_;
  const BuiltinName& name_;
  std::span<const TemplateValue> values_;
  bool is_valid_ = true;
};

QualifiedType vector_or_matrix(Context& context, const BuiltinName& name, bool is_matrix) {
  Arguments arguments(context, name);
  arguments.expect_count(0, is_matrix ? 3 : 2);
  const QualifiedType element = arguments.type(0, context.types.scalar(ScalarKind::Float));
  if (!element->is(TypeKind::Scalar))
    arguments.fail(msg::element_not_scalar(arguments.word(), context.text(element.type)));
  const uint32_t first =
      arguments.integer(1, 4, 1, !is_matrix && context.options.profile.at_least(6, 9) ? kLongestVector : 4);
  const Type* type = is_matrix ? context.types.numeric(element->scalar, first, arguments.integer(2, 4, 1, 4))
                               : context.types.vector(element->scalar, first);
  return arguments.result({type, {.unorm = element.qualifiers.unorm, .snorm = element.qualifiers.snorm}});
}

// Whether every leaf is of the scalar type `scalar`, which the first one sets.
bool has_one_scalar(const Type* type, std::optional<ScalarKind>& scalar) {
  type = type->without_arrays();
  if (type->is_numeric()) return *(scalar = scalar.value_or(type->scalar)) == type->scalar;
  if (!type->is(TypeKind::Struct)) return false;
  for (const Variable* field : type->record->fields) {
    if (field->type->is(TypeKind::Struct) || !has_one_scalar(field->type.type, scalar)) return false;
  }
  return !type->record->base || has_one_scalar(type->record->base, scalar);
}

void check_texel(Context& context, Arguments& arguments, ObjectKind object, const Type* texel) {
  if (texel->is(TypeKind::Scalar) || (texel->is(TypeKind::Vector) && !texel->is_long_vector()) ||
      texel->is(TypeKind::Enum))
    return;
  // Only a read-only buffer, or for glslang any read-only image, can spread its four lanes over something else.
  const bool may_spread =
      object == ObjectKind::Buffer || (context.rules.textures_hold_structs && !info_of(object).resource.writable);
  std::optional<ScalarKind> scalar;
  if (may_spread && is_complete(context, texel) && leaf_count(texel) <= 4 && has_one_scalar(texel, scalar) && scalar) {
    return;
  }
  arguments.fail(msg::element_not_vector(arguments.word(), context.text(texel)));
}

bool can_hold(const Type* object, const Type* element) {
  if (element->is(TypeKind::Array) && element->count == 0) return object->is(ObjectKind::BufferPointer);
  return !element->is(TypeKind::Void) && !element->is(TypeKind::Function) &&
         (!contains_resource(element) || object->is_block());
}

uint32_t ray_query_flags(Context& context, Arguments& arguments, SourceLocation location) {
  const uint32_t query_flags = arguments.integer(1, 0);
  const uint32_t flags = arguments.integer(0, 0) | (query_flags & 1 ? kQueryAllowsMicromaps : 0);
  if (query_flags && !context.options.profile.at_least(6, 9))
    context.diagnostics.report(location, msg::query_flags_need_model);
  check_micromap_flags(context.diagnostics, flags, location);
  return flags;
}

QualifiedType object_type(Context& context, const BuiltinName& name, ObjectKind object) {
  using Form = ObjectInfo::Form;
  const ObjectInfo& info = info_of(object);
  Arguments arguments(context, name);
  QualifiedType element;
  uint32_t count = 0;
  if (info.form != Form::Plain && info.form != Form::Flags) {
    element = arguments.type(0, context.types.vector(ScalarKind::Float, 4));
    element.qualifiers.is_const = element.qualifiers.is_volatile = element.qualifiers.is_reference = false;
  }
  switch (info.form) {
    case Form::Plain: arguments.expect_count(0, 0); break;
    case Form::Texel:
      arguments.expect_count(info.resource.writable && context.rules.writable_texels_need_type ? 1 : 0,
                             info.resource.multisampled ? 2 : 1);
      count = arguments.integer(1, 0, INT32_MIN);
      check_texel(context, arguments, object, element.type);
      break;
    case Form::Element: arguments.expect_count(1, 1); break;
    case Form::Record:
      arguments.expect_count(1, 1);
      if (!arguments.is_valid() || !check_node_record(context, element.type, name.word.location))
        return {context.types.error()};
      break;
    case Form::Patch:
      arguments.expect_count(2, 2);
      count = arguments.integer(1, 1, 1, 32);
      break;
    case Form::Flags:
      arguments.expect_count(1, 2);
      count = ray_query_flags(context, arguments, name.word.location);
      break;
    case Form::Pointer:
      arguments.expect_count(1, 2);
      count = arguments.integer(1, 0);
      if (count && !std::has_single_bit(count)) arguments.fail(msg::bad_pointer_alignment(count));
      break;
  }
  const Type* type = context.types.object(object, element, count);
  if (arguments.is_valid() && (type->is_block() || info.resource.kind >= ir::ResourceKind::PointStream))
    refuse_model_6_9_types(context, element.type, name.word.location,
                           type->is_block() ? "a constant buffer" : "a stream");
  if (depth_of(type) > 2 * kMaxTypeDepth) {
    arguments.fail(msg::types_nested_too_deep(2 * kMaxTypeDepth));
  } else if (type->is_block() && !element->is(TypeKind::Struct)) {
    arguments.fail(msg::element_not_struct(info.name, context.text(element.type)));
  } else if (element.type && !can_hold(type, element.type)) {
    arguments.fail(msg::bad_element_type(info.name, context.text(element.type)));
  }
  return arguments.result({type});
}

QualifiedType spirv_type(Context& context, const BuiltinName& name, bool is_opaque) {
  Arguments arguments(context, name);
  const size_t fixed = is_opaque ? 1 : 3;
  arguments.expect_count(fixed, SIZE_MAX);
  const uint32_t opcode = arguments.integer(0, 0);
  TemplateValues operands;
  for (size_t i = 1; i <= 2; ++i) operands.push_back({{}, true, is_opaque ? 0 : arguments.integer(i, 0)});
  for (size_t i = fixed; i < arguments.count(); ++i) operands.push_back({arguments.type(i, context.types.error())});
  return arguments.result({context.types.intern({.kind = TypeKind::Spirv, .count = opcode, .arguments = operands})});
}

QualifiedType spirv_operand(Context& context, const BuiltinName& name, bool is_literal) {
  Arguments arguments(context, name);
  arguments.expect_count(is_literal ? 1 : 2, is_literal ? 1 : 2);
  const Type* first = arguments.type(0, context.types.error()).type;
  if (is_literal) {
    if (!first->is(TypeKind::SpirvOperand)) arguments.fail(msg::bad_spirv_literal);
    return arguments.result({context.types.intern(
        {.kind = first->kind, .count = 1, .element = first->element, .arguments = first->arguments})});
  }
  if ((!first->is(TypeKind::Scalar) && !first->is(TypeKind::Enum)) || is_float(first->scalar) ||
      !arguments.all().back().is_value) {
    arguments.fail(msg::bad_integral_constant);
    return {context.types.error()};
  }
  return arguments.result({context.types.intern(
      {.kind = TypeKind::SpirvOperand, .element = {first}, .arguments = arguments.all().last(1)})});
}

QualifiedType numbered_spirv_type(Context& context, const BuiltinName& name) {
  Arguments arguments(context, name);
  arguments.expect_count(1, 1);
  const uint32_t number = arguments.integer(0, 0);
  for (const auto& [known, type] : context.numbered_spirv_types) {
    if (known == number) return arguments.result({type});
  }
  arguments.fail(msg::undeclared_spirv_type(number));
  return {context.types.error()};
}

QualifiedType same_type_trait(Context& context, const BuiltinName& name) {
  Arguments arguments(context, name);
  arguments.expect_count(2, 2);
  auto* answer = context.make_entity<Variable>({context.intern("value")});
  answer->type = {context.types.scalar(ScalarKind::Bool)};
  answer->storage = Storage::Constant;
  answer->constant = context.constants.boolean(TemplateValue{arguments.type(0, nullptr)}.without_layout() ==
                                               TemplateValue{arguments.type(1, nullptr)}.without_layout());
  Record* trait = make_struct(context, name.word);
  context.scopes.declare(trait->members, answer);
  finish_struct(context, *trait, {});
  return arguments.result({trait->type});
}

QualifiedType special_type(Context& context, const BuiltinName& name, SpecialType which) {
  switch (which) {
    case SpecialType::Void: return {context.types.void_type()};
    case SpecialType::String: return {context.types.intern({TypeKind::String})};
    case SpecialType::Vector:
    case SpecialType::Matrix: return vector_or_matrix(context, name, which == SpecialType::Matrix);
    case SpecialType::RayDesc:
    case SpecialType::TriangleAttributes: return {builtin_struct(context, which)};
    case SpecialType::LegacySampler:
      // `sampler2D` and its kin are distinct types for overloading, but the sampling call decides the image's
      // dimension.
      if (context.rules.has_legacy_sampling)
        return {context.types.object(ObjectKind::SamplerState, {}, name.word.symbol.index)};
      [[fallthrough]];
    case SpecialType::EffectObject:
    case SpecialType::Subobject: return {context.types.intern({.kind = TypeKind::Ignored, .name = name.word.symbol})};
    case SpecialType::SpirvType:
    case SpecialType::SpirvOpaqueType: return spirv_type(context, name, which == SpecialType::SpirvOpaqueType);
    case SpecialType::SpirvLiteral:
    case SpecialType::IntegralConstant: return spirv_operand(context, name, which == SpecialType::SpirvLiteral);
    case SpecialType::ExtType: return numbered_spirv_type(context, name);
    case SpecialType::ExtResultId: {
      Arguments arguments(context, name);
      arguments.expect_count(1, 1);
      return arguments.result(arguments.type(0, context.types.error()));
    }
    case SpecialType::IsSame: return same_type_trait(context, name);
    case SpecialType::Unsupported: break;
  }
  return {context.error(name.word.location, msg::unsupported_builtin_type(context.text(name.word.symbol)))->type};
}

}  // namespace

ScalarKind effective_scalar(const Context& context, ScalarKind written) {
  using enum ScalarKind;
  if (!context.options.dialect.native_16bit_types) return written;
  switch (written) {
    case Half: return Float16;
    case Min10Float: return NativeMin10Float;
    case Min16Float: return NativeMin16Float;
    case Min12Int: return NativeMin12Int;
    case Min16Int: return NativeMin16Int;
    case Min16Uint: return NativeMin16Uint;
    default: return written;
  }
}

void refuse_model_6_9_types(Context& context, const Type* type, SourceLocation location, std::string_view place) {
  if (!context.options.profile.at_least(6, 9) || !is_complete(context, type, location)) return;
  if (holds(type, &Type::is_long_vector)) context.error(location, msg::long_vector_misplaced(place));
}

WordMeaning builtin_meaning(Context& context, const syntax::Name& name, const Lookup& lookup) {
  const WordMeaning meaning =
      lookup.scope ? meaning_of(builtin_spelling(context, name, lookup)) : context.parser.meaning(name.word.symbol);
  if (meaning.is_type() || lookup.scope || !sees_vulkan_namespace(context)) return meaning;
  return meaning_of(std::string("vk::").append(context.text(name.word.symbol)));
}

QualifiedType instantiate_builtin(Context& context, WordMeaning meaning, const BuiltinName& name) {
  if (any_dependent(name.arguments))
    return {dependent_instance(context, builtin_template(context, meaning, name.word.symbol), name.arguments)};
  if (meaning.word_class == WordClass::Object) return object_type(context, name, static_cast<ObjectKind>(meaning.code));
  return special_type(context, name, static_cast<SpecialType>(meaning.code));
}

QualifiedType resolve_builtin_type(Context& context, const syntax::Name& name, const Lookup& lookup) {
  WordMeaning meaning = context.parser.meaning(name.word.symbol);
  if (lookup.scope || !meaning.is_type()) meaning = builtin_meaning(context, name, lookup);
  if (meaning.word_class > WordClass::Numeric) {
    TemplateValues arguments;
    if (!resolve_template_arguments(context, name.first_argument, arguments)) return {context.types.error()};
    return instantiate_builtin(context, meaning, {name.word, arguments});
  }
  if (meaning.word_class != WordClass::Numeric) {
    report_unknown(context, name, lookup, Wanted::Types);
    return {context.types.error()};
  }
  const auto scalar = static_cast<ScalarKind>(meaning.code);
  if (ir::bit_width(ir_scalar(scalar)) == 16 && !context.options.dialect.native_16bit_types) {
    return {context.error(name.word.location, msg::needs_16_bit_types(context.text(name.word.symbol)))->type};
  }
  return {context.types.numeric(effective_scalar(context, scalar), meaning.rows, meaning.columns)};
}

const Type* builtin_struct(Context& context, SpecialType which) {
  const Symbol name =
      context.intern(which == SpecialType::RayDesc ? "RayDesc" : "BuiltInTriangleIntersectionAttributes");
  Found known;
  context.scopes.find_declared_in(context.builtin_scope, name, Wanted::Types, known);
  if (!known.empty()) return known[0]->as<Record>()->type;

  const Override<Position> position(context.at, {context.builtin_scope});
  Record* record = declare_struct(context, {name});
  SmallVector<Variable*, 4> fields;
  const auto add = [&](std::string_view field_name, uint32_t lanes) {
    auto* field = context.make_entity<Variable>({context.intern(field_name)});
    field->type = {context.types.scalar_or_vector(ScalarKind::Float, lanes)};
    field->storage = Storage::Field;
    context.scopes.declare(record->members, field);
    fields.push_back(field);
  };
  if (which == SpecialType::RayDesc) {
    add("Origin", 3);
    add("TMin", 1);
    add("Direction", 3);
    add("TMax", 1);
  } else {
    add("barycentrics", 2);
  }
  finish_struct(context, *record, fields);
  return record->type;
}

}  // namespace hlslc::frontend
