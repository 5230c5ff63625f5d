#pragma once

#include <vector>

#include "frontend/check/entity.h"
#include "support/small_vector.h"
#include "support/suggestion.h"

namespace hlslc::frontend {

// The storage for some scopes' names and for the typed tree of the code in them. A function that is never called gets
// its own, which is freed once the body is checked, so that the next body reuses memory that is still in the cache.
struct Workspace {
  struct Binding {
    uint32_t scope;
    Symbol name;
    uint32_t next;  // the next binding of this name in this scope; see `declare`
    Entity* entity;
  };

  Arena& arena;  // for scopes and variables
  Arena& nodes;  // for trees
  std::vector<Binding> bindings;
  HashIndex index;
  bool encloses_types = false;  // a struct was declared in it, so it must not be freed
};

struct Scope {
  enum class Kind : uint8_t { Namespace, Struct, Bindings, Block };
  struct Link {
    enum class Kind : uint8_t {
      Base,
      DependentBase,  // which unqualified names do not search
      Directive,      // `using namespace`, or an unnamed namespace
      Inline,         // its names count as the borrower's own
    };

    Scope* scope;
    const Link* next;
    Kind kind;
    uint32_t since;  // compared with `visible_until`
  };

  Kind kind;
  uint32_t last_search = 0;  // the number of the last search that visited it
  uint32_t id = 0;
  // Outside function bodies, code in this scope sees only the members of enclosing structs that were declared by then.
  uint32_t members_until = UINT32_MAX;
  Scope* parent = nullptr;
  Workspace* workspace = nullptr;
  uint64_t name_bits = 0;          // a Bloom filter of its names, which saves most hash lookups
  const Link* borrowed = nullptr;  // bases, and namespaces in use
  Record* record = nullptr;
  std::string_view builtin_prefix;  // "vk::" for that namespace
  bool reopens_struct = false;      // for a member that is defined outside, and so sees the structs around it whole
};

// A struct and a variable may share a name; the parser has already told which is meant.
enum class Wanted : uint8_t { Types, Values };

using Found = SmallVector<Entity*, 4>;

class Scopes {
 public:
  Scopes(Arena& arena, Arena& nodes) : lasting_{arena, nodes} {}

  // The first scope made is the global one. A block uses its parent's workspace, and any other kind the lasting one.
  Scope* make(Scope::Kind kind, Scope* parent);
  Scope* make_in(Workspace& workspace, Scope::Kind kind, Scope* parent);
  Workspace& lasting() { return lasting_; }
  void borrow(Scope* borrower, Scope* lender, Scope::Link::Kind kind);
  void declare(Scope* scope, Entity* entity) { declare(scope, entity->name, entity); }
  void declare(Scope* scope, Symbol name, Entity* entity);
  uint32_t declared_count() const { return static_cast<uint32_t>(lasting_.bindings.size()); }

  // Each of these adds what it finds, the latest declaration first.
  void find_declared_in(const Scope* scope, Symbol name, Wanted wanted, Found& found,
                        uint32_t visible_until = UINT32_MAX) const;
  // Qualified lookup: if the scope lacks the name, its bases or the namespaces that it uses are searched.
  void find_member(Scope* scope, Symbol name, Wanted wanted, Found& found, uint32_t visible_until = UINT32_MAX) const;
  // Unqualified lookup. In namespaces, only the first `visible_until` declarations count. Returns whether the name
  // depends on a template parameter.
  bool find(Scope* scope, Symbol name, Wanted wanted, Found& found, uint32_t visible_until) const;

  // The names in `scope`, and with `outwards` those around it, in the order of declaration.
  std::vector<Workspace::Binding> visible(const Scope* scope, bool outwards) const;
  // Offers the names in `scope`, and with `outwards` those around it.
  void suggest(const Scope* scope, bool outwards, Wanted wanted, const SymbolTable& symbols,
               Suggester& suggester) const;

 private:
  struct NameUse {
    uint32_t is_declared : 1;  // in any scope
    uint32_t global_binding : 31;
  };

  uint32_t first_binding(const Scope* scope, Symbol name) const;
  void find_own(const Scope* scope, Symbol name, Wanted wanted, Found& found, uint32_t visible_until) const;
  void find_used(const Scope* user, Symbol name, uint32_t visible_until, SmallVector<Scope*, 4>& used) const;
  static void add_bindings(const Scope* scope, uint32_t oldest, Wanted wanted, Found& found, uint32_t visible_until);

  Workspace lasting_;
  // By symbol. Most names are global or unique, and so need no search of an index.
  std::vector<NameUse> uses_;
  uint32_t scope_count_ = 0;
  mutable uint32_t search_count_ = 0;
};

}  // namespace hlslc::frontend
