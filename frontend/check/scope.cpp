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

bool encloses(const Scope* outer, const Scope* scope) {
  while (scope && scope != outer) scope = scope->parent;
  return scope;
}

// Marks, by id, the scope and all that it borrows. With `outwards`, the same for the scopes around it.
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
  return workspace.arena.make<Scope>(kind, 0U, scope_count_++, UINT32_MAX, parent, &workspace);
}

void Scopes::borrow(Scope* borrower, Scope* lender, Scope::Link::Kind kind) {
  for (const Scope::Link* link = borrower->borrowed; link; link = link->next) {
    if (link->scope == lender) return;
  }
  // A directive takes a number among the declarations, so that a template before it does not see it.
  const bool is_ordered = kind == Scope::Link::Kind::Directive && borrower->kind == Scope::Kind::Namespace;
  if (is_ordered) lasting_.bindings.push_back({borrower->id});
  borrower->borrowed =
      borrower->workspace->arena.make<Scope::Link>(lender, borrower->borrowed, kind, is_ordered ? declared_count() : 0);
}

inline uint32_t Scopes::first_binding(const Scope* scope, Symbol name) const {
  if (!(scope->name_bits & name_bit(name)) || name.index >= uses_.size()) return 0;
  if (is_global(scope) || !uses_[name.index].is_declared) return uses_[name.index].global_binding;
  const auto& bindings = scope->workspace->bindings;
  return scope->workspace->index.find(key_hash(scope, name), [&](uint32_t id) {
    return bindings[id - 1].scope == scope->id && bindings[id - 1].name == name;
  });
}

// The index holds a name's oldest binding. That one's `next` is the newest, and each `next` after it is older.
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
  if (scope->kind != Scope::Kind::Namespace) visible_until = UINT32_MAX;
  if (const uint32_t oldest = first_binding(scope, name)) add_bindings(scope, oldest, wanted, found, visible_until);
}

// A struct's own name counts as one of its members, so that it is inherited, and so that it names an instance.
inline void Scopes::find_own(const Scope* scope, Symbol name, Wanted wanted, Found& found,
                             uint32_t visible_until) const {
  if (const uint32_t oldest = first_binding(scope, name)) add_bindings(scope, oldest, wanted, found, visible_until);
  if (wanted == Wanted::Types && scope->record && scope->record->name == name && found.empty())
    found.push_back(scope->record);
}

void Scopes::add_bindings(const Scope* scope, uint32_t oldest, Wanted wanted, Found& found, uint32_t visible_until) {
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

void Scopes::find_member(Scope* scope, Symbol name, Wanted wanted, Found& found, uint32_t visible_until) const {
  if (scope->kind != Scope::Kind::Namespace) visible_until = UINT32_MAX;
  if (!scope->borrowed) return find_own(scope, name, wanted, found, visible_until);
  const uint32_t search = ++search_count_;
  for (SmallVector<Scope*> waiting{scope}; !waiting.empty();) {
    SmallVector<Scope*> with_inline{waiting.back()};
    waiting.pop_back();
    const size_t found_before = found.size();
    const size_t waiting_before = waiting.size();
    for (size_t i = 0; i < with_inline.size(); ++i) {
      Scope* searched = with_inline[i];
      if (std::exchange(searched->last_search, search) == search) continue;
      find_own(searched, name, wanted, found, visible_until);
      for (const Scope::Link* link = searched->borrowed; link; link = link->next) {
        if (link->since <= visible_until)
          (link->kind == Scope::Link::Kind::Inline ? with_inline : waiting).push_back(link->scope);
      }
    }
    // A scope's own names hide those that it borrows.
    if (found.size() > found_before) waiting.resize(waiting_before);
  }
}

// Adds the namespaces that have this name, among those that `user` uses directly or through others.
void Scopes::find_used(const Scope* user, Symbol name, uint32_t visible_until, SmallVector<Scope*, 4>& used) const {
  const uint32_t search = ++search_count_;
  for (SmallVector<const Scope*> waiting{user}; !waiting.empty();) {
    const Scope::Link* link = waiting.back()->borrowed;
    waiting.pop_back();
    for (; link; link = link->next) {
      if (link->since > visible_until || std::exchange(link->scope->last_search, search) == search) continue;
      if (first_binding(link->scope, name)) used.push_back(link->scope);
      if (link->scope->borrowed) waiting.push_back(link->scope);
    }
  }
}

bool Scopes::find(Scope* scope, Symbol name, Wanted wanted, Found& found, uint32_t visible_until) const {
  // Much of what is looked for is built in, and was never declared.
  if (name.index >= uses_.size() || !uses_[name.index].is_declared) return false;
  uint32_t members_until = UINT32_MAX;
  bool is_in_body = false;
  SmallVector<Scope*, 4> used;
  for (; scope; scope = scope->parent) {
    // Most scopes on the way are blocks that lack the name.
    if (scope->kind == Scope::Kind::Block && !(scope->name_bits & name_bit(name)) && !scope->borrowed) {
      is_in_body = true;
      continue;
    }
    switch (scope->kind) {
      case Scope::Kind::Block:
        is_in_body = true;
        if (const uint32_t oldest = first_binding(scope, name)) add_bindings(scope, oldest, wanted, found, UINT32_MAX);
        if (!found.empty()) return found[0]->is_dependent;
        if (scope->borrowed) find_used(scope, name, visible_until, used);
        break;
      case Scope::Kind::Bindings:
        is_in_body |= scope->reopens_struct;
        if (!is_in_body) members_until = std::min(members_until, scope->members_until);
        find_member(scope, name, wanted, found);
        if (!found.empty()) return true;
        break;
      case Scope::Kind::Struct:
        find_own(scope, name, wanted, found, members_until);
        if (!found.empty()) return found[0]->is_dependent;
        for (const Scope::Link* link = scope->borrowed; link; link = link->next) {
          if (link->kind != Scope::Link::Kind::DependentBase) find_member(link->scope, name, wanted, found);
        }
        if (!found.empty()) return false;
        break;
      case Scope::Kind::Namespace:
        if (const uint32_t oldest = first_binding(scope, name))
          add_bindings(scope, oldest, wanted, found, visible_until);
        if (scope->borrowed) find_used(scope, name, visible_until, used);
        // As in C++, a used namespace's names appear in the nearest namespace around both it and the directive.
        for (const Scope* space : used) {
          if (encloses(scope, space)) find_own(space, name, wanted, found, visible_until);
        }
        if (!found.empty()) return false;
        break;
    }
  }
  return false;
}

std::vector<Workspace::Binding> Scopes::visible(const Scope* scope, bool outwards) const {
  const std::vector<bool> is_visible = visible_scopes(scope, outwards, scope_count_);
  SmallVector<const Workspace*> workspaces{&lasting_};
  for (; scope; scope = scope->parent) {
    if (std::count(workspaces.begin(), workspaces.end(), scope->workspace) == 0) workspaces.push_back(scope->workspace);
  }
  std::vector<Workspace::Binding> bindings;
  for (const Workspace* workspace : workspaces) {
    for (const Workspace::Binding& binding : workspace->bindings) {
      if (binding.entity && is_visible[binding.scope]) bindings.push_back(binding);
    }
  }
  return bindings;
}

void Scopes::suggest(const Scope* scope, bool outwards, Wanted wanted, const SymbolTable& symbols,
                     Suggester& suggester) const {
  for (const Workspace::Binding& binding : visible(scope, outwards)) {
    if (is_wanted(binding.entity, wanted)) suggester.consider(symbols.text(binding.name));
  }
}

}  // namespace hlslc::frontend
