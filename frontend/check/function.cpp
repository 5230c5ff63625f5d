#include "frontend/check/function.h"

#include <algorithm>
#include <unordered_set>

#include "frontend/check/annotation.h"
#include "frontend/check/default_argument.h"
#include "frontend/check/dependent_type.h"
#include "frontend/check/expression.h"
#include "frontend/check/modifiers.h"
#include "frontend/check/template.h"
#include "frontend/check/type_name.h"
#include "support/messages/check.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using syntax::Modifier;

Passing passing_of(const Variable& parameter) {
  const syntax::ModifierSet modifiers = parameter.modifiers;
  const Type* type = parameter.type.type;
  // These cannot be copied in and out, so they are passed by reference.
  if (type->without_arrays()->is(ObjectKind::RayQuery) || type->is_open_array() ||
      modifiers.has(Modifier::Vertices, Modifier::Indices, Modifier::Primitives, Modifier::GroupShared) ||
      parameter.annotations->find(ir::AttributeKind::ExtReference)) {
    return Passing::Reference;
  }
  if (modifiers.has(Modifier::InOut) || (modifiers.has(Modifier::In) && modifiers.has(Modifier::Out)))
    return Passing::InOut;
  return modifiers.has(Modifier::Out) ? Passing::Out : Passing::In;
}

Variable* make_parameter(Context& context, const syntax::Declarators& written) {
  const syntax::Declarator& declarator = *written.declarators.first;
  auto* parameter =
      context.make_entity<Variable>(declarator.name ? declarator.name->word : syntax::Word{{}, written.location});
  context.at.has_seen_dependent = false;
  const QualifiedType type = resolve_type(context, *written.type);
  parameter->type = {with_dimensions(context, type.type, declarator.dimensions), type.qualifiers};
  parameter->is_dependent = context.at.has_seen_dependent;
  parameter->storage = Storage::Parameter;
  parameter->modifiers = written.type->modifiers;
  parameter->annotations = check_annotations(
      context, {written.attributes, written.type->attributes, declarator.attributes}, &declarator, Subject::Parameter);
  parameter->passing = passing_of(*parameter);
  check_modifiers(context, *written.type, Subject::Parameter);
  if (parameter->modifiers.has(Modifier::Static, Modifier::Extern, Modifier::Typedef, Modifier::Shared,
                               Modifier::Inline)) {
    context.error(written.type->range, msg::parameter_storage_class);
  }
  if (parameter->passing == Passing::Out && parameter->modifiers.has(Modifier::Const, Modifier::Uniform)) {
    context.error(written.type->range, msg::const_out_parameter);
  }
  if (parameter->modifiers.has(Modifier::GroupShared) &&
      parameter->modifiers.has(Modifier::In, Modifier::Out, Modifier::InOut))
    context.error(written.type->range, msg::group_shared_direction);
  const Type* element = parameter->type->without_arrays();
  const bool is_stream = element->is(ObjectKind::PointStream) || element->is(ObjectKind::LineStream) ||
                         element->is(ObjectKind::TriangleStream);
  if (is_stream && parameter->passing != Passing::InOut) context.error(parameter->location, msg::stream_not_inout);
  if (declarator.initialiser)
    parameter->initialiser = declare_default_argument(context, *declarator.initialiser, parameter->type.type);
  return parameter;
}

// Where a signature is read. Parameters are declared in it only if a later part of the signature may name them.
Scope* signature_scope(Context& context, const syntax::Declarator& function) {
  return function.may_name_parameters ? context.scopes.make(Scope::Kind::Block, context.at.scope) : context.at.scope;
}

// `auto` is void until the body decides.
QualifiedType resolve_result(Context& context, const syntax::Declarators& written) {
  const syntax::Declarator& declarator = *written.declarators.first;
  if (written.type->definition) context.error(written.type->range, msg::type_defined_in_result);
  const QualifiedType result =
      written.type->is_auto() ? QualifiedType{context.types.void_type()} : resolve_type(context, *written.type);
  const Type* type = with_dimensions(context, result.type, declarator.dimensions);
  if (type->is_open_array()) return {context.error(declarator.location, msg::unsized_array_result)->type};
  return {type, result.qualifiers};
}

