#include <algorithm>

#include "frontend/check/builtin.h"
#include "frontend/check/declaration.h"
#include "frontend/check/dependent_type.h"
#include "frontend/check/function.h"
#include "frontend/check/record.h"
#include "frontend/check/template.h"

namespace hlslc::frontend {
namespace {

uint64_t instance_hash(const Template& origin, std::span<const TemplateValue> arguments) {
  uint64_t hash = reinterpret_cast<uintptr_t>(&origin);
  for (const TemplateValue& argument : arguments) hash = hash_combine(hash, argument.hash());
  return hash;
}

// Arguments as they were written find an instance too, so those that would bind differently must not compare equal.
bool bind_alike(const TemplateValue& first, const TemplateValue& second) {
  const auto enumeration = [](const TemplateValue& value) { return value.type.type ? value.type->record : nullptr; };
  return first == second && first.is_bare_name == second.is_bare_name && enumeration(first) == enumeration(second);
}

Entity* find_instance(const Context& context, const Template& origin, std::span<const TemplateValue> arguments) {
  const uint32_t found = context.instance_index.find(instance_hash(origin, arguments), [&](uint32_t id) {
    const Context::Instance& known = context.instances[id - 1];
    return known.origin == &origin && std::ranges::equal(arguments, known.arguments, bind_alike);
  });
  return found ? context.instances[found - 1].entity : nullptr;
}

void add_to_index(Context& context, const Template& origin, std::span<const TemplateValue> arguments, Entity* entity) {
  context.instances.push_back({&origin, arguments, entity});
  context.instance_index.insert(instance_hash(origin, arguments), static_cast<uint32_t>(context.instances.size()));
}

void remember_instance(Context& context, const Template& origin, std::span<const TemplateValue> arguments,
                       Entity* entity) {
  if (++context.instance_count > kMaxTemplateInstances)
    context.fatal(origin.location, msg::too_many_instances(kMaxTemplateInstances));
  add_to_index(context, origin, arguments, entity);
}

// Spares the next use with the same arguments from working out the default ones.
void remember_spelling(Context& context, const Template& origin, std::span<const TemplateValue> written,
                       std::span<const TemplateValue> completed, Entity* entity) {
  if (written.size() < completed.size() && !any_dependent(written))
    add_to_index(context, origin, context.arena.copy(written), entity);
}

TemplateValues without_layouts(std::span<const TemplateValue> arguments) {
  TemplateValues plain;
  for (const TemplateValue& argument : arguments) plain.push_back(argument.without_layout());
  return plain;
}

Record* instantiate_struct(Context& context, Template& origin, std::span<const TemplateValue> arguments) {
  if (Entity* known = find_instance(context, origin, arguments)) return known->as<Record>();
  // A matrix order makes another instance, since its fields are laid out by it, but not another specialisation.
  if (const TemplateValues plain = without_layouts(arguments); !std::ranges::equal(plain, arguments)) {
    Entity* known = find_instance(context, origin, plain);
    if (known && known->is_specialised) return known->as<Record>();
  }
  const Override scope(context.at.scope, origin.home);
  Record* record = make_struct(context, {origin.name, origin.location});
  record->is_dependent = true;
  record->origin = &origin;
  record->arguments = context.arena.copy(arguments);
  remember_instance(context, origin, record->arguments, record);
  return record;
}

// It looks only a few levels deep, and so may miss the part.
bool has_part(const Type* whole, const Type* part, int depth = 3) {
  return whole == part || (depth > 0 && std::ranges::any_of(whole->arguments, [&](const TemplateValue& argument) {
                             return is_dependent(argument) && has_part(argument.type.type, part, depth - 1);
                           }));
}

// Whether the alias loses an argument whose substitution could fail.
bool drops_argument(const Alias& alias, std::span<const TemplateValue> arguments) {
  return std::ranges::any_of(arguments, [&](const TemplateValue& argument) {
    return is_dependent(argument) && argument.type->count != static_cast<uint32_t>(Dependence::Parameter) &&
           !has_part(alias.type.type, argument.type.type);
  });
}

Alias* instantiate_alias(Context& context, Template& origin, std::span<const TemplateValue> written,
                         SourceLocation wanted_at) {
  const uint32_t dropped_before = context.dropped_argument_count;
  const Pattern& pattern = *origin.declarations;
  TemplateValues values;
  const auto bound = bind_arguments(context, pattern, as_deduced(written), wanted_at, values, &pattern);
  if (!bound) return nullptr;
  Entity* alias = find_instance(context, origin, values);
  if (!alias) {
    const std::span<const TemplateValue> arguments = context.arena.copy(values);
    const Override position(context.at, *bound);
    context.at.instantiation = begin_instantiation(context, origin, arguments, wanted_at);
    const Nested nested(context, wanted_at);
    const syntax::Declarators& declaration = *pattern_of(*pattern.head);
    alias = make_alias(context, declaration, *declaration.declarators.first, resolve_type(context, *declaration.type));
    if (alias->as<Alias>()->type->is_error()) return nullptr;
    context.dropped_argument_count += drops_argument(*alias->as<Alias>(), arguments);
    // Not remembered, so that each use is counted.
    if (context.at.is_symbolic && context.dropped_argument_count != dropped_before) return alias->as<Alias>();
    remember_instance(context, origin, arguments, alias);
  }
  remember_spelling(context, origin, written, values, alias);
  return alias->as<Alias>();
}

// If only the last arguments are unknown, the others identify the instance. Where there is none yet, `leading` gets
// them. Not inlined, to keep the frames of a recursive substitution small.
HLSLC_NOINLINE Function* find_by_leading_arguments(Context& context, const Template& origin, const Deduced& arguments,
                                                   std::optional<std::span<const TemplateValue>>& leading) {
  TemplateValues known;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::optional<TemplateValue>& argument = arguments[i];
    if (argument && known.size() < i) return nullptr;
    if (argument) known.push_back(*argument);
  }
  if (Entity* function = find_instance(context, origin, known)) return function->as<Function>();
  leading = context.arena.copy(known);
  return nullptr;
}

// A specialisation's members belong to the template's namespace or struct, wherever it is written.
Selection enter_pattern(Context& context, Template& origin, std::span<const TemplateValue> arguments,
                        SourceLocation wanted_at) {
  define_outside_members(context, *origin.home, origin.name);
  context.at.instantiation = begin_instantiation(context, origin, arguments, wanted_at);
  const Selection selection = select_pattern(context, origin, arguments, wanted_at);
  if (!selection.pattern) return selection;
  context.at = selection.position;
  if (declaring_scope(context) != origin.home) context.at.scope = scope_inside(context, origin.home);
  return selection;
}

Variable* define_variable_instance(Context& context, const Template& origin, const syntax::Declarators& declaration) {
  const Override block(context.open_block, nullptr);
  const Nested nested(context, declaration.location);
  const bool is_static = pattern_of(*origin.declarations->head)->type->modifiers.has(syntax::Modifier::Static);
  return make_variable_instance(context, declaration, is_static);
}

}  // namespace

