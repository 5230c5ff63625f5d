#include "frontend/check/scope.h"

#include <algorithm>

namespace hlslc::frontend {
namespace {

uint64_t name_bit(Symbol name) { return uint64_t{1} << (name.index % 64); }
uint64_t key_hash(const Scope* scope, Symbol name) { return hash_combine(uint64_t{scope->id} << 24, name.index); }

bool is_wanted(Entity* entity, Wanted wanted) {
  bool is_value = entity->kind == EntityKind::Variable || entity->kind == EntityKind::Function;
  if (const Template* pattern = entity->as<Template>()) {
    is_value = pattern->form == Template::Form::Function || pattern->form == Template::Form::Variable;
  }
  return is_value == (wanted == Wanted::Values);
}

bool sees(const Scope* viewer, uint32_t scope, bool outwards, int depth) {
  constexpr int kDeepestBorrowing = 4;
  for (; viewer; viewer = outwards ? viewer->parent : nullptr) {
    if (viewer->id == scope) return true;
    for (const Scope::Link* link = viewer->borrowed; link && depth < kDeepestBorrowing; link = link->next) {
      if (sees(link->scope, scope, false, depth + 1)) return true;
    }
  }
  return false;
}

}  // namespace

Scope* Scopes::make(Scope::Kind kind, Scope* parent) { return arena_.make<Scope>(kind, false, scope_count_++, parent); }

void Scopes::borrow(Scope* borrower, Scope* lender) {
  for (const Scope::Link* link = borrower->borrowed; link; link = link->next) {
    if (link->scope == lender) return;
  }
  borrower->borrowed = arena_.make<Scope::Link>(lender, borrower->borrowed);
}

uint32_t Scopes::first_binding(const Scope* scope, Symbol name) const {
  if (!(scope->name_bits & name_bit(name))) return 0;
  return index_.find(key_hash(scope, name), [&](uint32_t id) {
    return bindings_[id - 1].scope == scope->id && bindings_[id - 1].name == name;
  });
}

// The index leads to the oldest binding of a name, whose `next` leads to the newest and on back.
void Scopes::declare(Scope* scope, Symbol name, Entity* entity) {
  if (!name) return;
  const uint32_t oldest = first_binding(scope, name);
  bindings_.push_back({scope->id, name, oldest ? bindings_[oldest - 1].next : 0, entity});
  if (oldest) {
    bindings_[oldest - 1].next = declared_count();
    return;
  }
  scope->name_bits |= name_bit(name);
  index_.insert(key_hash(scope, name), declared_count());
}

void Scopes::find_declared_in(const Scope* scope, Symbol name, Wanted wanted, Found& found,
                              uint32_t visible_until) const {
  const uint32_t oldest = first_binding(scope, name);
  if (!oldest) return;
  if (scope->kind != Scope::Kind::Namespace) visible_until = UINT32_MAX;
  const size_t from_other_scopes = found.size();
  const auto offer = [&](uint32_t id) {
    Entity* entity = bindings_[id - 1].entity;
    if (id > visible_until || !is_wanted(entity, wanted)) return;
    if (std::count(found.begin(), found.begin() + from_other_scopes, entity) == 0) found.push_back(entity);
  };
  for (uint32_t id = bindings_[oldest - 1].next; id; id = bindings_[id - 1].next) offer(id);
  offer(oldest);
}

void Scopes::find_member(Scope* scope, Symbol name, Wanted wanted, Found& found, uint32_t visible_until) const {
  const size_t before = found.size();
  find_declared_in(scope, name, wanted, found, visible_until);
  // A member hides its bases' members, but a namespace's functions overload with those it uses.
  const bool hides = found.size() > before && scope->kind != Scope::Kind::Namespace;
  if (!scope->borrowed || hides || scope->is_being_searched) return;
  scope->is_being_searched = true;
  for (const Scope::Link* link = scope->borrowed; link; link = link->next) {
    find_member(link->scope, name, wanted, found, visible_until);
  }
  scope->is_being_searched = false;
}

void Scopes::find(Scope* scope, Symbol name, Wanted wanted, Found& found, uint32_t visible_until) const {
  const uint64_t bit = name_bit(name);
  for (; scope && found.empty(); scope = scope->parent) {
    if ((scope->name_bits & bit) || scope->borrowed) find_member(scope, name, wanted, found, visible_until);
  }
}

void Scopes::suggest(const Scope* scope, bool outwards, Wanted wanted, const SymbolTable& symbols,
                     Suggester& suggester) const {
  for (const Binding& binding : bindings_) {
    if (is_wanted(binding.entity, wanted) && sees(scope, binding.scope, outwards, 0)) {
      suggester.consider(symbols.text(binding.name));
    }
  }
}

}  // namespace hlslc::frontend
