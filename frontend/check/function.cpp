#include "frontend/check/function.h"

#include <algorithm>

#include "frontend/check/annotation.h"
#include "frontend/check/default_argument.h"
#include "frontend/check/expression.h"
#include "frontend/check/record.h"
#include "frontend/check/statement.h"
#include "frontend/check/template.h"
#include "frontend/check/type_name.h"
#include "frontend/syntax/parser.h"
#include "support/messages/check.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using syntax::Modifier;

Passing passing_of(const Variable& parameter) {
  const syntax::ModifierSet modifiers = parameter.modifiers;
  const Type* type = parameter.type.type;
  // None of these can be copied.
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
  const QualifiedType type = resolve_type(context, *written.type);
  parameter->type = {with_dimensions(context, type.type, declarator.dimensions), type.qualifiers};
  parameter->storage = Storage::Parameter;
  parameter->modifiers = written.type->modifiers;
  parameter->annotations = check_annotations(
      context, {written.attributes, written.type->attributes, declarator.attributes}, &declarator, Subject::Parameter);
  parameter->passing = passing_of(*parameter);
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

void queue(Context& context, Function& function) {
  if (!std::exchange(function.is_queued, true)) context.pending_bodies.push_back(&function);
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
    if (known && have_same_parameters(*known, function)) return known;
  }
  return nullptr;
}

void redeclare(Context& context, Function& known, const Function& again) {
  // A specialisation may replace the member of one instance.
  const bool is_replaceable = known.instantiation && !known.is_queued && !again.instantiation;
  if (known.result.type != again.result.type && !known.result->is_error() && !again.result->is_error()) {
    context.error(again.location, msg::return_type_differs(context.text(again.name)));
    context.diagnostics.report(known.location, msg::note_earlier_declaration);
  } else if (known.definition && again.definition && !is_replaceable) {
    context.error(again.location, msg::redefinition(context.text(again.name)));
    context.diagnostics.report(known.location, msg::note_earlier_definition);
  } else if (again.definition) {
    adopt_definition(context, known, again);
  } else {
    known.annotations = merge_annotations(context, again.annotations, known.annotations);
  }
}

void define_numbered_type(Context& context, const Function& function) {
  if (const ir::Attribute* definition = function.annotations->find(ir::AttributeKind::ExtTypeDefinition)) {
    const TemplateValue unsized[] = {{{}, true, 0}, {{}, true, 0}};
    const auto opcode = static_cast<uint32_t>(definition->arguments[1].integer);
    context.numbered_spirv_types.emplace_back(
        definition->arguments[0].integer,
        context.types.intern({.kind = TypeKind::Spirv, .count = opcode, .arguments = unsized}));
  }
}

void check_function_body(Context& context, Function& function, Workspace& workspace) {
  const Diagnostics::Trap untrapped(context.diagnostics, false);
  const syntax::Statement* block = context.parser.parse_body(*function.definition, workspace.arena);
  if (!block) return;
  const Position inside{context.scopes.make_in(workspace, Scope::Kind::Block, function.scope), &function,
                        function.instantiation, function.instantiation ? function.visible_until : UINT32_MAX};
  const Override position(context.at, inside);
  const Override open_block(context.open_block, nullptr);
  require_complete(context, function.result.type, function.location);
  for (Variable* parameter : function.parameters) {
    if (!require_complete(context, parameter->type.type, parameter->location))
      parameter->type.type = context.types.error();
    parameter->owner = &function;
    if (parameter->name) declare_unique(context, parameter, Wanted::Values);
  }
  const bool has_syntax_errors = function.definition->body->has_errors;
  const uint32_t errors_before = context.diagnostics.error_count();
  function.body = check_body(context, *block, has_syntax_errors);
  const bool needs_value = !function.result->is(TypeKind::Void) && !function.result->is_error();
  const bool has_errors = has_syntax_errors || context.diagnostics.error_count() > errors_before;
  if (needs_value && !has_errors && can_complete(context, function.body)) {
    const auto& row = context.rules.missing_return_is_warning ? msg::missing_return_allowed : msg::missing_return;
    context.diagnostics.report(block->last, row(context.text(function.name)));
  }
}

