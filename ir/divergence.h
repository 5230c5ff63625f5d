#pragma once

#include <vector>

#include "ir/passes/structure.h"

namespace hlslc::ir {

// Which values of a body may differ between invocations. A difference flows through operands, variables and the
// conditions that choose between values.
class Divergence {
 public:
  enum class Sources : uint8_t {
    Marked,          // only what the source marks with NonUniformResourceIndex, as HLSL asks of a descriptor's index
    MarkedAnywhere,  // the same, where a mark may also arrive from another function
    All,             // whatever is not known to be the same for all
  };

  // `structure` must have scanned the body.
  Divergence(const Module& module, const Body& body, const Structure& structure, Sources sources);

  bool diverges(Value value) const {
    if (value.is_instruction()) return instructions_[value.index()];
    return value.is_global() && globals_[value.index()];
  }

 private:
  void sweep();
  void visit(uint32_t index, bool is_conditional);
  bool is_source(const Instruction& instruction) const;
  void follow_jump(uint32_t jump);
  void mark(Value value);
  void mark_memory(Value pointer);
  void mark_all_that_loops_carry();

  const Module& module_;
  const Body& body_;
  const Structure& structure_;
  const Sources sources_;
  // A construct is marked if invocations may take different ways through it, and a variable if its contents differ.
  std::vector<bool> instructions_;
  std::vector<bool> globals_;
  uint32_t at_ = 0;
  bool has_marked_behind_ = false;
};

}  // namespace hlslc::ir