void add_parameter_types(Context& context, const syntax::Declarator& function, TemplateValues& types) {
  for (const syntax::Declaration& declaration : function.parameters) {
    const auto& written = declaration.as<syntax::Declarators>();
    const syntax::Declarator& declarator = *written.declarators.first;
    const QualifiedType element = resolve_type(context, *written.type);
    const Type* type = with_dimensions(context, element.type, declarator.dimensions);
    if (type->is(TypeKind::Void)) {
      if (!declarator.name && function.parameters.size() == 1) return;
      type = context.error(written.location, msg::void_parameter)->type;
    }
    types.push_back({{type}});
    if (!function.may_name_parameters || !declarator.name) continue;
    auto* parameter = context.make_entity<Variable>(declarator.name->word);
    parameter->type = {type, element.qualifiers};
    parameter->storage = Storage::Parameter;
    parameter->index = static_cast<uint32_t>(types.size());
    context.scopes.declare(context.at.scope, parameter);
  }
}

void check_operator_name(Context& context, const Function& function, const Scope& home) {
  const std::string_view name = context.text(function.name);
  const bool is_allocation = name == "operatornew" || name == "operatordelete";
  if (!name.starts_with("operator") || (name.size() > 8 && is_word_character(name[8]) && !is_allocation)) return;
  const std::string_view op = name.substr(8);
  const bool is_comparison = op == "==" || op == "!=" || op == "<=" || op == ">=";
  if (!context.rules.has_operator_overloading) {
    context.error(function.location, msg::operators_need_2021);
  } else if (is_allocation || op == "++" || op == "--" || op == "->" || (op.ends_with('=') && !is_comparison)) {
    context.error(function.location, msg::operator_needs_references(op));
  } else if (op.empty()) {
    context.error(function.location, msg::conversion_operator);
  } else if (!home.record) {
    context.error(function.location, msg::operator_not_method);
  }
}

void check_default_arguments(Context& context, const Function& function) {
  bool has_default = false;
  for (const Variable* parameter : function.parameters) {
    if (has_default && !parameter->initialiser && parameter->passing == Passing::In) {
      context.error(parameter->location, msg::default_argument_missing);
      return;
    }
    has_default = has_default || parameter->initialiser;
  }
}

// A definition's parameters are declared in its body, which finds the same.
void check_parameter_names(Context& context, const Function& function) {
  std::unordered_set<uint32_t> names;
  for (const Variable* parameter : function.parameters) {
    if (parameter->name && !names.insert(parameter->name.index).second)
      context.error(parameter->location, msg::repeated_parameter(context.text(parameter->name)));
  }
}

Function* find_redeclared(Context& context, const Function& function, Scope* home) {
  Found earlier;
  context.scopes.find_declared_in(home, function.name, Wanted::Values, earlier);
  for (Entity* entity : earlier) {
    if (entity->kind == EntityKind::Variable) {
      context.error(function.location, msg::function_is_variable(context.text(function.name)));
      return nullptr;
    }
    Function* known = entity->as<Function>();
    if (!known || !have_same_parameters(*known, function)) continue;
    if (known->home == home) return known;
    // It came by `using`. A method may hide that one.
    if (home->record) continue;
    context.error(function.location, msg::redeclaration(context.text(function.name)));
    context.diagnostics.report(known->location, msg::note_earlier_declaration);
  }
  return nullptr;
}

const Variable* repeated_default(const Context& context, const Function& known, const Function& again) {
  if (!context.rules.checks_modifier_places || known.instantiation) return nullptr;
  for (size_t i = 0; i < known.parameters.size(); ++i) {
    if (known.parameters[i]->initialiser && again.parameters[i]->initialiser) return again.parameters[i];
  }
  return nullptr;
}

