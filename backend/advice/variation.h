#pragma once

#include <array>

#include "backend/interface/interface.h"
#include "ir/passes/structure.h"
#include "support/small_vector.h"

namespace hlslc::backend {

// Finds the values that are known to differ within a quad of pixels, or within a workgroup. It errs the other way from
// ir::Divergence: whatever it cannot follow counts as uniform. It works on demand, backwards from the value asked
// about.
class Variation {
 public:
  Variation(ir::Module& module, const Interface& interface, uint32_t entry_point, const ir::Structure& structure);

  bool varies(ir::Value value) { return varies({value}, 0); }
  // Whether one of the first `lanes` lanes varies, and is computed after this instruction rather than only moved.
  bool is_computed_after(ir::Value value, uint32_t lanes, uint32_t instruction);
  // Whether the construct is an `if` or a `switch` whose condition varies.
  bool branches(uint32_t construct);
  // Counts work against a limit for the whole body. False once that is used up.
  bool spend() { return budget_ > 0 && --budget_ > 0; }

 private:
  // A member of a value. The indices are innermost first, so the next to apply is at the back.
  struct Part {
    ir::Value value;
    SmallVector<uint32_t, 4> path;
  };
  using Thread = std::array<uint32_t, 3>;

  Part trace(Part part);
  bool step_back(Part& part);
  bool step_into_construct(Part& part, const ir::Instruction& construct) const;
  bool step_to_store(Part& part);
  bool is_in_same_region(uint32_t earlier, uint32_t later) const;
  Part operand_part(const Part& part, ir::Value operand) const;

  bool varies(Part part, uint32_t depth);
  bool find_variation(const Part& part, uint32_t depth);
  bool load_varies(const Part& part, uint32_t depth);
  bool result_varies(const Part& part, uint32_t depth);
  bool may_merge_neighbours(const ir::Instruction& instruction);
  bool is_pixel_position(ir::Value value);
  const StageVariable* input_behind(const Part& part) const;
  std::optional<bool> try_threads(const Part& part);
  ir::Value evaluate(Part part, const Thread& thread, uint32_t depth);

  ir::Module& module_;
  const Interface& interface_;
  const ir::Body& body_;
  const ir::Structure& structure_;
  const bool is_pixel_;
  const Thread group_;
  std::vector<uint8_t> known_;  // two bits for each lane of an instruction: whether it was asked about, and the answer
  size_t budget_;
  bool reads_global_id_ = false;  // set by `evaluate`
};

}  // namespace hlslc::backend
