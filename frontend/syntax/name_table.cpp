#include "frontend/syntax/name_table.h"

#include <string>

#include "support/attributes.h"
#include "support/small_vector.h"

namespace hlslc::frontend::syntax {
namespace {

uint64_t key_hash(const NameScope* scope, Symbol symbol) {
  return hash_combine(uint64_t{scope->id} << 20, symbol.index);
}

}  // namespace

NameTable::NameTable(Arena& arena, SymbolTable& symbols, bool has_fxc_words)
    : arena_(arena), symbols_(symbols), has_fxc_words_(has_fxc_words) {
  current = global = make_scope(NameScope::Kind::Namespace, nullptr);
  declare_container(symbols.intern("dx"), NameScope::Kind::Namespace, false, 0)->builtin_prefix = "dx::";
  declare_container(symbols.intern("std"), NameScope::Kind::Namespace, false, 0)->builtin_prefix = "std::";
  NameScope* vulkan = declare_container(symbols.intern("vk"), NameScope::Kind::Namespace, false, 0);
  vulkan->builtin_prefix = "vk::";
  for (const char* name : {"RawBufferLoad", "RawBufferStore", "static_pointer_cast", "reinterpret_pointer_cast"}) {
    add(vulkan, symbols.intern(name), {.is_template = true}, 0);
  }
  for (const char* name : {"Load", "Store"}) info(symbols.intern(name)).members.has_template = true;
}

// Not inlined, so that `info`, which every word goes through, is small enough to be.
HLSLC_NOINLINE void NameTable::classify(Symbol symbol) {
  if (symbol.index >= words_.size()) words_.resize(symbols_.size());
  words_[symbol.index] = {(has_fxc_words_ ? meaning_in_fxc : meaning_of)(symbols_.text(symbol)), true};
}

NameTable::WordInfo& NameTable::read(Symbol symbol) {
  WordInfo& word = info(symbol);
  if (is_in_body()) word.was_read_by_body = true;
  return word;
}

// For a change that code earlier in the source can see.
void NameTable::note_change(WordInfo& word, bool was_read) {
  if (is_in_body()) {
    word.was_changed_by_body = true;
  } else {
    depends_on_order_ |= was_read;
  }
}

void NameTable::note_hint(Symbol symbol, NameInfo name) {
  const MemberKinds members = info(symbol).members;
  const uint32_t kinds = name.is_type | name.is_template << 1 | members.has_type << 2 | members.has_value << 3;
  hash_of_hints_ = hash_combine(hash_of_hints_, uint64_t{symbol.index} << 8 | kinds);
}

MemberKinds NameTable::member_template_kind(Symbol symbol) {
  WordInfo& word = info(symbol);
  word.body_read_member_template |= is_in_body();
  depends_on_order_ |= word.was_changed_by_body && !is_in_body();
  return {.has_template = word.members.has_template};
}

MemberKinds NameTable::member_kinds(Symbol symbol) {
  member_template_kind(symbol);
  WordInfo& word = info(symbol);
  word.body_read_member_kinds |= is_in_body();
  return word.members;
}

NameScope* NameTable::make_scope(NameScope::Kind kind, NameScope* parent) {
  if (is_in_body()) scopes_before_last_body_ = scope_count_;
  return arena_.make<NameScope>(kind, scope_count_++, parent, current);
}

void NameTable::open_inside(NameScope::Kind kind, const Name& declared) {
  NameScope* home = declared.qualifier ? resolve_qualifier(*declared.qualifier) : nullptr;
  if (!home) return open(kind);
  NameScope* parameters = make_scope(NameScope::Kind::Block, home);
  for (NameScope* head = current; head->kind == NameScope::Kind::Template; head = head->parent)
    borrow(parameters, head);
  current = make_scope(kind, parameters);
}

void NameTable::borrow(NameScope* borrower, NameScope* lender, NameScope::Link::Kind kind) {
  if (lender) borrower->borrowed = arena_.make<NameScope::Link>(lender, borrower->borrowed, kind, 0U);
}

void NameTable::use_namespace(NameScope& used, uint32_t position) {
  const uint32_t since = current->kind == NameScope::Kind::Namespace ? position : 0;
  current->borrowed = arena_.make<NameScope::Link>(&used, current->borrowed, NameScope::Link::Kind::Other, since);
  note_opened(used);
}

void NameTable::note_opened(const NameScope& space) {
  if (space.builtin_prefix.empty() || std::exchange(has_open_builtin_namespace_, true)) return;
  depends_on_order_ |= scopes_before_last_body_ > 0;
  note_hint({}, {.is_type = true});
}

NameScope* NameTable::declaring_scope() const {
  NameScope* scope = current;
  while (scope->kind == NameScope::Kind::Template) scope = scope->parent;
  return scope;
}

NameTable::Entry* NameTable::entry_in(const NameScope* scope, Symbol symbol) {
  if (!scope->has_names) return nullptr;
  const uint32_t found = index_.find(key_hash(scope, symbol), [&](uint32_t id) {
    return entries_[id - 1].scope == scope && entries_[id - 1].symbol == symbol;
  });
  return found ? &entries_[found - 1] : nullptr;
}

void NameTable::add(NameScope* scope, Symbol symbol, NameInfo name, uint32_t position) {
  const bool names_scope = name.is_type || name.members;
  name.is_found = true;
  WordInfo& word = info(symbol);
  const bool may_have_been_read = word.was_read_by_body && scope->id < scopes_before_last_body_;
  if (Entry* known = entry_in(scope, symbol)) {
    // One template among a function's overloads makes the name a template.
    name.is_template = name.is_template || (known->name.is_template && name.is_type == known->name.is_type);
    if (!name.members) name.members = known->name.members;
    if (name != known->name || names_scope > known->names_scope) {
      note_change(word, may_have_been_read);
      if (!is_in_body()) note_hint(symbol, name);
    }
    known->name = name;
    known->names_scope = known->names_scope || names_scope;
    return;
  }
  scope->has_names = true;
  // A namespace hides its later names from a body, and a struct does not.
  if (is_in_body() ? !word.is_declared : scope->kind == NameScope::Kind::Struct) note_change(word, may_have_been_read);
  if (scope->kind == NameScope::Kind::Struct) note_hint(symbol, name);
  word.is_declared = true;
  entries_.push_back({scope, symbol, position, name, names_scope});
  index_.insert(key_hash(scope, symbol), static_cast<uint32_t>(entries_.size()));
}

void NameTable::declare(Symbol symbol, NameInfo name, uint32_t position) {
  NameScope* scope = declaring_scope();
  name.is_template = name.is_template || scope != current;
  WordInfo& word = info(symbol);
  depends_on_order_ |= word.was_changed_by_body && !is_in_body();
  if (scope->kind == NameScope::Kind::Struct) {
    const MemberKinds before = word.members;
    word.members.has_type |= name.is_type;
    word.members.has_value |= !name.is_type;
    word.members.has_template |= name.is_template;
    const bool became_template = word.members.has_template != before.has_template;
    if (word.members != before)
      note_change(word, word.body_read_member_kinds || (became_template && word.body_read_member_template));
  }
  // An ordinary name matters only where it hides a type or template.
  if (name.is_type || name.is_template || name.members || word.is_declared || word.meaning.is_type()) {
    add(scope, symbol, name, position);
    if (scope->summary) add(scope->summary, symbol, name, position);
  }
}

void NameTable::declare_template_parameter(Symbol symbol, NameInfo name) { add(current, symbol, name, 0); }

NameScope* NameTable::declare_container(Symbol symbol, NameScope::Kind kind, bool is_type, uint32_t position) {
  const Entry* known = entry_in(declaring_scope(), symbol);
  if (known && known->name.members) return known->name.members;
  NameScope* members = make_scope(kind, declaring_scope());
  declare(symbol, {is_type, false, members}, position);
  return members;
}

const NameTable::Entry* NameTable::visible_entry_in(const NameScope* scope, Symbol symbol, bool wants_scope) {
  const Entry* entry = entry_in(scope, symbol);
  if (!entry || (wants_scope && !entry->names_scope)) return nullptr;
  return entry->position <= visible_until || scope->kind != NameScope::Kind::Namespace ? entry : nullptr;
}

// Searches the scope and then, depth first, its bases and used namespaces. Each is visited once.
const NameTable::Entry* NameTable::search(NameScope* scope, Symbol symbol, bool is_qualified, bool wants_scope) {
  using Kind = NameScope::Link::Kind;
  const Entry* entry = visible_entry_in(scope, symbol, wants_scope);
  if (entry) has_seen_parameter |= scope->kind == NameScope::Kind::Template;
  if (entry || !scope->borrowed) return entry;
  scope->last_search = ++search_count_;
  struct Step {
    const NameScope::Link* link;
    bool sees_dependent_bases;  // an unqualified name skips its own struct's, but not those of a base
  };
  for (SmallVector<Step> waiting{{scope->borrowed, is_qualified}}; !entry && !waiting.empty();) {
    const auto [link, sees_dependent_bases] = waiting.back();
    waiting.pop_back();
    if (link->next) waiting.push_back({link->next, sees_dependent_bases});
    if (link->since > visible_until || (link->kind == Kind::DependentBase && !sees_dependent_bases) ||
        std::exchange(link->scope->last_search, search_count_) == search_count_)
      continue;
    entry = visible_entry_in(link->scope, symbol, wants_scope);
    if (entry) has_seen_parameter |= link->scope->kind == NameScope::Kind::Template;
    if (link->scope->borrowed)
      waiting.push_back({link->scope->borrowed, sees_dependent_bases || link->kind == Kind::Base});
  }
  return entry;
}

void NameTable::forget_values(uint32_t first, uint32_t end) {
  for (auto entry = entries_.rbegin(); entry != entries_.rend() && entry->position >= first && entry->position <= end;
       ++entry) {
    if (!entry->names_scope && !entry->name.is_template) entry->symbol = {};
  }
}

NameInfo NameTable::find_builtin(Symbol symbol, std::string_view prefix) {
  const WordMeaning word =
      prefix.empty() ? meaning(symbol) : meaning_of(std::string(prefix).append(symbols_.text(symbol)));
  return {word.is_type(), word.is_template()};
}

NameInfo NameTable::search_outwards(Symbol symbol, NameScope* qualifier) {
  const bool is_declared = read(symbol).is_declared;
  if (qualifier) {
    if (const Entry* entry = is_declared ? search(qualifier, symbol, true) : nullptr) return entry->name;
    const bool has_builtins = qualifier == global || !qualifier->builtin_prefix.empty();
    return has_builtins ? find_builtin(symbol, qualifier->builtin_prefix) : NameInfo{};
  }
  if (is_declared) {
    for (NameScope* scope = current; scope; scope = scope->parent) {
      if (const Entry* entry = search(scope, symbol, false)) return entry->name;
    }
  }
  if (const NameInfo builtin = find_builtin(symbol, {}); builtin.is_type || !has_open_builtin_namespace_)
    return builtin;
  return find_builtin(symbol, "vk::");
}

NameScope* NameTable::find_members(Symbol symbol, NameScope* qualifier) {
  read(symbol);
  for (NameScope* scope = qualifier ? qualifier : current; scope; scope = qualifier ? nullptr : scope->parent) {
    if (const Entry* entry = search(scope, symbol, qualifier, true)) return entry->name.members;
  }
  return nullptr;
}

NameScope* NameTable::resolve_qualifier(const Name& qualifier) {
  SmallVector<const Name*> path;
  for (const Name* part = &qualifier; part; part = part->qualifier) path.push_back(part);
  NameScope* scope = nullptr;
  for (; !path.empty(); path.pop_back()) {
    const Symbol symbol = path.back()->word.symbol;
    scope = symbol ? find_members(symbol, scope) : global;
    if (!scope) break;
  }
  return scope;
}

NameInfo NameTable::resolve(const Name& name) {
  if (!name.qualifier) return find(name.word.symbol, nullptr);
  NameScope* qualifier = resolve_qualifier(*name.qualifier);
  return qualifier ? find(name.word.symbol, qualifier) : NameInfo{};
}

}  // namespace hlslc::frontend::syntax
