#include "frontend/check/template.h"

#include "frontend/check/annotation.h"
#include "frontend/check/declaration.h"
#include "frontend/check/function.h"
#include "frontend/syntax/parser.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

Template::Form form_of(const syntax::Declarators& pattern) {
  if (pattern.declarators.empty()) return Template::Form::Struct;
  if (pattern.type->modifiers.has(syntax::Modifier::Typedef)) return Template::Form::Alias;
  return pattern.declarators.first->is_function ? Template::Form::Function : Template::Form::Variable;
}

// Errors that no argument could mend show even in a template that nothing uses.
void check_pattern(Context& context, const syntax::Declarators& pattern) {
  for (const syntax::Declarator& declarator : pattern.declarators) {
    if (declarator.body) context.parser.parse_body(declarator, context.arena);
    check_payload_qualifiers(context, declarator);
  }
  const syntax::Declaration* definition = pattern.type->definition;
  if (!definition || definition->kind != syntax::DeclarationKind::Struct) return;
  const Nested nested(context, definition->location);
  for (const syntax::Declaration& member : definition->as<syntax::Struct>().members) {
    if (member.kind == syntax::DeclarationKind::Declarators) check_pattern(context, member.as<syntax::Declarators>());
    if (member.kind != syntax::DeclarationKind::Template) continue;
    if (const syntax::Declarators* inner = pattern_of(member.as<syntax::Template>())) check_pattern(context, *inner);
  }
}

Template* find_template(Context& context, const syntax::Name& name, Wanted wanted) {
  Lookup lookup;
  look_up(context, name, wanted, lookup);
  Template* origin = lookup.found.empty() ? nullptr : lookup.found[0]->as<Template>();
  if (!origin && !lookup.failed) context.error(name.word.location, msg::not_a_template(context.text(name.word.symbol)));
  return origin;
}

// `template <typename T> void S<T>::f() {...}` is replayed for each instance of S.
void add_outside_member(Context& context, const syntax::Template& written, const syntax::Name& qualifier) {
  Template* origin = find_template(context, qualifier, Wanted::Types);
  if (!origin) return;
  origin->outside_members = context.arena.make<Pattern>(&written, context.at.scope, origin->outside_members);
  for (size_t i = 0; i < context.instances.size(); ++i) {
    Record* instance = context.instances[i].origin == origin ? context.instances[i].entity->as<Record>() : nullptr;
    if (instance && instance->state == Record::State::Complete)
      define_outside_member(context, *instance, *origin->outside_members);
  }
}

// `template <> float f<float>(float x) {...}` gives one instance a body of its own.
void specialise_function(Context& context, const syntax::Declarators& pattern, Scope* home) {
  const syntax::Name& name = *pattern.declarators.first->name;
  const Override scope(context.at.scope, scope_inside(context, home));
  Function* special = make_function(context, pattern, home);
  special->instantiation = nullptr;
  TemplateValues given;
  if (!resolve_template_arguments(context, name.first_argument, given)) return;
  SmallVector<const Expression*> arguments;
  for (const Variable* parameter : special->parameters)
    arguments.push_back(context.make(ExpressionKind::Error, parameter->type.type, parameter->location));
  const Call call{name.word.location, name.word.location, context.text(name.word.symbol), nullptr, arguments, given,
                  name.has_arguments};

  Found candidates;
  context.scopes.find_member(home, name.word.symbol, Wanted::Values, candidates);
  for (Entity* entity : candidates) {
    int specificity = 0;
    Function* instance =
        entity->as<Template>() ? deduce_call(context, *entity->as<Template>(), call, specificity, nullptr) : nullptr;
    if (!instance || !have_same_parameters(*instance, *special)) continue;
    if (instance->is_queued) context.error(name.word.location, msg::specialised_too_late);
    instance->definition = nullptr;
    instance->instantiation = nullptr;
    if (special->definition) adopt_definition(context, *instance, *special);
    return;
  }
  context.error(name.word.location, msg::no_template_to_specialise(context.text(name.word.symbol)));
}