Instantiation* begin_instantiation(Context& context, const Template& origin, std::span<const TemplateValue> arguments,
                                   SourceLocation wanted_at) {
  const Instantiation* outer = context.at.instantiation;
  const uint32_t depth = outer ? outer->depth + 1 : 1;
  const SourceLocation location = wanted_at ? wanted_at : origin.location;
  if (depth > kMaxTemplateDepth)
    context.fatal(location, msg::instantiation_too_deep(context.text(origin.name), kMaxTemplateDepth));
  if (++context.substitution_count > kMaxSubstitutions)
    context.fatal(location, msg::too_many_substitutions(kMaxSubstitutions));
  return context.arena.make<Instantiation>(&origin, arguments, wanted_at, outer, depth);
}

Position resume_instantiation(Context& context, Position postponed, SourceLocation wanted_at) {
  ++context.outside_change_count;
  const Instantiation& instance = *postponed.instantiation;
  postponed.instantiation = begin_instantiation(context, *instance.origin, instance.arguments, wanted_at);
  return postponed;
}

QualifiedType instantiate_type(Context& context, Template& origin, std::span<const TemplateValue> written,
                               SourceLocation wanted_at) {
  const QualifiedType failure{context.types.error()};
  if (origin.form == Template::Form::Placeholder) return {dependent_instance(context, origin, written)};
  if (origin.form == Template::Form::Builtin)
    return instantiate_builtin(context, origin.builtin, {{origin.name, wanted_at}, written});
  Entity* entity = find_instance(context, origin, written);
  if (origin.form == Template::Form::Alias) {
    const Alias* alias = entity ? entity->as<Alias>() : instantiate_alias(context, origin, written, wanted_at);
    return alias ? use_alias(context, *alias) : failure;
  }
  if (!entity) {
    TemplateValues values;
    if (!complete_arguments(context, origin, written, wanted_at, values)) return failure;
    if (any_dependent(values)) return {dependent_instance(context, origin, values)};
    entity = instantiate_struct(context, origin, values);
    remember_spelling(context, origin, written, values, entity);
  }
  return {entity->as<Record>()->type};
}

