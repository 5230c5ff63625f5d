// Argument-dependent lookup: a call also finds functions in the namespaces of its arguments' types.

#include <algorithm>

#include "frontend/check/call.h"

namespace hlslc::frontend {
namespace {

using Namespaces = SmallVector<Scope*>;

void add_unique(Namespaces& spaces, Scope* space) {
  if (!std::ranges::count(spaces, space)) spaces.push_back(space);
}

bool is_inline(const Scope* space) {
  for (const Scope::Link* link = space->parent ? space->parent->borrowed : nullptr; link; link = link->next) {
    if (link->scope == space && link->kind == Scope::Link::Kind::Inline) return true;
  }
  return false;
}

void add_namespace_around(Namespaces& spaces, Scope* scope) {
  while (scope->parent && (scope->kind != Scope::Kind::Namespace || is_inline(scope))) scope = scope->parent;
  add_unique(spaces, scope);
}

void add_associated(Context& context, const Type* type, Namespaces& spaces);

// Its own namespace, its template arguments' and its bases'. They are kept, since a type can name another
// exponentially many times.
std::span<Scope* const> associated_with(Context& context, Record& record) {
  if (!record.associated.empty() && record.state_of_associated == record.state) return record.associated;
  const Nested nested(context, record.location);
  Namespaces spaces;
  add_namespace_around(spaces, record.members);
  // Set early, since a base may have this struct as its argument.
  record.associated = context.arena.copy(spaces);
  record.state_of_associated = record.state;
  for (const TemplateValue& argument : record.arguments) {
    if (argument.named_template && argument.named_template->home)
      add_namespace_around(spaces, argument.named_template->home);
    if (!argument.is_value) add_associated(context, argument.type.type, spaces);
  }
  // A base brings its namespace, but not those of its template arguments.
  for (const Type* base = record.base; base; base = base->record->base)
    add_namespace_around(spaces, base->record->members);
  if (spaces.size() > 1) record.associated = context.arena.copy(spaces);
  return record.associated;
}

void add_associated(Context& context, const Type* type, Namespaces& spaces) {
  while (type->element.type) type = type->element.type;
  if (!type->record) return;
  for (Scope* space : associated_with(context, *type->record)) add_unique(spaces, space);
}

}  // namespace

void add_associated_functions(Context& context, const Call& call, Symbol name, Found& candidates) {
  Namespaces spaces;
  for (const Expression* argument : call.arguments) {
    if (!argument->type->is_numeric()) add_associated(context, argument->type, spaces);
  }
  // Only a call that depends on a template's parameters sees what was declared after the template.
  const uint32_t visible_until = call.is_dependent ? UINT32_MAX : context.at.visible_until;
  for (size_t i = 0; i < spaces.size(); ++i) {
    for (const Scope::Link* link = spaces[i]->borrowed; link; link = link->next) {
      if (link->kind == Scope::Link::Kind::Inline) add_unique(spaces, link->scope);
    }
    Found more;
    context.scopes.find_declared_in(spaces[i], name, Wanted::Values, more, visible_until);
    if (more.empty() || std::ranges::equal(more, candidates)) continue;
    Found known = candidates;
    std::ranges::sort(known);
    for (Entity* entity : more) {
      if (entity->kind != EntityKind::Variable && !std::ranges::binary_search(known, entity))
        candidates.push_back(entity);
    }
  }
}

}  // namespace hlslc::frontend