void declare_primary(Context& context, const syntax::Template& written, const syntax::Declarators& pattern,
                     Scope* home) {
  const syntax::Name& name = *declared_name(pattern);
  auto* origin = context.make_entity<Template>(name.word);
  origin->form = form_of(pattern);
  origin->syntax = origin->first_syntax = &written;
  origin->scope = name.qualifier ? scope_inside(context, home) : context.at.scope;
  origin->home = home;
  origin->visible_until = std::min(context.at.visible_until, context.scopes.declared_count() + 1);
  if (origin->form == Template::Form::Function) return context.scopes.declare(home, origin);

  const Wanted wanted = origin->form == Template::Form::Variable ? Wanted::Values : Wanted::Types;
  Found earlier;
  context.scopes.find_declared_in(home, origin->name, wanted, earlier);
  Template* known = earlier.empty() ? nullptr : earlier[0]->as<Template>();
  const bool redeclares = known && known->form == Template::Form::Struct && origin->form == known->form &&
                          !(pattern.type->definition && pattern_of(*known->syntax)->type->definition);
  if (!redeclares) {
    const Override scope(context.at.scope, home);
    return declare_unique(context, origin, wanted);
  }
  if (!pattern.type->definition) return;
  known->syntax = &written;
  known->visible_until = origin->visible_until;
}

}  // namespace

const syntax::Declarators* pattern_of(const syntax::Template& written) {
  const syntax::Declaration* pattern = written.pattern;
  while (pattern->kind == syntax::DeclarationKind::Template) pattern = pattern->as<syntax::Template>().pattern;
  return pattern->kind == syntax::DeclarationKind::Declarators ? &pattern->as<syntax::Declarators>() : nullptr;
}

const syntax::Name* declared_name(const syntax::Declarators& pattern) {
  if (!pattern.declarators.empty()) return pattern.declarators.first->name;
  const syntax::Declaration* definition = pattern.type->definition;
  if (!definition) return pattern.type->is_elaborated ? pattern.type->name : nullptr;
  return definition->kind == syntax::DeclarationKind::Struct ? definition->as<syntax::Struct>().name : nullptr;
}

void declare_template(Context& context, const syntax::Template& written) {
  const syntax::Declarators* pattern = pattern_of(written);
  const syntax::Name* name = pattern ? declared_name(*pattern) : nullptr;
  if (!name) {
    context.error(written.location, msg::bad_template_declaration);
    return;
  }
  if (!context.at.instantiation) check_pattern(context, *pattern);
  const Template::Form form = form_of(*pattern);
  const bool is_full_specialisation = written.parameters.empty();
  const bool is_instance_member = name->qualifier && name->qualifier->has_arguments;
  if (is_instance_member && !context.at.instantiation) {
    if (!is_full_specialisation) return add_outside_member(context, written, *name->qualifier);
    if (!name->has_arguments) return check_declaration(context, *written.pattern, nullptr);
  }
  if (name->has_arguments && form != Template::Form::Function) {
    Template* origin = find_template(context, *name, form == Template::Form::Variable ? Wanted::Values : Wanted::Types);
    if (origin && origin->form != form) {
      context.error(name->word.location, msg::template_kind_differs(context.text(origin->name)));
      return;
    }
    const bool is_defined = form != Template::Form::Struct || pattern->type->definition;
    if (origin && is_defined)
      origin->specialisations = context.arena.make<Pattern>(&written, context.at.scope, origin->specialisations);
    return;
  }
  Scope* home = name->qualifier ? resolve_qualifier(context, *name->qualifier) : declaring_scope(context);
  if (!home) return;
  if (is_full_specialisation && form == Template::Form::Function) return specialise_function(context, *pattern, home);
  declare_primary(context, written, *pattern, home);
}

void define_awaited_instances(Context& context) {
  for (size_t i = 0; i < context.awaited_definitions.size(); ++i) {
    Function& awaited = *context.awaited_definitions[i];
    if (awaited.definition || !awaited.instantiation) continue;
    Deduced arguments;
    for (const TemplateValue& argument : awaited.instantiation->arguments) arguments.push_back(argument);
    Found others;
    context.scopes.find_declared_in(awaited.origin->home, awaited.name, Wanted::Values, others);
    for (Entity* other : others) {
      Template* origin = other->as<Template>();
      if (!origin || origin->syntax->parameters.size() != arguments.size()) continue;
      const Function* defined = instantiate_function(context, *origin, arguments, awaited.location, nullptr);
      if (!defined || !defined->definition || !have_same_parameters(awaited, *defined)) continue;
      // Each function needs parameters of its own to check the body with.
      const Override position(context.at, {defined->scope, nullptr, defined->instantiation, defined->visible_until});
      adopt_definition(context, awaited, *make_function(context, *pattern_of(*origin->syntax), origin->home));
      break;
    }
    check_pending_bodies(context);
  }
}

}  // namespace hlslc::frontend
