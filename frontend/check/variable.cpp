#include <algorithm>

#include "frontend/check/annotation.h"
#include "frontend/check/builtin.h"
#include "frontend/check/conversion.h"
#include "frontend/check/declaration.h"
#include "frontend/check/effect/effect.h"
#include "frontend/check/expression.h"
#include "frontend/check/modifiers.h"
#include "frontend/check/record.h"
#include "frontend/check/template.h"
#include "frontend/check/warnings/warnings.h"
#include "frontend/syntax/parser.h"
#include "support/messages/check.h"
#include "support/messages/warnings.h"

namespace hlslc::frontend {
namespace {

using ir::AttributeKind;
using syntax::Modifier;

bool holds_numbers(const Type* type) {
  type = type->without_arrays();
  if (!type->is(TypeKind::Struct)) return !type->is_resource();
  for (const Variable* field : type->record->fields) {
    if (holds_numbers(field->type.type)) return true;
  }
  return type->record->base && holds_numbers(type->record->base);
}

bool holds_effect_object(const Record& record) {
  return !record.is_plain_data && std::any_of(record.fields.begin(), record.fields.end(), [](const Variable* field) {
    const Type* element = field->type->without_arrays();
    return element->is(TypeKind::Ignored) || (element->is(TypeKind::Struct) && holds_effect_object(*element->record));
  });
}

bool has_any(const Annotations& annotations, std::initializer_list<AttributeKind> kinds) {
  for (const AttributeKind kind : kinds) {
    if (annotations.find(kind)) return true;
  }
  return false;
}

Storage global_storage(const Variable& variable) {
  using enum AttributeKind;
  const Type* element = variable.type->without_arrays();
  if (element->is(TypeKind::String)) return Storage::Ignored;
  if (has_any(*variable.annotations, {ExtBuiltInInput, ExtBuiltInOutput, ExtStorageClass})) return Storage::External;
  if (variable.modifiers.has(Modifier::GroupShared)) return Storage::GroupShared;
  if (variable.modifiers.has(Modifier::Static)) return Storage::Static;
  if (has_any(*variable.annotations, {PushConstant, ConstantId, ShaderRecordNv, ShaderRecordExt}))
    return Storage::External;
  const bool is_opaque = element->is(TypeKind::Spirv) && element->arguments[0].value == 0;
  return contains_resource(element) || is_opaque ? Storage::External : Storage::BlockMember;
}

Storage storage_of(const Variable& variable, Scope::Kind scope) {
  const bool is_static = variable.modifiers.has(Modifier::Static);
  if (variable.type->without_arrays()->is(TypeKind::Ignored) && scope != Scope::Kind::Struct) return Storage::Ignored;
  if (scope == Scope::Kind::Namespace) return global_storage(variable);
  if (scope == Scope::Kind::Struct) return is_static ? global_storage(variable) : Storage::Field;
  if (variable.annotations->find(AttributeKind::ExtStorageClass) ||
      (is_static && variable.modifiers.has(Modifier::GroupShared))) {
    return global_storage(variable);
  }
  return is_static ? Storage::StaticLocal : Storage::Local;
}

// Null if the modifiers and attributes suit the variable.
const MessageWithFields<0>* modifier_fault(const Variable& variable) {
  const syntax::ModifierSet modifiers = variable.modifiers;
  const bool is_inner = variable.storage == Storage::Local || variable.storage == Storage::StaticLocal ||
                        variable.storage == Storage::Field;
  const Type* element = variable.type->without_arrays();
  if (modifiers.has(Modifier::In, Modifier::Out, Modifier::InOut)) return &msg::direction_on_variable;
  if (modifiers.has(Modifier::Inline, Modifier::Export)) return &msg::function_modifier_on_variable;
  if (is_inner && modifiers.has(Modifier::GroupShared, Modifier::Extern, Modifier::Uniform, Modifier::Shared)) {
    return &msg::global_modifier_on_local;
  }
  if (modifiers.has(Modifier::Static) && modifiers.has(Modifier::Extern, Modifier::Uniform))
    return &msg::static_and_extern;
  if (is_inner && element->is(TypeKind::String)) return &msg::local_string;
  const bool is_built_in_input = variable.annotations->find(AttributeKind::ExtBuiltInInput) != nullptr;
  if (is_built_in_input || variable.annotations->find(AttributeKind::ExtBuiltInOutput)) {
    if (!modifiers.has(Modifier::Static)) return &msg::builtin_variable_not_static;
    if (is_built_in_input && !variable.type.qualifiers.is_const) return &msg::builtin_input_not_const;
  }
  if (element->is(TypeKind::Void)) return &msg::void_variable;
  if (variable.storage != Storage::Field && element->is(TypeKind::Struct) && holds_effect_object(*element->record))
    return &msg::effect_object_in_variable;
  if (modifiers.has(Modifier::GloballyCoherent, Modifier::ReorderCoherent) &&
      !(element->is_resource() && info_of(element->object).resource.writable)) {
    return &msg::coherent_not_writable;
  }
  const bool is_bound = has_any(*variable.annotations, {AttributeKind::Binding, AttributeKind::CounterBinding});
  if (is_bound && variable.storage != Storage::External) return &msg::binding_on_variable;
  if (variable.storage != Storage::External &&
      has_any(*variable.annotations, {AttributeKind::ConstantId, AttributeKind::PushConstant})) {
    return &msg::static_external_constant;
  }
  return nullptr;
}

void check_bit_width(Context& context, Variable& field, const Expression* width) {
  const Type* type = field.type.type;
  const auto bits = require_integer(context, width, "a bit-field's width");
  if (!bits) return;
  if (!context.rules.has_bit_fields) {
    context.error(field.location, msg::bit_fields_need_2021);
  } else if (field.storage != Storage::Field || (!type->is(TypeKind::Scalar) && !type->is(TypeKind::Enum)) ||
             is_float(type->scalar)) {
    context.error(field.location, msg::bad_bit_field_type);
  } else if (*bits < (field.name ? 1 : 0) || *bits > ir::bit_width(ir_scalar(type->scalar))) {
    context.error(width->range, msg::bad_bit_field_width(context.text(type), ir::bit_width(ir_scalar(type->scalar))));
  } else {
    field.bit_width = static_cast<uint8_t>(*bits);
    field.ends_word = *bits == 0;
  }
}

// `uint flags : kFlagBits` looks like a semantic until the name is known to be a constant.
const Expression* named_bit_width(Context& context, const Variable& field) {
  if (!field.annotations->semantic || !context.rules.has_bit_fields || field.type->components() != 1 ||
      is_float(field.type->scalar))
    return nullptr;
  Found found;
  context.scopes.find(context.at.scope, field.annotations->semantic, Wanted::Values, found, context.at.visible_until);
  Variable* constant = found.empty() ? nullptr : found[0]->as<Variable>();
  return constant && constant->constant ? refer_to(context, *constant, field.annotations->semantic_location) : nullptr;
}

void check_external(Context& context, Variable& variable) {
  const Annotations& annotations = *variable.annotations;
  const std::string_view name = context.text(variable.name);
  if ((name == "ResourceDescriptorHeap" || name == "SamplerDescriptorHeap") && context.options.profile.at_least(6, 6) &&
      context.at.scope == context.global_scope) {
    context.error(variable.location, msg::heap_redeclared(name));
  }
  const ir::Attribute* constant_id = annotations.find(AttributeKind::ConstantId);
  if (has_any(annotations,
              {AttributeKind::PushConstant, AttributeKind::ShaderRecordNv, AttributeKind::ShaderRecordExt})) {
    if (variable.type->is_block()) variable.type = variable.type->element;
    if (const ir::Attribute* binding = annotations.find(AttributeKind::Binding)) {
      context.error(binding->location, msg::push_constant_binding);
    } else if (!variable.type->is(TypeKind::Struct) || contains_resource(variable.type.type)) {
      context.error(annotations.attributes[0].location, msg::push_constant_not_struct);
    }
  } else if (constant_id && !variable.type->is(TypeKind::Scalar) && !variable.type->is(TypeKind::Enum)) {
    context.error(variable.location, msg::specialisation_constant_not_scalar);
  } else if (contains_resource(variable.type.type) && holds(variable.type.type, &Type::is_of_node)) {
    context.error(variable.location, msg::global_node_port);
  } else if (contains_resource(variable.type.type) && holds_numbers(variable.type.type)) {
    context.error(variable.location, msg::global_mixes_resources);
  }
  if (!has_any(annotations, {AttributeKind::ExtBuiltInOutput, AttributeKind::ExtStorageClass}))
    variable.type.qualifiers.is_const = true;
  context.program.externals.push_back({&variable, nullptr});
}

void add_to_block(Context& context, Variable& variable) {
  refuse_model_6_9_types(context, variable.type.type, variable.location, "a constant buffer");
  if (!context.open_block && !context.globals_block) {
    context.globals_block = context.arena.make<Block>(context.intern(ir::kGlobalsName), variable.location, false,
                                                      context.globals_annotations);
    context.program.externals.push_back({nullptr, context.globals_block});
  }
  variable.block = context.open_block ? context.open_block : context.globals_block;
  variable.index = static_cast<uint32_t>(variable.block->members.size());
  context.arena.append(variable.block->members, &variable);
  if (variable.index == kMaxMembers)
    context.diagnostics.fatal(variable.location, msg::too_many_buffer_members(kMaxMembers));
  if (!context.rules.uniforms_are_writable) variable.type.qualifiers.is_const = true;
}

void make_constant_static(const Context& context, Variable& global, bool has_initialiser) {
  if (global.annotations->find(AttributeKind::ConstantId)) {
    global.modifiers.remove(Modifier::Static);
  } else if (has_initialiser && global.type.qualifiers.is_const && !context.open_block &&
             !global.modifiers.has(Modifier::Uniform, Modifier::Extern, Modifier::GroupShared)) {
    global.modifiers.add(Modifier::Static);
  }
}

void bind_loose_uniforms(Context& context, const Variable& global) {
  const ir::Attribute* place = global.annotations->find(AttributeKind::GlobalsBinding);
  if (!place) return;
  const ir::Attribute binding[] = {{AttributeKind::Binding, place->location, place->arguments}};
  auto* annotations = context.arena.make<Annotations>();
  annotations->attributes = context.attribute_storage.copy(std::span(binding));
  context.globals_annotations = annotations;
  if (context.globals_block) context.globals_block->annotations = annotations;
}

// `checked` is the initialiser of an `auto` variable, which was needed for its type.
void initialise(Context& context, Variable& variable, const syntax::Expression& written,
                const Expression* checked = nullptr) {
  if (variable.storage == Storage::Field) {
    context.error(written.range, msg::field_initialiser);
    return;
  }
  if (is_effect_initialiser(context, variable, written)) {
    if (!variable.type->is_open_array() || written.kind != syntax::ExpressionKind::List) return;
    variable.type.type =
        context.types.array(variable.type->element.type, syntax::List<const syntax::Expression>{written.right}.size());
    return;
  }
  variable.initialiser =
      checked ? convert(context, checked, variable.type.type) : check_initialiser(context, written, variable.type.type);
  if (variable.type->is_open_array()) variable.type.type = variable.initialiser->type;
  const bool is_own_value = variable.storage == Storage::Local || variable.storage == Storage::Static ||
                            variable.storage == Storage::StaticLocal;
  if (is_own_value && variable.type.qualifiers.is_const) variable.constant = evaluate(context, variable.initialiser);
  if (variable.constant) variable.is_dependent |= context.at.has_seen_dependent;
  // `int x = x;` reads a variable that has no value yet.
  if (variable.first_use) variable.needs_memory = true;
  if (variable.type->is(TypeKind::Object)) warn_of_coherence(context, variable.initialiser, variable.type);
  if (variable.first_use && variable.storage == Storage::Local && variable.type->is(TypeKind::Scalar) &&
      !variable.is_written && !context.at.instantiation)
    warn(context, variable.first_use, msg::read_in_own_initialiser(context.text(variable.name)));
}

void check_completeness(Context& context, Variable& variable) {
  const bool is_resource_array = variable.storage == Storage::External && contains_resource(variable.type.type);
  const bool is_later_defined = variable.storage == Storage::Static && declaring_scope(context)->record;
  if (variable.type->is_open_array() && !is_resource_array && !is_later_defined &&
      variable.storage != Storage::Ignored) {
    variable.type.type = context.error(variable.location, msg::array_needs_size(context.text(variable.name)))->type;
  } else if (variable.annotations->find(AttributeKind::ConstantId) &&
             !(variable.initialiser && evaluate(context, variable.initialiser))) {
    context.error(variable.location, msg::specialisation_constant_default);
  }
}

// `const int S::member = 1;`
void define_static_member(Context& context, const syntax::Declarator& declarator) {
  Lookup lookup;
  look_up(context, *declarator.name, Wanted::Values, lookup);
  Variable* member = lookup.found.empty() ? nullptr : lookup.found[0]->as<Variable>();
  if (!member) return report_unknown(context, *declarator.name, lookup, Wanted::Values);
  // The template's own definition yields to a specialisation.
  if (!declarator.initialiser || (member->is_specialised && context.at.instantiation)) return;
  const Postponed* postponed = std::exchange(member->postponed, nullptr);
  if (member->initialiser || (postponed && postponed->initialiser))
    context.error(declarator.location, msg::second_initialiser(context.text(member->name)));
  if (!require_complete(context, member->type.type, declarator.location)) return;
  const Override scope(context.at.scope, scope_inside(context, lookup.scope));
  initialise(context, *member, *declarator.initialiser);
}

void register_variable(Context& context, Variable& variable, Declared* declared) {
  switch (variable.storage) {
    case Storage::Static:
      variable.index = static_cast<uint32_t>(context.program.statics.size());
      variable.is_of_instance = context.at.instantiation;
      context.program.statics.push_back(&variable);
      return;
    case Storage::External: return check_external(context, variable);
    case Storage::BlockMember: return add_to_block(context, variable);
    case Storage::Local: variable.owner = context.at.function; [[fallthrough]];
    case Storage::StaticLocal:
    case Storage::Field:
      if (declared) declared->push_back(&variable);
      return;
    default: return;
  }
}

// What a declarator does not say itself.
struct VariableFacts {
  QualifiedType type;
  const Expression* checked_initialiser = nullptr;
  bool is_template_instance = false;
  bool is_static = false;  // because its template is
};

// The unknown type may be a misspelt keyword, as in `retrun x;` or `strcut S {...};`.
Variable* declare_without_type(Context& context, Variable* variable, const syntax::Declarator& declarator,
                               const VariableFacts& facts) {
  Found earlier;
  context.scopes.find_declared_in(context.at.scope, variable->name, Wanted::Values, earlier);
  if (earlier.empty() && !facts.is_template_instance) context.scopes.declare(context.at.scope, variable);
  if (declarator.states) {
    lose_name(context, variable->name);
    for (const Symbol word : context.parser.words_in(*declarator.states)) lose_name(context, word);
  }
  const syntax::Expression* initialiser = declarator.initialiser;
  if (initialiser && variable->storage == Storage::Local && !facts.checked_initialiser &&
      initialiser->kind < syntax::ExpressionKind::List)
    check_expression(context, *initialiser);
  return variable;
}

Variable* define_variable(Context& context, const syntax::Declarators& group, const syntax::Declarator& declarator,
                          const VariableFacts& facts, Declared* declared) {
  const QualifiedType type = facts.type;
  const Scope::Kind scope = declaring_scope(context)->kind;
  Subject subject = scope == Scope::Kind::Block ? Subject::Local : Subject::Global;
  if (scope == Scope::Kind::Struct) subject = Subject::Field;

  auto* variable =
      context.make_entity<Variable>(declarator.name ? declarator.name->word : syntax::Word{{}, declarator.location});
  variable->type = {with_dimensions(context, type.type, declarator.dimensions), type.qualifiers};
  variable->is_dependent = context.at.has_seen_dependent;
  variable->modifiers = group.type->modifiers;
  if (facts.is_static) variable->modifiers.add(Modifier::Static);
  variable->annotations = check_annotations(context, {group.attributes, group.type->attributes, declarator.attributes},
                                            &declarator, subject);
  // A static member is only declared by its struct, and needs a complete type once it is defined or used.
  const bool is_postponed =
      context.at.scope->record && variable->modifiers.has(Modifier::Static) && !facts.checked_initialiser &&
      !variable->modifiers.has(Modifier::GroupShared) && variable->annotations->attributes.empty() &&
      (context.at.instantiation || (!declarator.initialiser && !is_complete(context, variable->type.type)));
  if (!is_postponed && !require_complete(context, variable->type.type, declarator.location))
    variable->type.type = context.types.error();
  if (context.rules.const_globals_are_constants && scope == Scope::Kind::Namespace)
    make_constant_static(context, *variable, declarator.initialiser != nullptr);
  bind_loose_uniforms(context, *variable);
  variable->storage = storage_of(*variable, scope);
  if (const auto* fault = modifier_fault(*variable)) {
    variable->type.type = context.error(declarator.location, *fault)->type;
  } else {
    check_modifiers(context, *group.type, subject);
  }
  if (variable->annotations->bound_register)
    check_register_class(context, *variable->annotations->bound_register, variable->type.type);
  if (type->is_error()) return declare_without_type(context, variable, declarator, facts);
  if (!facts.is_template_instance) declare_unique(context, variable, Wanted::Values);
  if (variable->type->is_error()) return variable;

  if (declarator.bit_width) {
    check_bit_width(context, *variable, check_expression(context, *declarator.bit_width));
  } else if (const Expression* width =
                 variable->storage == Storage::Field ? named_bit_width(context, *variable) : nullptr) {
    variable->annotations = &kNoAnnotations;
    check_bit_width(context, *variable, width);
  }
  if (is_postponed) {
    variable->is_dependent = context.at.instantiation;
    variable->postponed = context.arena.make<Postponed>(freeze_position(context), declarator.initialiser);
  } else if (declarator.initialiser) {
    initialise(context, *variable, *declarator.initialiser, facts.checked_initialiser);
    if (variable->initialiser && scope == Scope::Kind::Namespace)
      warn_of_initialiser(context, *variable, group, *declarator.initialiser);
  }
  check_completeness(context, *variable);
  if (variable->type->is_error()) return variable;
  register_variable(context, *variable, declared);
  check_effect_variable(context, *variable, declarator);
  return variable;
}

// `known` is what the group's earlier declarators made of `auto`.
VariableFacts deduce_variable(Context& context, const syntax::Declarators& group, const syntax::Declarator& declarator,
                              const Type*& known) {
  const syntax::Expression* written = declarator.initialiser;
  if (!written || written->kind == syntax::ExpressionKind::List || !declarator.dimensions.empty())
    return {{context.error(declarator.location, msg::auto_needs_initialiser)->type}};
  const Expression* value = check_expression(context, *written);
  known = deduce_auto(context, value, known);
  return {with_modifiers(context, {known}, *group.type), value};
}

}  // namespace

void declare_variable(Context& context, const syntax::Declarators& group, const syntax::Declarator& declarator,
                      QualifiedType type, Declared* declared) {
  if (declarator.name && declarator.name->qualifier) return define_static_member(context, declarator);
  define_variable(context, group, declarator, {type}, declared);
}

void declare_auto_variables(Context& context, const syntax::Declarators& group, Declared* declared) {
  const Type* known = nullptr;
  for (const syntax::Declarator& declarator : group.declarators) {
    if (declarator.name && declarator.name->qualifier) {
      define_static_member(context, declarator);
    } else {
      define_variable(context, group, declarator, deduce_variable(context, group, declarator, known), declared);
    }
  }
}

const Type* deduce_auto(Context& context, const Expression* value, const Type* known) {
  const Type* type = settle(context, value)->type;
  // As for a template's parameter, the top bit does not make a literal unsigned.
  if (value->type->is_literal() && type->scalar == ScalarKind::Uint)
    type = context.types.with_scalar(type, ScalarKind::Int);
  if (type->is_of_heap()) return context.error(value->range, msg::heap_as_type)->type;
  if (!known || known == type || known->is_error() || type->is_error()) return type;
  return context.error(value->range, msg::auto_differs(context.text(known), context.text(type)))->type;
}

Variable* make_variable_instance(Context& context, const syntax::Declarators& group, bool is_static) {
  const syntax::Declarator& declarator = *group.declarators.first;
  const Type* known = nullptr;
  VariableFacts facts = group.type->is_auto() ? deduce_variable(context, group, declarator, known)
                                              : VariableFacts{resolve_type(context, *group.type)};
  facts.is_template_instance = true;
  facts.is_static = is_static;
  return define_variable(context, group, declarator, facts, nullptr);
}

void define_postponed_static(Context& context, Variable& member, SourceLocation wanted_at) {
  const Postponed& postponed = *member.postponed;
  if (!require_complete(context, member.type.type, wanted_at)) {
    member.type.type = context.types.error();
    member.postponed = nullptr;
    return;
  }
  if (!postponed.initialiser) {
    define_outside_members(context, *postponed.position.scope, member.name);
    // Its definition may still follow.
    if (member.postponed && !member.first_use) context.wanted_statics.push_back(&member);
    return;
  }
  member.postponed = nullptr;
  const Diagnostics::Trap untrapped(context.diagnostics, false);
  const Override position(context.at, resume_instantiation(context, postponed.position, wanted_at));
  initialise(context, member, *postponed.initialiser);
}

Variable& declare_uniform(Context& context, const Variable& parameter) {
  Variable& uniform = *context.arena.make<Variable>(parameter);
  uniform.owner = nullptr;
  uniform.is_written = false;
  uniform.storage = global_storage(uniform);
  if (uniform.storage == Storage::BlockMember) uniform.annotations = &kNoAnnotations;  // FXC ignores its register
  register_variable(context, uniform, nullptr);
  return uniform;
}

}  // namespace hlslc::frontend
