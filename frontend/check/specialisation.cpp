// Partial and explicit specialisations, and members that are defined outside their template.

#include <algorithm>

#include "frontend/check/declaration.h"
#include "frontend/check/dependent_type.h"
#include "frontend/check/function.h"
#include "frontend/check/record.h"
#include "frontend/check/template.h"

namespace hlslc::frontend {
namespace {

bool are_own_parameters(Context& context, std::span<const TemplateValue> arguments, const Pattern& pattern) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] != TemplateValue{{placeholder(context, i)}}) return false;
  }
  return arguments.size() == pattern.value_types.size();
}

bool has_definition(const Pattern& special) {
  const syntax::Declarators& declaration = *pattern_of(*special.head);
  return declaration.type->definition || !declaration.declarators.empty();
}

// False after an error.
bool check_partial_arguments(Context& context, const Template& origin, const Pattern& special) {
  if (are_own_parameters(context, special.types, special) && !special.drops_arguments) {
    context.error(special.head->location, msg::specialises_nothing(context.text(origin.name)));
    return false;
  }
  uint32_t deducible = 0;
  for (const TemplateValue& argument : special.types)
    deducible |= is_dependent(argument) ? argument.type->deducible_parameters : 0;
  size_t index = 0;
  for (const syntax::Declaration& parameter : special.head->parameters) {
    if (deducible & parameter_bit(index++)) continue;
    // DXC only warns.
    const Symbol name = parameter.as<syntax::TemplateParameter>().name.symbol;
    context.diagnostics.report(parameter.location, msg::specialisation_never_used(context.text(name)));
    break;
  }
  return true;
}

// False after reporting that the entity was already instantiated from its template.
bool mark_specialised(Context& context, Entity& entity, bool was_instantiated, SourceLocation location) {
  if (was_instantiated && !entity.is_specialised) {
    context.error(location, msg::specialised_too_late);
    return false;
  }
  entity.is_specialised = true;
  return true;
}

Record* find_specialised_struct(Context& context, const syntax::Name& name) {
  if (!name.has_arguments) {
    Record* member =
        name.qualifier ? resolve_type(context, {.range = name.word.location, .name = &name})->record : nullptr;
    if (!name.qualifier)
      context.error(name.word.location, msg::no_template_to_specialise(context.text(name.word.symbol)));
    return member;
  }
  Template* origin = find_template(context, name, Template::Form::Struct);
  TemplateValues written;
  if (!origin || !resolve_template_arguments(context, name.first_argument, written)) return nullptr;
  for (TemplateValue& argument : written) argument = argument.without_layout();
  return instantiate_type(context, *origin, written, name.word.location)->record;
}

void specialise_struct(Context& context, const syntax::Declarators& declaration) {
  const syntax::Name& name = *declared_name(declaration);
  Record* record = find_specialised_struct(context, name);
  if (!record) return;
  if (!record->is_specialised) record->postponed = nullptr;
  if (!mark_specialised(context, *record, record->state != Record::State::Declared, name.word.location)) return;
  record->is_dependent = context.at.instantiation;
  if (declaration.type->definition)
    define_declared_struct(context, *record, declaration.type->definition->as<syntax::Struct>());
}

void specialise_static(Context& context, const syntax::Declarators& declaration) {
  const syntax::Name& name = *declared_name(declaration);
  if (name.has_arguments || !name.qualifier) {
    if (Template* origin = find_template(context, name, Template::Form::Variable))
      specialise_variable(context, *origin, declaration);
    return;
  }
  Lookup lookup;
  look_up(context, name, Wanted::Values, lookup);
  if (lookup.failed) return;
  Variable* member = lookup.found.empty() ? nullptr : lookup.found[0]->as<Variable>();
  if (!member || mark_specialised(context, *member, member->initialiser && member->first_use, name.word.location))
    check_declaration(context, declaration, nullptr);
}

// The method of an instance, or the instance of the most specialised template, that `special` declares.
Function* find_specialised_function(Context& context, const Function& special, const syntax::Name& name,
                                    std::span<const TemplateValue> given) {
  Found declared;
  context.scopes.find_member(special.home, special.name, Wanted::Values, declared);
  SmallVector<Function*> instances;
  for (Entity* entity : declared) {
    Function* method = entity->as<Function>();
    if (method && !name.has_arguments && (method->instantiation || method->is_specialised) &&
        have_same_parameters(*method, special))
      return method;
    Template* origin = entity->as<Template>();
    if (Function* instance = origin ? deduce_declaration(context, *origin, special, given) : nullptr)
      instances.push_back(instance);
  }
  if (instances.empty()) {
    context.error(name.word.location, msg::no_template_to_specialise(context.text(special.name)));
    return nullptr;
  }
  const auto [best, rival] = find_best(std::span<Function* const>(instances), [&](Function* first, Function* second) {
    return is_more_specialised(context, *first->origin, *second->origin, 0, 1 + special.parameters.size());
  });
  if (!rival) return *best;
  context.error(name.word.location, msg::ambiguous_explicit_specialisation(context.text(special.name)));
  for (const Function* instance : {*rival, *best})
    context.diagnostics.report(instance->origin->location, msg::note_candidate);
  return nullptr;
}

void specialise_function(Context& context, const syntax::Declarators& declaration) {
  const syntax::Name& name = *declared_name(declaration);
  Scope* home = name.qualifier ? resolve_qualifier(context, *name.qualifier) : declaring_scope(context);
  TemplateValues given;
  if (!home || !resolve_template_arguments(context, name.first_argument, given)) return;
  const Override scope(context.at.scope, scope_inside(context, home));
  const Function* special = make_function(context, declaration, home);
  Function* function = find_specialised_function(context, *special, name, given);
  if (!function) return;
  if (function->is_specialised && function->definition) {
    if (!special->definition) return;
    context.error(name.word.location, msg::redefinition(context.text(special->name)));
    context.diagnostics.report(function->location, msg::note_earlier_definition);
    return;
  }
  if (!mark_specialised(context, *function, function->is_used, name.word.location)) return;
  function->instantiation = special->instantiation;
  adopt_definition(context, *function, *special);
}

