#pragma once

#include <vector>

#include "ir/passes/structure.h"

namespace hlslc::ir {

// Divergence analysis: which values of a body may differ between invocations. Divergence spreads through operands,
// variables and the conditions that choose between values.
class Divergence {
 public:
  enum class Sources : uint8_t {
    Marked,          // only NonUniformResourceIndex, which HLSL requires on a divergent descriptor index
    MarkedAnywhere,  // also parameters, call results and statics, which another function may have marked
    All,             // everything not known to be uniform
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
  // A construct is marked if invocations may take different paths through it, and a variable if its contents diverge.
  std::vector<bool> instructions_;
  std::vector<bool> globals_;
  uint32_t at_ = 0;
  bool has_marked_behind_ = false;
};

}  // namespace hlslc::ir
