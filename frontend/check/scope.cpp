#include "frontend/check/scope.h"

#include <algorithm>

namespace hlslc::frontend {
namespace {

uint64_t name_bit(Symbol name) { return uint64_t{1} << (name.index % 64); }
uint64_t key_hash(const Scope* scope, Symbol name) { return hash_combine(uint64_t{scope->id} << 24, name.index); }

bool is_global(const Scope* scope) { return scope->id == 0; }

bool is_wanted(Entity* entity, Wanted wanted) {
  bool is_value = entity->kind == EntityKind::Variable || entity->kind == EntityKind::Function;
  if (const Template* pattern = entity->as<Template>()) {
    is_value = pattern->form == Template::Form::Function || pattern->form == Template::Form::Variable;
  }
  return is_value == (wanted == Wanted::Values);
}

// By id: the scope, with `outwards` those around it, and all that these borrow.
std::vector<bool> visible_scopes(const Scope* viewer, bool outwards, uint32_t scope_count) {
  std::vector<bool> is_visible(scope_count);
  SmallVector<const Scope*> waiting;
  for (; viewer; viewer = outwards ? viewer->parent : nullptr) waiting.push_back(viewer);
  while (!waiting.empty()) {
    const Scope* scope = waiting.back();
    waiting.pop_back();
    if (is_visible[scope->id]) continue;
    is_visible[scope->id] = true;
    for (const Scope::Link* link = scope->borrowed; link; link = link->next) waiting.push_back(link->scope);
  }
  return is_visible;
}

}  // namespace

Scope* Scopes::make(Scope::Kind kind, Scope* parent) {
  if (parent && kind == Scope::Kind::Block) return make_in(*parent->workspace, kind, parent);
  if (parent) parent->workspace->encloses_types = true;
  return make_in(lasting_, kind, parent);
}

Scope* Scopes::make_in(Workspace& workspace, Scope::Kind kind, Scope* parent) {
  return workspace.arena.make<Scope>(kind, 0U, scope_count_++, parent, &workspace);
}

void Scopes::borrow(Scope* borrower, Scope* lender) {
  for (const Scope::Link* link = borrower->borrowed; link; link = link->next) {
    if (link->scope == lender) return;
  }
  borrower->borrowed = borrower->workspace->arena.make<Scope::Link>(lender, borrower->borrowed);
}

inline uint32_t Scopes::first_binding(const Scope* scope, Symbol name) const {
  if (!(scope->name_bits & name_bit(name)) || name.index >= uses_.size()) return 0;
  if (is_global(scope) || !uses_[name.index].is_declared) return uses_[name.index].global_binding;
  const auto& bindings = scope->workspace->bindings;
  return scope->workspace->index.find(key_hash(scope, name), [&](uint32_t id) {
    return bindings[id - 1].scope == scope->id && bindings[id - 1].name == name;
  });
}

// The index leads to the oldest binding of a name, whose `next` leads to the newest and on back.
void Scopes::declare(Scope* scope, Symbol name, Entity* entity) {
  if (!name) return;
  const uint32_t oldest = first_binding(scope, name);
  auto& bindings = scope->workspace->bindings;
  bindings.push_back({scope->id, name, oldest ? bindings[oldest - 1].next : 0, entity});
  const auto newest = static_cast<uint32_t>(bindings.size());
  if (oldest) {
    bindings[oldest - 1].next = newest;
    return;
  }
  scope->name_bits |= name_bit(name);
  if (name.index >= uses_.size()) uses_.resize(2 * name.index);
  uses_[name.index].is_declared = true;
  if (is_global(scope)) {
    uses_[name.index].global_binding = newest;
  } else {
    scope->workspace->index.insert(key_hash(scope, name), newest);
  }
}

void Scopes::find_declared_in(const Scope* scope, Symbol name, Wanted wanted, Found& found,
                              uint32_t visible_until) const {
  if (const uint32_t oldest = first_binding(scope, name)) add_bindings(scope, oldest, wanted, found, visible_until);
}

void Scopes::add_bindings(const Scope* scope, uint32_t oldest, Wanted wanted, Found& found, uint32_t visible_until) {
  if (scope->kind != Scope::Kind::Namespace) visible_until = UINT32_MAX;
  const auto& bindings = scope->workspace->bindings;
  const size_t from_other_scopes = found.size();
  const auto offer = [&](uint32_t id) {
    Entity* entity = bindings[id - 1].entity;
    if (id > visible_until || !is_wanted(entity, wanted)) return;
    if (std::count(found.begin(), found.begin() + from_other_scopes, entity) == 0) found.push_back(entity);
  };
  for (uint32_t id = bindings[oldest - 1].next; id; id = bindings[id - 1].next) offer(id);
  offer(oldest);
}

// Depth first, and each scope once, however many ways lead to it.
void Scopes::find_member(Scope* scope, Symbol name, Wanted wanted, Found& found, uint32_t visible_until) const {
  if (!scope->borrowed) return find_declared_in(scope, name, wanted, found, visible_until);
  const uint32_t search = ++search_count_;
  const Scope::Link start{scope, nullptr};
  for (SmallVector<const Scope::Link*> waiting{&start}; !waiting.empty();) {
    const Scope::Link* link = waiting.back();
    waiting.pop_back();
    if (link->next) waiting.push_back(link->next);
    if (std::exchange(link->scope->last_search, search) == search) continue;
    const size_t before = found.size();
    find_declared_in(link->scope, name, wanted, found, visible_until);
    // A member hides its bases' members, but a namespace's functions overload with those it uses.
    const bool hides = found.size() > before && link->scope->kind != Scope::Kind::Namespace;
    if (link->scope->borrowed && !hides) waiting.push_back(link->scope->borrowed);
  }
}

void Scopes::find(Scope* scope, Symbol name, Wanted wanted, Found& found, uint32_t visible_until) const {
  // Built-in types and functions make up much of what is looked for.
  if (name.index >= uses_.size() || !uses_[name.index].is_declared) return;
  for (; scope && found.empty(); scope = scope->parent) {
    if (scope->borrowed) {
      find_member(scope, name, wanted, found, visible_until);
    } else if (const uint32_t oldest = first_binding(scope, name)) {
      add_bindings(scope, oldest, wanted, found, visible_until);
    }
  }
}

void Scopes::suggest(const Scope* scope, bool outwards, Wanted wanted, const SymbolTable& symbols,
                     Suggester& suggester) const {
  const std::vector<bool> is_visible = visible_scopes(scope, outwards, scope_count_);
  SmallVector<const Workspace*> workspaces{&lasting_};
  for (; scope; scope = scope->parent) {
    if (std::count(workspaces.begin(), workspaces.end(), scope->workspace) == 0) workspaces.push_back(scope->workspace);
  }
  for (const Workspace* workspace : workspaces) {
    for (const Workspace::Binding& binding : workspace->bindings) {
      if (is_visible[binding.scope] && is_wanted(binding.entity, wanted))
        suggester.consider(symbols.text(binding.name));
    }
  }
}

}  // namespace hlslc::frontend