// The primary template or partial specialisation that `S<...>::` names, in the definition of a member.
Pattern* find_enclosing_pattern(Context& context, const Type* owner, const Pattern& member) {
  TemplateValues parts;
  if (!take_apart(context, owner, Dependence::Instance, parts)) return nullptr;
  const Template* origin = parts[0].named_template;
  if (!origin || origin->form != Template::Form::Struct) return nullptr;
  const auto arguments = std::span<const TemplateValue>(parts).subspan(1);
  for (Pattern* special = origin->specialisations; special; special = special->next) {
    if (std::ranges::equal(special->types, arguments) && special->value_types.size() == member.value_types.size())
      return special;
  }
  return are_own_parameters(context, arguments, member) ? origin->definition : nullptr;
}

void define_outside_member(Context& context, Record& instance, const Pattern& member) {
  const Override position(context.at, context.at);
  const Override block(context.open_block, nullptr);
  context.at.instantiation =
      begin_instantiation(context, *instance.origin, instance.arguments, instance.instantiation->wanted_at);
  TemplateValues values;
  const auto bound =
      bind_arguments(context, member, as_deduced(instance.pattern_arguments), member.head->location, values);
  if (!bound) return;
  context.at = *bound;
  check_declaration(context, *member.head->pattern, nullptr);
}

}  // namespace

void declare_partial_specialisation(Context& context, const syntax::Template& written) {
  const syntax::Declarators& declaration = *pattern_of(written);
  const syntax::Name& name = *declared_name(declaration);
  if (form_of(declaration) == Template::Form::Function) {
    context.error(name.word.location, msg::partial_function_specialisation);
    return;
  }
  Template* origin = find_template(context, name, form_of(declaration));
  if (!origin) return;
  Pattern* special = make_pattern(context, written);
  const uint32_t dropped_before = context.dropped_argument_count;
  {
    const Override position(context.at, bind_placeholders(context, *special));
    TemplateValues arguments;
    if (!resolve_specialised_arguments(context, *origin, *special, arguments)) return;
    special->types = context.arena.copy(arguments);
  }
  special->drops_arguments = context.dropped_argument_count != dropped_before;
  if (!check_partial_arguments(context, *origin, *special)) return;
  for (Pattern* known = origin->specialisations; known; known = known->next) {
    if (!std::ranges::equal(known->types, special->types) ||
        !std::ranges::equal(known->value_types, special->value_types))
      continue;
    if (!has_definition(*special)) return;
    if (!has_definition(*known)) {
      special->next = known->next;
      *known = *special;
      return;
    }
    // The two may differ in what an alias such as `void_t` has dropped.
    if (known->drops_arguments || special->drops_arguments) continue;
    context.error(name.word.location, msg::redefinition(context.text(origin->name)));
    context.diagnostics.report(known->head->location, msg::note_earlier_definition);
    return;
  }
  special->next = std::exchange(origin->specialisations, special);
}

void declare_explicit_specialisation(Context& context, const syntax::Declarators& declaration) {
  switch (form_of(declaration)) {
    case Template::Form::Struct: return specialise_struct(context, declaration);
    case Template::Form::Function: return specialise_function(context, declaration);
    case Template::Form::Variable: return specialise_static(context, declaration);
    default: find_template(context, *declared_name(declaration), Template::Form::Alias);  // which reports it
  }
}

bool add_outside_member(Context& context, const syntax::Template& written) {
  SmallVector<const syntax::Name*> instances;
  for (const syntax::Name* part = declared_name(*pattern_of(written))->qualifier; part; part = part->qualifier) {
    if (part->has_arguments) instances.push_back(part);
  }
  if (instances.empty()) return false;
  Pattern* member = make_pattern(context, written);
  const Override position(context.at, bind_placeholders(context, *member));
  // The header belongs to the outermost qualifier that uses its parameters.
  for (; !instances.empty(); instances.pop_back()) {
    const syntax::Name& part = *instances.back();
    const Type* owner = resolve_type(context, {.range = part.word.location, .name = &part}).type;
    if (owner->is_error()) return true;
    if (!owner->is(TypeKind::Dependent)) continue;
    if (Pattern* enclosing = find_enclosing_pattern(context, owner, *member)) {
      member->next = std::exchange(enclosing->outside_members, member);
    } else {
      context.error(part.word.location, msg::no_enclosing_template(context.text(part.word.symbol)));
    }
    return true;
  }
  return false;
}

void define_outside_members(Context& context, const Scope& home, Symbol name) {
  SmallVector<Record*> instances;
  for (const Scope* scope = &home; scope && scope->kind != Scope::Kind::Namespace; scope = scope->parent) {
    if (scope->record && scope->record->pattern) instances.push_back(scope->record);
  }
  // Outermost first, since `Outer<T>::Inner<U>::f` becomes a member of Inner only once T is bound.
  for (; !instances.empty(); instances.pop_back()) {
    Record& instance = *instances.back();
    for (const Pattern* member = instance.pattern->outside_members; member; member = member->next) {
      if (declared_name(*pattern_of(*member->head))->word.symbol != name ||
          !context.defined_outside_members.emplace(&instance, member).second)
        continue;
      const Diagnostics::Trap untrapped(context.diagnostics, false);
      define_outside_member(context, instance, *member);
    }
  }
}

}  // namespace hlslc::frontend
