#pragma once

#include "ir/module.h"

// Decides when an if may be converted to selects, which runs both its arms.
namespace hlslc::ir {

// Whether the code from `opening` to the end of the body so far is short, and safe to run unconditionally.
bool has_cheap_arms(const Module& module, const Body& body, Value opening);

inline bool may_select(const Module& module, const Instruction& opening, Type result) {
  return control_hint(opening.immediate) != ControlHint::Branch && module.types[result].kind <= TypeKind::Vector;
}

}  // namespace hlslc::ir
