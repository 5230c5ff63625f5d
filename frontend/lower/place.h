#pragma once

#include "frontend/check/typed_tree.h"
#include "support/small_vector.h"

namespace hlslc::frontend {

// Something that can be read and perhaps written. Not every place has a pointer: a swizzle, a bit-field or a texel is
// a root that is loaded whole, and steps that pick a part out of it or put one back.
struct Place {
  // Parts is FXC's cast or constructor of places, over which a store is spread.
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
