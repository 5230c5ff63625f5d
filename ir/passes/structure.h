#pragma once

#include <cstdint>
#include <vector>

#include "ir/memory_model.h"

namespace hlslc::ir {

inline constexpr uint32_t kNowhere = ~0U;

// How the instructions of one body nest. Everything is named by instruction index, and a construct by its opening.
class Structure {
 public:
  void scan(const Body& body);

  // The innermost construct around an instruction, or kNowhere.
  uint32_t parent(uint32_t index) const { return links_[index].parent; }
  // The `else`, `case` or `end` after the region that an `if`, `else` or `case` begins.
  uint32_t region_end(uint32_t index) const { return links_[index].next; }
  uint32_t end(uint32_t construct) const { return links_[construct].end; }
  // The `loop`, `case` or `end` that a param or result follows.
  uint32_t owner(uint32_t index) const { return links_[index].next; }

  // Visits the exits and continues that name a construct, last first.
  template <typename Visit>
  void for_each_jump(uint32_t construct, Visit&& visit) const {
    for (uint32_t jump = links_[end(construct)].next; jump != kNowhere; jump = links_[jump].next) visit(jump);
  }

  // Visits (terminator, value) for each value that a terminator delivers to a param or result.
  template <typename Visit>
  void for_each_delivery(const Body& body, uint32_t index, Visit&& visit) const {
    const uint32_t anchor = owner(index);
    const Instruction& before = body.instructions[anchor];
    if (before.op == Op::Case) {
      const Instruction& last = body.instructions[anchor - 1];
      if (last.op == Op::Fallthrough) visit(anchor - 1, body.operand(last, index - anchor - 1));
      return;
    }
    const bool is_result = before.op == Op::End;
    for_each_jump(is_result ? body.operand(before, 0).index() : anchor, [&](uint32_t jump) {
      const Instruction& instruction = body.instructions[jump];
      if ((instruction.op == Op::Exit) == is_result) visit(jump, body.operand(instruction, index - anchor));
    });
  }

  // The first param or result that a jump or fallthrough delivers to.
  uint32_t first_receiver(const Body& body, uint32_t terminator) const;

 private:
  struct Links {
    uint32_t parent;
    uint32_t next;  // `region_end` or `owner`; for a jump, the previous jump to its target; for an `end`, the last jump
    uint32_t end;   // during the scan, the last jump so far
  };

  std::vector<Links> links_;
};

inline bool wants_unrolling(const Instruction& loop) {
  const ControlHint hint = control_hint(loop.immediate);
  return hint == ControlHint::Unroll || hint == ControlHint::DriverUnroll;
}

// Whether a value of this type, or what it points to, is or has a handle.
inline bool holds_resource(const TypeTable& types, Type type) {
  if (type.index <= numeric_type(Scalar::F64, 4).index) return false;
  const TypeInfo info = types[type];
  return types.contains_resource(info.kind == TypeKind::Pointer ? info.element : type);
}

inline bool is_rasterizer_ordered(const TypeTable& types, Type type) {
  return types[type].kind == TypeKind::Resource && types.resource_info(type).rasterizer_ordered;
}

}  // namespace hlslc::ir
