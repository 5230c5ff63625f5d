#include "frontend/check/lookup.h"

#include <algorithm>

#include "frontend/check/record.h"
#include "frontend/check/type_name.h"
#include "frontend/intrinsics/intrinsic.h"
#include "frontend/syntax/parser.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

// None after an error, or if the qualifier is a dependent type, which then goes to `dependent`.
Scope* find_qualifier(Context& context, const syntax::Name& qualifier, const Type*& dependent) {
  if (!qualifier.word.symbol) return context.global_scope;
  const Nested nested(context, qualifier.word.location);
  Lookup lookup;
  look_up(context, qualifier, Wanted::Types, lookup);
  if (lookup.failed) return nullptr;
  if (!lookup.found.empty() && lookup.found[0]->kind == EntityKind::Namespace)
    return lookup.found[0]->as<Namespace>()->members;
  const Type* type = resolve_type_name(context, qualifier, lookup).type;
  if (type->is(TypeKind::Dependent)) dependent = type;
  if (type->is_error() || dependent) return nullptr;
  if (!type->record) {
    context.error(qualifier.word.location, msg::not_a_scope(context.text(type)));
    return nullptr;
  }
  // A struct may name its own earlier members while it is being defined.
  if (type->record->state != Record::State::BeingDefined && !require_complete(context, type, qualifier.word.location))
    return nullptr;
  return type->record->members;
}

const void* meaning_of_type_name(Entity* entity) {
  if (const Alias* alias = entity->as<Alias>()) return alias->type.type;
  if (const Record* record = entity->as<Record>()) return record->type;
  return entity;
}

void check_unambiguous_type(Context& context, const syntax::Name& name, Lookup& lookup) {
  // The built-in namespaces, which have no location, give way to the user's names.
  lookup.failed = std::ranges::any_of(lookup.found, [&](Entity* entity) {
    return entity->location && lookup.found[0]->location && !mean_the_same(entity, lookup.found[0]);
  });
  if (!lookup.failed) return;
  context.error(name.word.location, msg::ambiguous_name(context.text(name.word.symbol)));
  for (const Entity* candidate : lookup.found) context.diagnostics.report(candidate->location, msg::note_candidate);
}

void explain_hidden_name(Context& context, Symbol name, Wanted wanted) {
  Found hidden;
  for (Scope* scope = context.at.scope; scope; scope = scope->parent) {
    if (!scope->record || !scope->record->base) continue;
    context.scopes.find_member(scope->record->base->record->members, name, wanted, hidden);
    if (hidden.empty()) continue;
    return context.diagnostics.report(
        hidden[0]->location,
        msg::note_in_dependent_base(context.text(name), context.text(scope->record->base->record->name)));
  }
  context.scopes.find(context.at.scope, name, wanted, hidden, UINT32_MAX);
  if (!hidden.empty()) context.diagnostics.report(hidden[0]->location, msg::note_declared_later);
}

}  // namespace

Scope* resolve_qualifier(Context& context, const syntax::Name& qualifier) {
  const Type* dependent = nullptr;
  return find_qualifier(context, qualifier, dependent);
}

void lose_name(Context& context, Symbol name) {
  const auto entry = context.lost_names.emplace(name.index, context.at.function).first;
  if (entry->second) entry->second = context.at.function;
}

bool is_lost(const Context& context, Symbol name) {
  if (context.lost_names.empty()) return false;
  const auto entry = context.lost_names.find(name.index);
  return entry != context.lost_names.end() && (!entry->second || entry->second == context.at.function);
}

void look_up(Context& context, const syntax::Name& name, Wanted wanted, Lookup& result) {
  const Symbol symbol = name.word.symbol;
  if (is_lost(context, symbol)) {
    result.failed = true;
    return;
  }
  if (name.qualifier) {
    result.scope = find_qualifier(context, *name.qualifier, result.dependent_owner);
    result.failed = !result.scope && !result.dependent_owner;
    if (result.scope) context.scopes.find_member(result.scope, symbol, wanted, result.found, context.at.visible_until);
  } else if (context.scopes.find(context.at.scope, symbol, wanted, result.found, context.at.visible_until)) {
    context.at.has_seen_dependent = true;
  }
  context.mention_all(name.word, result.found);
  if (result.found.size() > 1 && wanted == Wanted::Types) check_unambiguous_type(context, name, result);
}

bool look_up_type_instead(Context& context, const syntax::Name& name, Lookup& lookup) {
  if (lookup.scope) {
    context.scopes.find_member(lookup.scope, name.word.symbol, Wanted::Types, lookup.found, context.at.visible_until);
    context.mention_all(name.word, lookup.found);
  } else {
    look_up(context, name, Wanted::Types, lookup);
  }
  return !lookup.found.empty();
}

std::string builtin_spelling(Context& context, const syntax::Name& name, const Lookup& lookup) {
  const std::string_view word = context.text(name.word.symbol);
  if (!lookup.scope || lookup.scope == context.global_scope) return std::string(word);
  return lookup.scope->builtin_prefix.empty() ? std::string() : std::string(lookup.scope->builtin_prefix).append(word);
}

