#include "frontend/check/declaration.h"

#include <algorithm>

#include "frontend/check/annotation.h"
#include "frontend/check/conversion.h"
#include "frontend/check/effect/effect.h"
#include "frontend/check/expression.h"
#include "frontend/check/function.h"
#include "frontend/check/modifiers.h"
#include "frontend/check/template.h"
#include "frontend/check/type_name.h"
#include "frontend/check/warnings/warnings.h"
#include "support/messages/check.h"
#include "support/messages/warnings.h"

namespace hlslc::frontend {
namespace {

using syntax::DeclarationKind;

void declare_alias(Context& context, const syntax::Declarators& group, const syntax::Declarator& declarator,
                   QualifiedType type) {
  if (!declarator.name || declarator.body || declarator.initialiser || declarator.bit_width ||
      !declarator.suffixes.empty()) {
    context.error(declarator.location, msg::bad_typedef);
    return;
  }
  Alias* alias = make_alias(context, group, declarator, type);
  Found earlier;
  context.scopes.find_declared_in(context.at.scope, alias->name, Wanted::Types, earlier);
  if (!earlier.empty()) {
    const Alias* known = earlier[0]->as<Alias>();
    const Record* record = earlier[0]->as<Record>();
    if ((known && known->type.type == alias->type.type) || (record && record->type == alias->type.type)) return;
  }
  declare_unique(context, alias, Wanted::Types);
}

// `struct { float x; };` in a struct is a field without a name, whose own fields are named as the outer struct's.
Variable* declare_anonymous_member(Context& context, Record& record) {
  auto* field = context.make_entity<Variable>({{}, record.location});
  field->type = {record.type};
  field->storage = Storage::Field;
  context.scopes.borrow(context.at.scope, record.members, Scope::Link::Kind::Inline);
  return record.unnamed_field = field;
}

void check_declarators(Context& context, const syntax::Declarators& group, Declared* declared) {
  const syntax::Declarator* first = group.declarators.first;
  if (first && first->is_function && !group.type->modifiers.has(syntax::Modifier::Typedef))
    return declare_function(context, group);
  context.at.has_seen_dependent = false;
  if (first && group.type->is_auto() && !group.type->modifiers.has(syntax::Modifier::Typedef))
    return declare_auto_variables(context, group, declared);
  const QualifiedType type = resolve_type(context, *group.type);
  if (group.type->modifiers.has(syntax::Modifier::Typedef)) check_modifiers(context, *group.type, Subject::Type);
  if (!first && !group.type->definition && !group.type->is_elaborated && !type->is_error())
    warn(context, group.type->range, msg::declares_nothing);
  if (!first && declared && group.type->definition && context.at.scope->record && type->is(TypeKind::Struct) &&
      !type->record->name)
    declared->push_back(declare_anonymous_member(context, *type->record));
  if (!first && !context.at.scope->record && type->is(TypeKind::Struct) && !type->record->name &&
      !group.type->modifiers.has(syntax::Modifier::Typedef) && context.rules.checks_modifier_places)
    context.error(group.type->range, msg::struct_without_name);
  for (const syntax::Declarator& declarator : group.declarators) {
    if (group.type->modifiers.has(syntax::Modifier::Typedef)) {
      declare_alias(context, group, declarator, type);
    } else {
      declare_variable(context, group, declarator, type, declared);
    }
  }
}

void check_members(Context& context, const syntax::Container& container) {
  for (const syntax::Declaration& member : container.members) {
    check_declaration(context, member, nullptr);
    check_pending_bodies(context);
  }
}

void check_buffer(Context& context, const syntax::Container& buffer) {
  Block& block = *context.arena.make<Block>();
  if (buffer.declarator->name) block.name = buffer.declarator->name->word.symbol;
  if (block.name) context.mention(buffer.declarator->name->word, Mentions::Role::Buffer, nullptr);
  block.location = buffer.location;
  if (context.rules.checks_modifier_places && (!block.name || !buffer.declarator->dimensions.empty()))
    context.error(buffer.location, msg::bad_buffer_name(context.text(buffer.keyword.symbol)));
  block.is_texture = context.text(buffer.keyword.symbol) == "tbuffer";
  block.annotations = check_annotations(context, {buffer.attributes}, buffer.declarator, Subject::Block);
  if (block.annotations->bound_register) check_register_class(context, *block.annotations->bound_register, block);
  check_effect_buffer(context, buffer);
  const Override open(context.open_block, &block);
  check_members(context, buffer);
  warn_of_mixed_offsets(context, block);
  // The buffer is listed after any resources declared inside it, since DXC gives those their bindings first.
  context.program.externals.push_back({nullptr, &block});
}

Scope* find_or_declare_namespace(Context& context, syntax::Word word, bool is_anonymous) {
  Found earlier;
  context.scopes.find_declared_in(context.at.scope, word.symbol, Wanted::Types, earlier);
  Namespace* space = earlier.empty() ? nullptr : earlier[0]->as<Namespace>();
  if (!space) {
    space = context.make_entity<Namespace>(word);
    space->members = context.scopes.make(Scope::Kind::Namespace, context.at.scope);
    declare_unique(context, space, Wanted::Types);
    if (is_anonymous) context.scopes.borrow(context.at.scope, space->members, Scope::Link::Kind::Directive);
  } else {
    context.mention(word, Mentions::Role::Declaration, space);
  }
  return space->members;
}

// `namespace a::b` is `b` inside `a`.
void check_namespace(Context& context, const syntax::Container& written) {
  const syntax::Name* name = written.declarator->name;
  SmallVector<syntax::Word> path;
  for (const syntax::Name* part = name; part; part = part->qualifier) {
    if (!part->word.symbol || part->has_arguments) {
      context.error(name->word.location, msg::bad_namespace_name);
      return;
    }
    path.push_back(part->word);
  }
  if (!name) path.push_back({context.intern("(anonymous)"), written.location});
  const Override scope(context.at.scope, context.at.scope);
  for (; !path.empty(); path.pop_back()) context.at.scope = find_or_declare_namespace(context, path.back(), !name);
  if (written.is_inline) context.scopes.borrow(context.at.scope->parent, context.at.scope, Scope::Link::Kind::Inline);
  check_members(context, written);
}

// Whether `using` cannot bring the entity into a scope that has `known` under the same name.
bool conflicts(Context& context, Entity* known, Entity* used, Wanted wanted) {
  const Scope& scope = *context.at.scope;
  if (wanted == Wanted::Types) return known->location && !mean_the_same(known, used);
  if (known->kind == EntityKind::Variable || used->kind == EntityKind::Variable) return true;
  const auto is_function_template = [](const Template* origin) {
    return origin && origin->form == Template::Form::Function;
  };
  if (const Template* origin = known->as<Template>(); is_function_template(origin)) {
    return origin->home == &scope && !scope.record && is_function_template(used->as<Template>()) &&
           declare_same_function(context, *origin->declarations, *used->as<Template>()->declarations);
  }
  const Function* own = known->as<Function>();
  return own && own->home == &scope && !scope.record && used->as<Function>() &&
         have_same_parameters(*own, *used->as<Function>());
}

void check_using_name(Context& context, const syntax::Using& written) {
  const syntax::Name& name = *written.name;
  const Symbol alias = written.alias ? written.alias : name.word.symbol;
  bool is_found = false;
  for (const Wanted wanted : {Wanted::Values, Wanted::Types}) {
    Lookup lookup;
    look_up(context, name, wanted, lookup);
    if (lookup.failed) return;
    is_found = is_found || !lookup.found.empty();
    if (!is_found && wanted == Wanted::Types && builtin_spelling(context, name, lookup).empty())
      report_unknown(context, name, lookup, Wanted::Values);
    Found known;
    context.scopes.find_declared_in(context.at.scope, alias, wanted, known);
    for (Entity* entity : lookup.found) {
      if (std::ranges::count(known, entity)) continue;
      Entity* const* rival =
          std::ranges::find_if(known, [&](Entity* earlier) { return conflicts(context, earlier, entity, wanted); });
      if (rival == known.end()) {
        context.scopes.declare(context.at.scope, alias, entity);
      } else {
        context.error(written.location, msg::redeclaration(context.text(alias)));
        context.diagnostics.report((*rival)->location, msg::note_earlier_declaration);
      }
    }
  }
}

void check_static_assertion(Context& context, const syntax::StaticAssert& written) {
  const syntax::Expression& condition = *written.arguments.first;
  const auto holds = require_integer(context, to_condition(context, check_expression(context, condition)),
                                     "a static assertion's condition");
  if (holds != 0) return;
  const Expression* message = condition.next ? check_expression(context, *condition.next) : context.invalid();
  const bool has_message = message->kind == ExpressionKind::String;
  context.error(condition.range,
                msg::static_assertion_failed(has_message ? ": " : "", has_message ? context.text(message->text) : ""));
}

void check_broken(Context& context, const syntax::Broken& broken) {
  for (const syntax::Declarator& declarator : broken.names) lose_name(context, declarator.name->word.symbol);
  // A struct with a broken member has an unknown size and fields, so its own name is lost too.
  if (const Record* record = context.at.scope->record; record && record->name) lose_name(context, record->name);
}

}  // namespace

Alias* make_alias(Context& context, const syntax::Declarators& group, const syntax::Declarator& declarator,
                  QualifiedType type) {
  auto* alias = context.make_entity<Alias>(declarator.name->word);
  alias->type = {with_dimensions(context, type.type, declarator.dimensions), type.qualifiers};
  if (declarator.is_function) alias->type = {resolve_function_type(context, alias->type, declarator)};
  alias->is_dependent = context.at.has_seen_dependent;
  if (type->record && !type->record->name) type->record->name = alias->name;
  if (!context.at.is_symbolic)
    alias->annotations = check_annotations(context, {group.attributes, declarator.attributes}, nullptr, Subject::Type);
  return alias;
}

void check_declaration(Context& context, const syntax::Declaration& written, Declared* declared) {
  const Nested nested(context, written.location);
  const bool is_container = written.kind == DeclarationKind::Buffer || written.kind == DeclarationKind::Namespace;
  if (is_container && context.at.scope->kind != Scope::Kind::Namespace) {
    context.error(written.location,
                  msg::declaration_misplaced(context.text(written.as<syntax::Container>().keyword.symbol)));
    return;
  }
  switch (written.kind) {
    case DeclarationKind::Declarators: return check_declarators(context, written.as<syntax::Declarators>(), declared);
    case DeclarationKind::Buffer: return check_buffer(context, written.as<syntax::Container>());
    case DeclarationKind::Namespace: return check_namespace(context, written.as<syntax::Container>());
    case DeclarationKind::UsingNamespace:
      if (Scope* used = resolve_qualifier(context, *written.as<syntax::Using>().name))
        context.scopes.borrow(context.at.scope, used, Scope::Link::Kind::Directive);
      return;
    case DeclarationKind::UsingName: return check_using_name(context, written.as<syntax::Using>());
    case DeclarationKind::Template: return declare_template(context, written.as<syntax::Template>());
    case DeclarationKind::StaticAssert: return check_static_assertion(context, written.as<syntax::StaticAssert>());
    case DeclarationKind::Technique: return check_technique(context, written.as<syntax::Container>(), {});
    case DeclarationKind::TechniqueGroup: return check_technique_group(context, written.as<syntax::Container>());
    case DeclarationKind::Broken: return check_broken(context, written.as<syntax::Broken>());
    case DeclarationKind::Struct:
    case DeclarationKind::Enum:
    case DeclarationKind::TemplateParameter: return;  // these occur only inside other declarations
  }
}

}  // namespace hlslc::frontend
