#pragma once

#include <vector>

#include "ir/passes/joiner.h"
#include "ir/passes/promoter.h"
#include "support/small_vector.h"

namespace hlslc::ir {

// The `rewrite` pass. It walks the reachable instructions of its input in order, and repeats a loop's body to unroll
// it. It handles control flow itself, and hands values to a Simplifier, variables to a Promoter and joins to a Joiner.
class Rewriter {
 public:
  Rewriter(Workspace& workspace, Body& source, Effort effort);
  bool run();

 private:
  // What an open construct of the input has become.
  enum class Form : uint8_t {
    Block,  // also an if or a switch whose choice is known, and a loop that never continues
    If,
    Switch,
    Loop,
    Unrolled,   // a block around all iterations
    Iteration,  // a block that `continue` leaves
  };

  struct Frame {
    Form form;
    uint32_t source;  // the opening in the input
    Value opening;    // in the output
    SlotValues::Checkpoint slots;
    uint32_t numbering_mark;
    uint32_t outer_region_start;
    uint32_t next_region = kNowhere;  // in the input: the if, else or case that begins it
    uint32_t last_exit = kNowhere;
    uint32_t last_repeat = kNowhere;  // the continues of a loop, or the fallthrough of a case
    uint32_t first_carried = 0;       // of a loop, in `carried_`
    uint32_t iterations = 0;
    bool decided_exit = false;  // this iteration had an exit test with a constant condition
    bool unknown_exit = false;  // some iteration had one with a run-time condition
    bool exit_returns = false;  // nothing but a `return` follows
  };

  // rewrite.cpp
  void rewrite(uint32_t index);
  void rewrite_plain(uint32_t index);
  Value copy_of(Value value) const { return value.is_instruction() ? copies_[value.index()] : value; }
  Value operand(const Instruction& instruction, uint32_t index) const {
    return copy_of(source_.operand(instruction, index));
  }
  Op op_at(uint32_t index) const { return source_.instructions[index].op; }

  // rewrite_control.cpp
  Frame& open(Form form, uint32_t source, Op op, Simplifier::Operands operands = {}, uint32_t immediate = 0);
  void declare_results(uint32_t construct);
  void declare_params(uint32_t anchor);
  void open_block(uint32_t index);
  void open_if(uint32_t index);
  void open_switch(uint32_t index);
  void deliver(uint32_t terminator);
  void jump(uint32_t index);
  void fall_through(uint32_t index);
  void finish_region();
  bool begin_next_region();
  void restart(Frame& frame);
  void begin_case(Frame& frame);
  bool close();
  bool dissolves(const Frame& frame, const SlotValues::Join& join) const;

  // rewrite_loops.cpp
  void open_loop(uint32_t index);
  void open_rolled_loop(uint32_t index);
  void carry(uint32_t slot);
  void close_back_edges(const Frame& frame);
  void begin_iteration();
  void finish_iteration();
  void abandon_unrolling();
  void note_exit_test(uint32_t index, bool is_decided);

  Module& module_;
  Body& source_;
  const Structure& structure_;
  std::vector<Value>& copies_;  // for an open construct, its place in `frames_`
  const VariableTree variables_;
  SlotValues slots_;
  Simplifier out_;
  Promoter promoter_{source_, variables_, slots_, out_};
  Joiner joiner_{source_, slots_, out_};
  std::vector<Frame> frames_;
  std::vector<uint32_t> carried_;         // the slots that the open loops have params for
  std::vector<uint32_t> unknown_counts_;  // the loops that could not be unrolled
  uint32_t next_ = 0;                     // the next instruction of the input
  uint32_t unrolling_depth_ = 0;
  uint64_t unrolled_instructions_ = 0;
  bool wants_another_round_ = false;
  const bool keeps_one_return_;
};

}  // namespace hlslc::ir
