#pragma once

#include <vector>

#include "frontend/syntax/words.h"
#include "support/arena.h"
#include "support/hash_index.h"

namespace hlslc::frontend::syntax {

struct NameScope {
  enum class Kind : uint8_t { Namespace, Struct, Template, Block, Condition };
  struct Link {
    enum class Kind : uint8_t { Other, Base, DependentBase };

    NameScope* scope;
    const Link* next;
    Kind kind;
    uint32_t since;  // compared with `visible_until`
  };

  Kind kind;
  uint32_t id;
  NameScope* parent;
  NameScope* opened_in;             // the parent, unless a qualified name is being defined
  const Link* borrowed = nullptr;   // bases and used namespaces
  std::string_view builtin_prefix;  // "vk::" for that namespace
  // A template's members are also entered in the scope of its name, which then need not search every specialisation.
  NameScope* summary = nullptr;
  bool has_names = false;
  uint32_t last_search = 0;  // the number of the last search that visited it
};

struct NameInfo {
  bool is_type = false;
  bool is_template = false;
  NameScope* members = nullptr;  // what `name::` looks into, where that is known
  bool is_found = false;

  bool operator==(const NameInfo&) const = default;
};

// What the structs seen so far declare under one name.
struct MemberKinds {
  bool has_type : 1 = false;
  bool has_value : 1 = false;
  bool has_template : 1 = false;

  bool operator==(const MemberKinds&) const = default;
};

// What the parser must know of names: which are types and which are templates. It follows declarations by syntax
// alone, so parsing never waits for the checker. It cannot tell which specialisation of a template is meant, so what
// it says of a struct's member is only a hint.
class NameTable {
 public:
  NameTable(Arena& arena, SymbolTable& symbols, bool has_fxc_words);

  NameScope* current = nullptr;
  NameScope* global = nullptr;
  // While a deferred body is parsed, names that a namespace declares after this token are hidden.
  uint32_t visible_until = UINT32_MAX;
  // Whether a template parameter has been found since this was cleared.
  bool has_seen_parameter = false;

  WordMeaning meaning(Symbol symbol) { return info(symbol).meaning; }
  MemberKinds member_kinds(Symbol symbol);
  // With only `has_template` filled in, which is all that matters after a dot.
  MemberKinds member_template_kind(Symbol symbol);

  NameScope* make_scope(NameScope::Kind kind, NameScope* parent);
  void open(NameScope::Kind kind) { current = make_scope(kind, current); }
  // For the definition of `declared`. If that is `A::b`, the scope sees the current template parameters and then A.
  void open_inside(NameScope::Kind kind, const Name& declared);
  void close() { current = current->opened_in; }
  void borrow(NameScope* borrower, NameScope* lender, NameScope::Link::Kind kind = NameScope::Link::Kind::Other);
  void use_namespace(NameScope& used, uint32_t position);
  void note_opened(const NameScope& space);

  // Declares in the scope that holds the current declaration, which is not a template's list of parameters.
  void declare(Symbol symbol, NameInfo name, uint32_t position);
  void declare_template_parameter(Symbol symbol, NameInfo name);
  // The scope of a struct, enum or namespace, which is declared first if need be.
  NameScope* declare_container(Symbol symbol, NameScope::Kind kind, bool is_type, uint32_t position);

  NameInfo find(Symbol symbol, NameScope* qualifier) {
    const WordInfo& word = info(symbol);
    if (qualifier || word.is_declared || has_open_builtin_namespace_) return search_outwards(symbol, qualifier);
    return {word.meaning.is_type(), word.meaning.word_class > WordClass::Numeric && word.meaning.is_template()};
  }
  bool is_type(Symbol symbol) {
    const WordInfo& word = info(symbol);
    return word.is_declared || has_open_builtin_namespace_ ? search_outwards(symbol, nullptr).is_type
                                                           : word.meaning.is_type();
  }
  // The members of a name before `::`, which no variable or function hides. None if they are unknown.
  NameScope* find_members(Symbol symbol, NameScope* qualifier);
  NameInfo resolve(const Name& name);
  // After a syntax error between these tokens, where a type may have been misread as a variable that hides it.
  void forget_values(uint32_t first, uint32_t end);

  // Bodies are usually parsed after all the declarations. True if that was not so, and may have made a difference.
  bool depends_on_order() const { return depends_on_order_; }
  // Stands for all that a body can learn from the declarations after it, and from other bodies.
  uint64_t hash_of_hints() const { return hash_of_hints_; }

 private:
  struct WordInfo {
    WordMeaning meaning;
    bool is_classified : 1 = false;
    bool is_declared : 1 = false;
    bool was_read_by_body : 1 = false;
    bool was_changed_by_body : 1 = false;
    bool body_read_member_kinds : 1 = false;
    bool body_read_member_template : 1 = false;
    MemberKinds members;
  };
  struct Entry {
    const NameScope* scope;
    Symbol symbol;
    uint32_t position;
    NameInfo name;
    bool names_scope;  // a type or namespace, even if a variable of the same name has followed
  };

  WordInfo& info(Symbol symbol) {
    if (symbol.index >= words_.size() || !words_[symbol.index].is_classified) classify(symbol);
    return words_[symbol.index];
  }
  void classify(Symbol symbol);
  bool is_in_body() const { return visible_until != UINT32_MAX; }
  WordInfo& read(Symbol symbol);
  void note_change(WordInfo& word, bool was_read);
  void note_hint(Symbol symbol, NameInfo name);
  NameScope* declaring_scope() const;
  void add(NameScope* scope, Symbol symbol, NameInfo name, uint32_t position);
  Entry* entry_in(const NameScope* scope, Symbol symbol);
  const Entry* visible_entry_in(const NameScope* scope, Symbol symbol, bool wants_scope);
  const Entry* search(NameScope* scope, Symbol symbol, bool is_qualified, bool wants_scope = false);
  NameScope* resolve_qualifier(const Name& qualifier);
  NameInfo search_outwards(Symbol symbol, NameScope* qualifier);
  NameInfo find_builtin(Symbol symbol, std::string_view prefix);

  Arena& arena_;
  SymbolTable& symbols_;
  bool has_fxc_words_;
  std::vector<WordInfo> words_;
  std::vector<Entry> entries_;
  HashIndex index_;
  uint32_t scope_count_ = 0;
  uint32_t search_count_ = 0;
  // Whether the source has entered or used `namespace vk`, so that its built-in names may appear unqualified.
  bool has_open_builtin_namespace_ = false;
  uint32_t scopes_before_last_body_ = 0;
  bool depends_on_order_ = false;
  uint64_t hash_of_hints_ = 0;
};

}  // namespace hlslc::frontend::syntax