bool sees_vulkan_namespace(const Context& context) {
  for (const Scope* scope = context.at.scope; scope; scope = scope->parent) {
    if (scope->builtin_prefix == "vk::") return true;
    for (const Scope::Link* link = scope->borrowed; link; link = link->next) {
      if (link->scope->builtin_prefix == "vk::") return true;
    }
  }
  return false;
}

bool mean_the_same(Entity* first, Entity* second) {
  return meaning_of_type_name(first) == meaning_of_type_name(second);
}

void report_unknown(Context& context, const syntax::Name& name, const Lookup& lookup, Wanted wanted) {
  if (lookup.failed) return;
  const std::string_view word = context.text(name.word.symbol);
  Suggester suggester(word);
  // Each search reads every name, and few people read this far.
  constexpr uint32_t kMostSuggestions = 200;
  const bool is_shown = !context.diagnostics.is_trapped() && context.diagnostics.error_count() < kMostSuggestions;
  if (is_shown) {
    context.scopes.suggest(lookup.scope ? lookup.scope : context.at.scope, !lookup.scope, wanted,
                           context.compilation.symbols, suggester);
  }
  if (lookup.scope) {
    const Symbol owner = name.qualifier->word.symbol;
    context.error(name.word.location, msg::unknown_qualified_name(owner ? context.text(owner) : "::",
                                                                  wanted == Wanted::Types ? "type" : "member", word,
                                                                  did_you_mean(suggester)));
    offer_spelling(context, name.word.location, suggester);
    return;
  }
  std::string sized_type;
  if (wanted == Wanted::Types) {
    for_each_type_word([](void* state, std::string_view type) { static_cast<Suggester*>(state)->consider(type); },
                       &suggester);
    sized_type = "float" + std::string(word.substr(std::min(word.size(), word.find_first_of("1234"))));
    if (meaning_of(sized_type).is_type()) suggester.consider(sized_type);
  } else if (is_shown) {
    suggest_intrinsics(nullptr, suggester);
  }
  context.error(name.word.location,
                msg::unknown_name(wanted == Wanted::Types ? "type" : "name", word, did_you_mean(suggester)));
  offer_spelling(context, name.word.location, suggester);
  if (context.at.visible_until != UINT32_MAX) explain_hidden_name(context, name.word.symbol, wanted);
}

Scope* declaring_scope(const Context& context) {
  Scope* scope = context.at.scope;
  while (scope->kind == Scope::Kind::Bindings) scope = scope->parent;
  return scope;
}

Scope* scope_inside(Context& context, Scope* home) {
  Scope* inside = context.scopes.make(Scope::Kind::Bindings, home);
  Scope* scope = context.at.scope;
  for (; scope->kind == Scope::Kind::Bindings; scope = scope->parent)
    context.scopes.borrow(inside, scope, Scope::Link::Kind::Inline);
  inside->reopens_struct = scope != home;
  return inside;
}

Position freeze_position(Context& context) {
  const uint32_t declared = context.scopes.declared_count();
  Position here{context.at.scope, nullptr, context.at.instantiation, std::min(context.at.visible_until, declared)};
  if (here.scope->record) {
    here.scope = context.scopes.make(Scope::Kind::Bindings, here.scope);
    here.scope->members_until = declared;
  }
  return here;
}

// Only a struct or an enum may share its name with a variable or function of the same scope.
void check_one_kind(Context& context, const Scope* scope, const Entity& entity, Wanted wanted) {
  if (!context.rules.names_have_one_kind || !entity.name || entity.kind == EntityKind::Record ||
      entity.kind == EntityKind::Template)
    return;
  const std::string_view name = context.text(entity.name);
  if (scope == context.global_scope && wanted == Wanted::Values) {
    const WordMeaning word = context.parser.meaning(entity.name);
    const bool is_vector = word.word_class == WordClass::Numeric && (word.columns > 0 || name == "uint");
    if (is_vector || (word.word_class == WordClass::Object && name[0] < 'a'))
      context.error(entity.location, msg::builtin_type_as_name(name));
  }
  Found others;
  context.scopes.find_declared_in(scope, entity.name, wanted == Wanted::Values ? Wanted::Types : Wanted::Values,
                                  others);
  if (others.empty() || others[0]->kind == EntityKind::Record || others[0]->kind == EntityKind::Template ||
      !others[0]->location)
    return;
  context.error(entity.location, msg::redeclaration(name));
  context.diagnostics.report(others[0]->location, msg::note_earlier_declaration);
}

void declare_unique(Context& context, Entity* entity, Wanted wanted) {
  Scope* scope = context.at.scope;
  if (scope->kind == Scope::Kind::Namespace) check_one_kind(context, scope, *entity, wanted);
  Found earlier;
  context.scopes.find_declared_in(scope, entity->name, wanted, earlier);
  // A user may declare something named like a built-in namespace.
  const Namespace* space = earlier.empty() ? nullptr : earlier[0]->as<Namespace>();
  // A `for` variable that has outlived its loop may be redeclared too.
  const bool has_leaked = !earlier.empty() && earlier[0]->as<Variable>() && earlier[0]->as<Variable>()->has_leaked;
  if (earlier.empty() || has_leaked || (space && !space->location)) return context.scopes.declare(scope, entity);
  context.error(entity->location, msg::redeclaration(context.text(entity->name)));
  context.diagnostics.report(earlier[0]->location, msg::note_earlier_declaration);
}

}  // namespace hlslc::frontend
