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

Record* record_in(const Type* type) {
  while (type->element.type) type = type->element.type;
  return type->record;
}

// Defining a struct adds its bases' namespaces.
bool is_up_to_date(const Record& record) {
  return !record.associated.empty() && record.state_of_associated == record.state;
}

// Its own namespace, its bases' and its template arguments'. Those of the arguments must be up to date.
void note_associated(Context& context, Record& record) {
  Namespaces spaces;
  add_namespace_around(spaces, record.members);
  for (const Type* base = record.base; base; base = base->record->base)
    add_namespace_around(spaces, base->record->members);
  for (const TemplateValue& argument : record.arguments) {
    if (argument.named_template && argument.named_template->home)
      add_namespace_around(spaces, argument.named_template->home);
    const Record* part = argument.is_value ? nullptr : record_in(argument.type.type);
    for (Scope* space : part ? part->associated : std::span<Scope* const>()) add_unique(spaces, space);
  }
  record.associated = context.arena.copy(spaces);
  record.state_of_associated = record.state;
}

// Each struct keeps its set, and there is no recursion, since typedefs can nest instances to any depth.
void add_associated(Context& context, Record& record, Namespaces& spaces) {
  for (SmallVector<Record*> waiting{&record}; !waiting.empty();) {
    Record& next = *waiting.back();
    const size_t count = waiting.size();
    if (!is_up_to_date(next)) {
      for (const TemplateValue& argument : next.arguments) {
        Record* part = argument.is_value ? nullptr : record_in(argument.type.type);
        if (part && !is_up_to_date(*part)) waiting.push_back(part);
      }
      if (waiting.size() > count) continue;
      note_associated(context, next);
    }
    waiting.pop_back();
  }
  for (Scope* space : record.associated) add_unique(spaces, space);
}

}  // namespace

void add_associated_functions(Context& context, const Call& call, Symbol name, Found& candidates) {
  Namespaces spaces;
  for (const Expression* argument : call.arguments) {
    if (Record* record = record_in(argument->type)) add_associated(context, *record, spaces);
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
