#pragma once

#include "ir/module.h"

// When an if may be replaced by both its arms and some selects.
namespace hlslc::ir {

// Whether all that follows the if, to the end of the body so far, is short and harmless to run either way.
bool has_cheap_arms(const Module& module, const Body& body, Value opening);

inline bool may_select(const Module& module, const Instruction& opening, Type result) {
  return control_hint(opening.immediate) != ControlHint::Branch && module.types[result].kind <= TypeKind::Vector;
}

}  // namespace hlslc::ir