void redeclare(Context& context, Function& known, const Function& again) {
  ++context.outside_change_count;
  if (context.mentions) context.mentions->first_declarations.emplace(&again, &known);
  // The template's own definition of a member yields to a specialisation.
  if (known.is_specialised && again.instantiation) return;
  const bool specialises = known.instantiation && !known.is_used && !again.instantiation;
  if (!have_same_result(known, again)) {
    context.error(again.location, msg::return_type_differs(context.text(again.name)));
    context.diagnostics.report(known.location, msg::note_earlier_declaration);
  } else if (known.definition && again.definition && !specialises) {
    context.error(again.location, msg::redefinition(context.text(again.name)));
    context.diagnostics.report(known.location, msg::note_earlier_definition);
  } else if (const Variable* parameter = repeated_default(context, known, again)) {
    context.error(parameter->location, msg::second_default_argument);
    context.diagnostics.report(known.location, msg::note_earlier_declaration);
  } else if (again.definition) {
    if (specialises) known.instantiation = nullptr;
    known.is_specialised |= specialises;
    adopt_definition(context, known, again);
  } else {
    known.annotations = merge_annotations(context, again.annotations, known.annotations);
  }
}

void define_numbered_type(Context& context, const Function& function) {
  if (const ir::Attribute* definition = function.annotations->find(ir::AttributeKind::ExtTypeDefinition)) {
    const TemplateValue unsized[] = {{{}, true, 0}, {{}, true, 0}};
    const auto opcode = static_cast<uint32_t>(definition->arguments[1].integer);
    ++context.outside_change_count;
    context.numbered_spirv_types.emplace_back(
        definition->arguments[0].integer,
        context.types.intern({.kind = TypeKind::Spirv, .count = opcode, .arguments = unsized}));
  }
}

}  // namespace

Function* make_function(Context& context, const syntax::Declarators& written, Scope* home) {
  const syntax::Declarator& declarator = *written.declarators.first;
  auto* function = context.make_entity<Function>(declarator.name->word);
  function->scope = context.at.scope;
  const Override scope(context.at.scope, signature_scope(context, declarator));
  if (!declarator.has_trailing_result) function->result = resolve_result(context, written);
  SmallVector<Variable*> parameters;
  for (const syntax::Declaration& parameter : declarator.parameters) {
    parameters.push_back(make_parameter(context, parameter.as<syntax::Declarators>()));
    if (declarator.may_name_parameters) context.scopes.declare(context.at.scope, parameters.back());
    if (parameters.back()->modifiers.has(Modifier::GroupShared) && written.type->modifiers.has(Modifier::Export))
      context.error(parameter.location, msg::group_shared_in_export);
    if (!parameters.back()->type->is(TypeKind::Void)) continue;
    // Only a written `(void)` means no parameters, and not a template parameter that is void.
    if (parameters.back()->name || parameters.back()->is_dependent || declarator.parameters.size() > 1)
      context.error(parameter.location, msg::void_parameter);
    parameters.pop_back();
  }
  if (declarator.has_trailing_result) function->result = resolve_result(context, written);
  function->has_auto_result = function->awaits_result = written.type->is_auto();
  function->parameters = context.arena.copy(parameters);
  function->modifiers = written.type->modifiers;
  function->annotations =
      check_annotations(context, {written.attributes, written.type->attributes}, &declarator, Subject::Function);
  function->owner = function->modifiers.has(Modifier::Static) ? nullptr : home->record;
  function->is_const = declarator.is_const_method;
  function->definition = declarator.body ? &declarator : nullptr;
  function->home = home;
  function->is_dependent = context.at.instantiation;
  function->visible_until = std::min(context.at.visible_until, context.scopes.declared_count() + 1);
  function->instantiation = context.at.instantiation;
  check_operator_name(context, *function, *home);
  check_modifiers(context, *written.type, Subject::Function);
  if (function->is_const && !function->owner && context.rules.checks_modifier_places)
    context.error(function->location, msg::const_without_object);
  if (!declarator.body) check_parameter_names(context, *function);
  return function;
}

