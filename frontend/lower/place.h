#pragma once

#include "frontend/check/typed_tree.h"
#include "support/small_vector.h"

namespace hlslc::frontend {

// An lvalue or rvalue. Not every place has a pointer: a swizzle, a bit-field or a texel is a root that is loaded whole,
// plus steps that extract a part of it or insert one.
struct Place {
  // `Parts` is FXC's assignable cast or constructor. A store to it is split among its operands.
  enum class Root : uint8_t { Value, Pointer, Texel, Parts };

  struct Step {
    enum class Kind : uint8_t { Swizzle, Cells, DynamicLane, Bits };

    Kind kind;
    Lanes lanes;
    ir::Value index;
    const Variable* bit_field;
  };

  Root root = Root::Value;
  ir::Value base;  // the value, the pointer or the image
  ir::Value coordinate;
  ir::Value level;  // or sample
  const Type* texel = nullptr;
  const Expression* parts = nullptr;
  bool is_private = false;  // no other invocation can see it
  bool is_precise = false;
  SmallVector<Step, 2> steps;

  bool is_pointer() const { return root == Root::Pointer && steps.empty(); }
  bool is_swizzle_of_pointer() const {
    return root == Root::Pointer && steps.size() == 1 && steps[0].kind == Step::Kind::Swizzle &&
           steps[0].lanes.count > 1;
  }
  bool is_value() const { return root == Root::Value && steps.empty(); }
};

}  // namespace hlslc::frontend
