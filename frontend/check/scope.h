#pragma once

#include <vector>

#include "frontend/check/entity.h"
#include "support/small_vector.h"
#include "support/suggestion.h"

namespace hlslc::frontend {

// Where some scopes keep their names, and the typed tree of the code inside them. The body of a function that is never
// called has one to itself, which is thrown away once it has been checked: the next body then works in the same,
// already cached, memory.
struct Workspace {
  struct Binding {
    uint32_t scope;
    Symbol name;
    uint32_t next;  // another of the same name and scope
    Entity* entity;
  };

  Arena& arena;
  std::vector<Binding> bindings;
  HashIndex index;
  bool encloses_types = false;  // which outlive it, and lead back into it
};

struct Scope {
  enum class Kind : uint8_t { Namespace, Struct, Bindings, Block };
  struct Link {
    Scope* scope;
    const Link* next;
  };

  Kind kind;
  uint32_t last_search = 0;  // that has been here
  uint32_t id = 0;
  Scope* parent = nullptr;
  Workspace* workspace = nullptr;
  uint64_t name_bits = 0;          // a Bloom filter, which spares most scopes on the way out a look-up
  const Link* borrowed = nullptr;  // bases, and namespaces in use
  Record* record = nullptr;
  std::string_view builtin_prefix;  // "vk::" for that namespace
};

// A struct and a variable may share a name; the parser has already told which is meant.
enum class Wanted : uint8_t { Types, Values };

using Found = SmallVector<Entity*, 4>;

class Scopes {
 public:
  explicit Scopes(Arena& arena) : lasting_{arena} {}

  // The first to be made is the global one. A block shares its parent's workspace. Every other kind of scope lasts.
  Scope* make(Scope::Kind kind, Scope* parent);
  Scope* make_in(Workspace& workspace, Scope::Kind kind, Scope* parent);
  Workspace& lasting() { return lasting_; }
  void borrow(Scope* borrower, Scope* lender);
  void declare(Scope* scope, Entity* entity) { declare(scope, entity->name, entity); }
  void declare(Scope* scope, Symbol name, Entity* entity);
  uint32_t declared_count() const { return static_cast<uint32_t>(lasting_.bindings.size()); }

  // Each of these adds what it finds, the latest declaration first.
  void find_declared_in(const Scope* scope, Symbol name, Wanted wanted, Found& found,
                        uint32_t visible_until = UINT32_MAX) const;
  // Also looks into what the scope borrows.
  void find_member(Scope* scope, Symbol name, Wanted wanted, Found& found, uint32_t visible_until = UINT32_MAX) const;
  // Looks outwards. In namespaces, only the first `visible_until` declarations count.
  void find(Scope* scope, Symbol name, Wanted wanted, Found& found, uint32_t visible_until) const;

  // Offers the names in `scope`, and with `outwards` those around it.
  void suggest(const Scope* scope, bool outwards, Wanted wanted, const SymbolTable& symbols,
               Suggester& suggester) const;

 private:
  struct NameUse {
    uint32_t is_declared : 1;  // in any scope
    uint32_t global_binding : 31;
  };

  uint32_t first_binding(const Scope* scope, Symbol name) const;
  static void add_bindings(const Scope* scope, uint32_t oldest, Wanted wanted, Found& found, uint32_t visible_until);

  Workspace lasting_;
  // By symbol. Most names are global or unique, and so need no search of an index.
  std::vector<NameUse> uses_;
  uint32_t scope_count_ = 0;
  mutable uint32_t search_count_ = 0;
};

}  // namespace hlslc::frontend