// These are the only ways for something that a body declares to become part of the program.
size_t count_program_parts(const Program& program) {
  return program.externals.size() + program.statics.size() + program.functions.size() + program.state_blocks.size();
}

// Only its errors and warnings matter.
void check_uncalled_body(Context& context, Function& function) {
  constexpr size_t kMostKeptWorkspaces = 64;
  constexpr size_t kUsualNameCount = 32;
  if (context.kept_workspaces.size() >= kMostKeptWorkspaces)
    return check_function_body(context, function, context.scopes.lasting());
  const size_t parts = count_program_parts(context.program);
  auto scratch = std::make_unique<ScratchWorkspace>();
  scratch->workspace.bindings.reserve(kUsualNameCount);
  check_function_body(context, function, scratch->workspace);
  if (scratch->workspace.encloses_types || count_program_parts(context.program) != parts) {
    context.kept_workspaces.push_back(std::move(scratch));
  } else {
    function.body = nullptr;
  }
}

}  // namespace

Function* make_function(Context& context, const syntax::Declarators& written, Scope* home) {
  const syntax::Declarator& declarator = *written.declarators.first;
  auto* function = context.make_entity<Function>(declarator.name->word);
  if (written.type->definition) context.error(written.type->range, msg::type_defined_in_result);
  const QualifiedType result = resolve_type(context, *written.type);
  function->result = {with_dimensions(context, result.type, declarator.dimensions), result.qualifiers};
  if (function->result->is_open_array()) {
    function->result.type = context.error(declarator.location, msg::unsized_array_result)->type;
  }
  SmallVector<Variable*> parameters;
  for (const syntax::Declaration& parameter : declarator.parameters) {
    parameters.push_back(make_parameter(context, parameter.as<syntax::Declarators>()));
    if (parameters.back()->modifiers.has(Modifier::GroupShared) && written.type->modifiers.has(Modifier::Export))
      context.error(parameter.location, msg::group_shared_in_export);
    if (!parameters.back()->type->is(TypeKind::Void)) continue;
    if (parameters.back()->name || declarator.parameters.size() > 1)
      context.error(parameter.location, msg::void_parameter);
    parameters.pop_back();
  }
  function->parameters = context.arena.copy(parameters);
  function->modifiers = written.type->modifiers;
  function->annotations =
      check_annotations(context, {written.attributes, written.type->attributes}, &declarator, Subject::Function);
  function->owner = function->modifiers.has(Modifier::Static) ? nullptr : home->record;
  function->is_const = declarator.is_const_method;
  function->definition = declarator.body ? &declarator : nullptr;
  function->scope = context.at.scope;
  function->visible_until = std::min(context.at.visible_until, context.scopes.declared_count() + 1);
  function->instantiation = context.at.instantiation;
  check_operator_name(context, *function, *home);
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
  check_default_arguments(context, *function);
  define_numbered_type(context, *function);
  context.scopes.declare(home, function);
  if (function->instantiation) return;
  context.program.functions.push_back(function);
  if (function->definition) queue(context, *function);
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
  if (!definition.instantiation || function.is_used) queue(context, function);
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

void note_use(Context& context, Function& function, SourceLocation location) {
  if (std::exchange(function.is_used, true)) return;
  if (function.instantiation && function.origin) {
    function.instantiation =
        begin_instantiation(context, *function.origin, function.instantiation->arguments, location);
  }
  if (function.definition) return queue(context, function);
  if (function.origin) context.awaited_definitions.push_back(&function);
}

void check_pending_bodies(Context& context) {
  // Checking one body may queue more.
  for (size_t i = 0; i < context.pending_bodies.size(); ++i) {
    Function& function = *context.pending_bodies[i];
    if (function.instantiation || function.origin || context.parser.may_be_called(function.name)) {
      check_function_body(context, function, context.scopes.lasting());
    } else if (context.options.checks_unreachable_functions) {
      check_uncalled_body(context, function);
    }
  }
  context.pending_bodies.clear();
}

}  // namespace hlslc::frontend