Variable* instantiate_variable(Context& context, Template& origin, const syntax::Name& name) {
  const SourceLocation wanted_at = name.word.location;
  TemplateValues written;
  if (!resolve_template_arguments(context, name.first_argument, written)) return nullptr;
  if (Entity* known = find_instance(context, origin, written)) return known->as<Variable>();
  TemplateValues values;
  if (!complete_arguments(context, origin, written, wanted_at, values)) return nullptr;
  Entity* variable = find_instance(context, origin, values);
  if (Entity* plain = variable ? nullptr : find_instance(context, origin, without_layouts(values)))
    variable = plain->is_specialised ? plain : nullptr;
  if (!variable) {
    // An error in the initialiser is outside the immediate context, and so no mere failure to substitute.
    const Diagnostics::Trap untrapped(context.diagnostics, false);
    const Override position(context.at, context.at);
    const std::span<const TemplateValue> arguments = context.arena.copy(values);
    const Selection selection = enter_pattern(context, origin, arguments, wanted_at);
    if (!selection.pattern) return nullptr;
    variable = define_variable_instance(context, origin, *pattern_of(*selection.pattern->head));
    remember_instance(context, origin, arguments, variable);
  }
  remember_spelling(context, origin, written, values, variable);
  return variable->as<Variable>();
}

Variable* specialise_variable(Context& context, Template& origin, const syntax::Declarators& declaration) {
  const syntax::Name& name = *declared_name(declaration);
  TemplateValues written;
  TemplateValues values;
  if (!resolve_template_arguments(context, name.first_argument, written) ||
      !complete_arguments(context, origin, without_layouts(written), name.word.location, values))
    return nullptr;
  if (const Entity* known = find_instance(context, origin, values)) {
    context.error(name.word.location,
                  known->is_specialised ? msg::redefinition(context.text(origin.name)) : msg::specialised_too_late());
    return nullptr;
  }
  const Override scope(context.at.scope, scope_inside(context, origin.home));
  Variable* variable = define_variable_instance(context, origin, declaration);
  variable->is_specialised = true;
  remember_instance(context, origin, context.arena.copy(values), variable);
  return variable;
}

void define_instance(Context& context, Record& record, SourceLocation wanted_at) {
  ++context.outside_change_count;
  // An error inside a struct is outside the immediate context, and so no mere failure to substitute.
  const Diagnostics::Trap untrapped(context.diagnostics, false);
  const Override position(context.at, context.at);
  if (const Postponed* postponed = std::exchange(record.postponed, nullptr)) {
    context.at = resume_instantiation(context, postponed->position, wanted_at);
    record.instantiation = context.at.instantiation;
    return define_struct(context, record, *postponed->definition);
  }
  if (record.is_specialised) return;
  if (!record.origin) return define_outside_members(context, *record.members->parent, record.name);
  const Selection selection = enter_pattern(context, *record.origin, record.arguments, wanted_at);
  const syntax::Declaration* definition =
      selection.pattern ? pattern_of(*selection.pattern->head)->type->definition : nullptr;
  // Choosing the pattern may have asked for this very struct.
  if (!definition || record.state != Record::State::Declared) return;
  record.instantiation = context.at.instantiation;
  record.pattern = selection.pattern;
  record.pattern_arguments = context.arena.copy(selection.values);
  define_struct(context, record, definition->as<syntax::Struct>());
}

Function* instantiate_function(Context& context, Template& origin, const Deduced& arguments, SourceLocation wanted_at,
                               std::string* reason) {
  std::optional<std::span<const TemplateValue>> leading;
  if (Function* known = find_by_leading_arguments(context, origin, arguments, leading)) return known;

  const Diagnostics::Trap trap(context.diagnostics);
  const Pattern& pattern = *origin.declarations;
  // Default arguments count towards the depth, since they can call the template again.
  Instantiation* step =
      begin_instantiation(context, origin, leading.value_or(std::span<const TemplateValue>()), wanted_at);
  const Override instantiation(context.at.instantiation, step);
  TemplateValues values;
  if (const auto bound = bind_arguments(context, pattern, arguments, wanted_at, values, &pattern)) {
    Entity* function = find_instance(context, origin, values);
    if (!function) {
      const Override position(context.at, *bound);
      step->arguments = context.arena.copy(values);
      function = make_function(context, *pattern_of(*pattern.head), origin.home);
      function->as<Function>()->origin = &origin;
      if (!trap.caught_error()) remember_instance(context, origin, context.at.instantiation->arguments, function);
    }
    if (!trap.caught_error()) {
      if (leading) remember_spelling(context, origin, *leading, values, function);
      return function->as<Function>();
    }
  }
  if (reason) *reason = trap.first_error();
  return nullptr;
}

void find_definition(Context& context, Function& function) {
  if (function.is_specialised || !function.instantiation) return;
  const Diagnostics::Trap untrapped(context.diagnostics, false);
  const Override position(context.at, {function.scope, nullptr, function.instantiation});
  if (!function.definition) define_outside_members(context, *function.home, function.name);
  const Pattern* definition = function.origin ? function.origin->definition : nullptr;
  if (!definition || function.definition == pattern_of(*definition->head)->declarators.first) return;
  TemplateValues values;
  const auto bound =
      bind_arguments(context, *definition, as_deduced(function.instantiation->arguments), function.location, values);
  if (!bound) return;
  context.at = *bound;
  adopt_definition(context, function, *make_function(context, *pattern_of(*definition->head), function.home));
}

}  // namespace hlslc::frontend
