#pragma once

#include "frontend/check/context.h"

namespace hlslc::frontend {

// The scope that `qualifier::` looks into, or none after an error.
Scope* resolve_qualifier(Context& context, const syntax::Name& qualifier);

struct Lookup {
  Found found;
  Scope* scope = nullptr;                 // of a qualified name
  bool failed = false;                    // the qualifier was at fault or the name is lost, and that is reported
  const Type* dependent_owner = nullptr;  // the qualifier, if it is a dependent type; nothing is then found
};

// A lost name may have been declared by code with a syntax error. What it means is unknown, so no use of it is an
// error.
void lose_name(Context& context, Symbol name);
bool is_lost(const Context& context, Symbol name);

void look_up(Context& context, const syntax::Name& name, Wanted wanted, Lookup& result);
// For a name that was parsed as an expression but names no value: whether it names a type. See
// Feeder::uncertain_member.
bool look_up_type_instead(Context& context, const syntax::Name& name, Lookup& lookup);

// The name as the tables of built-ins spell it: "vk::ReadClock". Empty if it is qualified by a user's scope.
std::string builtin_spelling(Context& context, const syntax::Name& name, const Lookup& lookup);
// Whether built-in names of `namespace vk` can be written here without their qualifier.
bool sees_vulkan_namespace(const Context& context);

// Whether two names of types, templates or namespaces mean the same, as two typedefs of one type do.
bool mean_the_same(Entity* first, Entity* second);

void report_unknown(Context& context, const syntax::Name& name, const Lookup& lookup, Wanted wanted);

// The scope that a declaration made here belongs to.
Scope* declaring_scope(const Context& context);
// What a member defined outside `home` sees: the current template parameters, and then `home`.
Scope* scope_inside(Context& context, Scope* home);
// The current position, for code that is checked later but must see only what is declared by now.
Position freeze_position(Context& context);
void check_one_kind(Context& context, const Scope* scope, const Entity& entity, Wanted wanted);
// Declares the entity in the current scope, unless the name is taken.
void declare_unique(Context& context, Entity* entity, Wanted wanted);

}  // namespace hlslc::frontend
