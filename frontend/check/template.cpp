// Declares and redeclares templates.

#include "frontend/check/template.h"

#include <algorithm>

#include "frontend/check/annotation.h"
#include "frontend/check/dependent_type.h"
#include "frontend/check/function.h"
#include "frontend/syntax/parser.h"

namespace hlslc::frontend {
namespace {

// Syntax errors show even in a template that nothing uses.
void parse_bodies(Context& context, const syntax::Declarators& pattern) {
  for (const syntax::Declarator& declarator : pattern.declarators) {
    if (declarator.body) context.parser.parse_body(declarator, context.arena);
    check_payload_qualifiers(context, declarator);
  }
  const syntax::Declaration* definition = pattern.type->definition;
  if (!definition || definition->kind != syntax::DeclarationKind::Struct) return;
  const Nested nested(context, definition->location);
  for (const syntax::Declaration& member : definition->as<syntax::Struct>().members) {
    if (member.kind == syntax::DeclarationKind::Declarators) parse_bodies(context, member.as<syntax::Declarators>());
    if (member.kind != syntax::DeclarationKind::Template) continue;
    if (const syntax::Declarators* inner = pattern_of(member.as<syntax::Template>())) parse_bodies(context, *inner);
  }
}

Wanted wanted_for(Template::Form form) {
  return form == Template::Form::Function || form == Template::Form::Variable ? Wanted::Values : Wanted::Types;
}

template <typename Same>
bool are_pairwise(const syntax::List<syntax::Declaration>& first, const syntax::List<syntax::Declaration>& second,
                  Same same) {
  const syntax::Declaration* other = second.first;
  for (const syntax::Declaration& one : first) {
    if (!other || !same(one, *other)) return false;
    other = other->next;
  }
  return !other;
}

bool have_same_kinds(const Pattern& first, const Pattern& second) {
  return are_pairwise(first.head->parameters, second.head->parameters,
                      [](const syntax::Declaration& one, const syntax::Declaration& other) {
                        return have_same_kind(one.as<syntax::TemplateParameter>(),
                                              other.as<syntax::TemplateParameter>());
                      });
}

bool is_definition(const Pattern& pattern) {
  const syntax::Declarators& declaration = *pattern_of(*pattern.head);
  switch (form_of(declaration)) {
    case Template::Form::Struct: return declaration.type->definition;
    case Template::Form::Function: return declaration.declarators.first->body;
    case Template::Form::Variable: return declaration.declarators.first->initialiser;
    default: return true;
  }
}

QualifiedType aliased_type(Context& context, Pattern& pattern) {
  const Override position(context.at, bind_placeholders(context, pattern));
  return resolve_type(context, *pattern_of(*pattern.head)->type);
}

// A parameter's name must differ from the template's and from the other parameters'.
void check_parameter_names(Context& context, const syntax::Template& written, syntax::Word declared) {
  SmallVector<syntax::Word> names;
  for (const syntax::Declaration& parameter : written.parameters)
    names.push_back(parameter.as<syntax::TemplateParameter>().name);
  names.push_back(declared);
  for (const syntax::Word& name : names) {
    const syntax::Word* first = std::ranges::find(names, name.symbol, &syntax::Word::symbol);
    if (!name.symbol || first == &name) continue;
    context.error(name.location, msg::redeclaration(context.text(name.symbol)));
    context.diagnostics.report(first->location, msg::note_earlier_declaration);
  }
}

// Only a function's parameters can be deduced after one with a default argument.
void check_default_order(Context& context, const syntax::Template& written) {
  bool has_default = false;
  for (const syntax::Declaration& parameter : written.parameters) {
    if (!std::exchange(has_default, parameter.as<syntax::TemplateParameter>().default_argument) || has_default)
      continue;
    context.error(parameter.location, msg::default_argument_missing);
    return;
  }
}

// The template in `home` that the pattern declares again, if any.
Template* find_redeclared(Context& context, const Scope* home, Symbol name, Template::Form form, Pattern& pattern) {
  Found earlier;
  context.scopes.find_declared_in(home, name, wanted_for(form), earlier);
  for (Entity* entity : earlier) {
    Template* known = entity->as<Template>();
    if (!known || known->form != form) continue;
    Pattern& first = *known->declarations;
    if (known->home != home) {
      // It came by `using`. A member template may hide that one.
      if (form != Template::Form::Function || home->record || !declare_same_function(context, first, pattern)) continue;
      context.error(pattern.head->location, msg::redeclaration(context.text(name)));
      context.diagnostics.report(known->location, msg::note_earlier_declaration);
      return nullptr;
    }
    if (form == Template::Form::Function ? declare_same_function(context, first, pattern)
                                         : have_same_kinds(first, pattern)) {
      if (form != Template::Form::Alias || aliased_type(context, first) == aliased_type(context, pattern)) return known;
    }
  }
  return nullptr;
}

// With `specialises`, the definition replaces the one that a member template has in one instance of its struct.
void redeclare_template(Context& context, Template& known, Pattern& pattern, bool specialises) {
  context.mention(declared_name(*pattern_of(*pattern.head))->word, Mentions::Role::Declaration, &known);
  Pattern* last = known.declarations;
  while (last->next) last = last->next;
  last->next = &pattern;
  if (known.form == Template::Form::Alias || (known.is_specialised && context.at.instantiation)) return;
  if (specialises && !std::exchange(known.is_specialised, true)) known.definition = known.specialisations = nullptr;
  if (!is_definition(pattern)) return;
  if (known.definition && is_definition(*known.definition)) {
    context.error(pattern.head->location, msg::redefinition(context.text(known.name)));
    context.diagnostics.report(known.definition->head->location, msg::note_earlier_definition);
    return;
  }
  known.definition = &pattern;
}

void declare_primary(Context& context, const syntax::Template& written, bool specialises) {
  const syntax::Declarators& declaration = *pattern_of(written);
  const syntax::Name& name = *declared_name(declaration);
  const Template::Form form = form_of(declaration);
  Scope* home = name.qualifier ? resolve_qualifier(context, *name.qualifier) : declaring_scope(context);
  if (!home) return;
  const Override scope(context.at.scope, name.qualifier ? scope_inside(context, home) : context.at.scope);
  Pattern* pattern = make_pattern(context, written);
  if (Template* known = find_redeclared(context, home, name.word.symbol, form, *pattern))
    return redeclare_template(context, *known, *pattern, specialises);
  if (name.qualifier) {
    context.error(name.word.location, msg::no_template_to_define(context.text(name.word.symbol)));
    return;
  }
  auto* origin = context.make_entity<Template>(name.word);
  origin->is_dependent = context.at.instantiation;
  origin->form = form;
  origin->home = home;
  origin->declarations = pattern;
  if (is_definition(*pattern) || form == Template::Form::Variable) origin->definition = pattern;
  if (form == Template::Form::Function) {
    context.scopes.declare(home, origin);
  } else {
    check_default_order(context, written);
    const Override declaring(context.at.scope, home);
    declare_unique(context, origin, wanted_for(form));
  }
  // Its definition can name it, unless it is an alias.
  if (form == Template::Form::Alias) return;
  pattern->visible_until = std::min(context.at.visible_until, context.scopes.declared_count());
  if (home->record) pattern->scope->members_until = context.scopes.declared_count();
}

void declare_under_header(Context& context, const syntax::Template& written, bool specialises) {
  const Nested nested(context, written.location);
  const syntax::Declarators& declaration = *pattern_of(written);
  const syntax::Name& name = *declared_name(declaration);
  const bool has_inner_header = written.pattern->kind == syntax::DeclarationKind::Template;
  if (written.parameters.empty()) {
    if (has_inner_header) return declare_under_header(context, written.pattern->as<syntax::Template>(), true);
    return declare_explicit_specialisation(context, declaration);
  }
  check_parameter_names(context, written, name.word);
  if (name.qualifier && add_outside_member(context, written)) return;
  if (has_inner_header) {
    context.error(written.location, msg::extra_template_header);
  } else if (name.has_arguments) {
    declare_partial_specialisation(context, written);
  } else {
    declare_primary(context, written, specialises);
  }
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

Template::Form form_of(const syntax::Declarators& pattern) {
  if (pattern.declarators.empty()) return Template::Form::Struct;
  if (pattern.type->modifiers.has(syntax::Modifier::Typedef)) return Template::Form::Alias;
  return pattern.declarators.first->is_function ? Template::Form::Function : Template::Form::Variable;
}

bool declare_same_function(Context& context, Pattern& first, Pattern& second) {
  const syntax::Declarator& one = *pattern_of(*first.head)->declarators.first;
  const syntax::Declarator& other = *pattern_of(*second.head)->declarators.first;
  const auto pass_alike = [](const syntax::Declaration& left, const syntax::Declaration& right) {
    return is_output(left.as<syntax::Declarators>()) == is_output(right.as<syntax::Declarators>());
  };
  if (one.is_const_method != other.is_const_method || !have_same_kinds(first, second) ||
      !are_pairwise(one.parameters, other.parameters, pass_alike) || !resolve_signature(context, first) ||
      !resolve_signature(context, second))
    return false;
  // Two definitions may differ only in what an alias such as `void_t` has dropped.
  if (one.body && other.body && (first.drops_arguments || second.drops_arguments)) return false;
  return std::ranges::equal(first.types, second.types) && std::ranges::equal(first.value_types, second.value_types);
}

Pattern* make_pattern(Context& context, const syntax::Template& written) {
  const Position here = freeze_position(context);
  return context.arena.make<Pattern>(&written, here.scope, here.visible_until);
}

Template* find_template(Context& context, const syntax::Name& name, Template::Form form) {
  Lookup lookup;
  look_up(context, name, wanted_for(form), lookup);
  if (lookup.failed) return nullptr;
  Template* origin = lookup.found.empty() ? nullptr : template_named(*lookup.found[0], name);
  if (origin && origin->form == form && form != Template::Form::Alias) return origin;
  const std::string_view word = context.text(name.word.symbol);
  context.error(name.word.location, origin ? msg::template_kind_differs(word) : msg::not_a_template(word));
  return nullptr;
}

void declare_template(Context& context, const syntax::Template& written) {
  const syntax::Declarators* pattern = pattern_of(written);
  if (!pattern || !declared_name(*pattern)) {
    context.error(written.location, msg::bad_template_declaration);
    return;
  }
  const bool is_explicit = written.parameters.empty() && written.pattern == pattern;
  if (!context.at.instantiation && !is_explicit) parse_bodies(context, *pattern);
  declare_under_header(context, written, false);
}

}  // namespace hlslc::frontend