void declare_function(Context& context, const syntax::Declarators& written) {
  const syntax::Name& name = *written.declarators.first->name;
  Scope* home = name.qualifier ? resolve_qualifier(context, *name.qualifier) : declaring_scope(context);
  if (!home) return;
  if (home->kind == Scope::Kind::Block) home = context.global_scope;
  const Override scope(context.at.scope, name.qualifier ? scope_inside(context, home) : context.at.scope);
  Function* function = make_function(context, written, home);
  if (Function* known = find_redeclared(context, *function, home)) return redeclare(context, *known, *function);
  if (name.qualifier) {
    context.error(function->location, msg::no_matching_declaration(context.text(function->name)));
    return;
  }
  if (!home->record) check_one_kind(context, home, *function, Wanted::Values);
  check_default_arguments(context, *function);
  define_numbered_type(context, *function);
  context.scopes.declare(home, function);
  if (function->instantiation) return;
  context.program.functions.push_back(function);
  if (function->definition) queue_body(context, *function);
}

void adopt_definition(Context& context, Function& function, const Function& definition) {
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    Variable& parameter = *definition.parameters[i];
    if (!parameter.initialiser) parameter.initialiser = function.parameters[i]->initialiser;
    parameter.annotations = merge_annotations(context, function.parameters[i]->annotations, parameter.annotations);
  }
  function.location = definition.location;
  function.parameters = definition.parameters;
  function.modifiers.bits |= definition.modifiers.bits;
  function.annotations = merge_annotations(context, function.annotations, definition.annotations);
  function.definition = definition.definition;
  function.scope = definition.scope;
  function.visible_until = definition.visible_until;
  if (function.definition && !function.instantiation) queue_body(context, function);
}

bool have_same_parameters(const Function& left, const Function& right) {
  return left.is_const == right.is_const &&
         std::equal(left.parameters.begin(), left.parameters.end(), right.parameters.begin(), right.parameters.end(),
                    [](const Variable* a, const Variable* b) {
                      return a->type.type == b->type.type &&
                             (a->passing == Passing::In) == (b->passing == Passing::In) &&
                             a->modifiers.has(Modifier::GroupShared) == b->modifiers.has(Modifier::GroupShared);
                    });
}

bool have_same_result(const Function& left, const Function& right) {
  if (left.has_auto_result || right.has_auto_result) return left.has_auto_result == right.has_auto_result;
  return left.result.type == right.result.type || left.result->is_error() || right.result->is_error();
}

bool is_output(const syntax::Declarators& parameter) {
  return parameter.type->modifiers.has(Modifier::Out, Modifier::InOut);
}

void resolve_signature_types(Context& context, const syntax::Declarators& written, TemplateValues& types) {
  const syntax::Declarator& declarator = *written.declarators.first;
  const Override scope(context.at.scope, signature_scope(context, declarator));
  const size_t result = types.size();
  types.push_back({});
  if (!declarator.has_trailing_result) types[result] = {{resolve_result(context, written).type}};
  add_parameter_types(context, declarator, types);
  if (declarator.has_trailing_result) types[result] = {{resolve_result(context, written).type}};
}

const Type* resolve_function_type(Context& context, QualifiedType result, const syntax::Declarator& function) {
  const Override scope(context.at.scope, signature_scope(context, function));
  uint64_t outputs = 0;
  for (const syntax::Declaration& parameter : function.parameters)
    outputs = outputs << 1 | is_output(parameter.as<syntax::Declarators>());
  TemplateValues parts{untyped_value(static_cast<int64_t>(outputs)), {{result.type}}};
  add_parameter_types(context, function, parts);
  const auto is_error = [](const TemplateValue& part) { return !part.is_value && part.type->is_error(); };
  return std::ranges::any_of(parts, is_error) ? context.types.error() : function_type(context, parts);
}

const Type* type_of(Context& context, Function& function, SourceLocation location) {
  if (function.awaits_result && !deduce_result(context, function, location)) return context.types.error();
  uint64_t outputs = 0;
  TemplateValues parts{{}, {{function.result.type}}};
  for (const Variable* parameter : function.parameters) {
    outputs = outputs << 1 | parameter->modifiers.has(Modifier::Out, Modifier::InOut);
    parts.push_back({{parameter->type.type}});
  }
  parts[0] = untyped_value(static_cast<int64_t>(outputs));
  return function_type(context, parts);
}

}  // namespace hlslc::frontend
