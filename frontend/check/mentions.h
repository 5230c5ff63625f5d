#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "frontend/check/entity.h"

namespace hlslc::frontend {

// What the checker found each name and expression to be. It is recorded only for an analysis that answers queries.
// Code in a template is recorded once for each instance.
struct Mentions {
  enum class Role : uint8_t {
    Declaration,
    Lookup,  // name lookup found it, perhaps among other overloads
    Call,    // overload resolution chose it, which overrides the lookups at that location
    // The names of these are declared, but are no entities.
    Buffer,
    Technique,
    Pass,
  };

  struct Name {
    syntax::Word word;
    Role role;
    const Entity* entity;  // null for an intrinsic
  };

  struct Value {
    SourceRange range;
    const Type* type;
  };

  // If set, a function's body is checked only if this accepts it, or if other code depends on it.
  std::function<bool(const syntax::Deferred& body)> wants_body;

  std::vector<Name> names;
  std::vector<Value> values;  // operands come before the expression that holds them
  std::unordered_map<const Entity*, const Entity*> first_declarations;  // of functions that are declared again
};

}  // namespace hlslc::frontend
