#pragma once

#include <map>

#include "tests/random/interpreter/module.h"
#include "tests/random/interpreter/shared_memory.h"

namespace hlslc::testing::interpreter {

// The calls and loop iterations that lead to an instruction, and then its own position. Invocations with the same
// instance are converged. Blocks are in structural order, so one with a lesser instance may yet catch up.
using Instance = std::vector<uint32_t>;

struct SharedState {
  std::vector<SharedMemory> memories;               // by Pointer::memory
  std::map<Instance, uint8_t> uniform_descriptors;  // which buffer each access without NonUniform went to
};

class Invocation {
 public:
  enum class State : uint8_t { Running, AtWaveOperation, AtBarrier, Finished };

  Invocation(const Module& module, SharedState& shared, uint32_t index, uint32_t wave_size);

  // Stops early at an instruction that needs the other invocations.
  void run(uint32_t steps);
  // Goes on after that instruction.
  void resume();

  State state() const { return state_; }
  uint32_t lane() const { return lane_; }
  const Instruction& current() const { return module_.code[position_]; }
  Instance instance() const;
  std::span<Word> value(uint32_t id) { return {&registers_[module_.ids[id].first_register], module_.type_of(id).size}; }
  Word& scalar(uint32_t id) { return registers_[module_.ids[id].first_register]; }

 private:
  struct Frame {
    uint32_t position;  // of a call, or of a loop's header
    uint32_t iteration;
    uint32_t merge;  // zero for a call
    uint32_t label;  // of a call's block
  };

  // invocation.cpp
  void execute(const Instruction& instruction);
  void branch(uint32_t label);
  uint32_t switch_target(const Instruction& instruction);
  void call(const Instruction& instruction);
  void leave_function(const Instruction& instruction);

  // invocation_memory.cpp
  const Type& step_into(Pointer& pointer, const Type& type, Word index) const;
  void access_chain(const Instruction& instruction);
  Pointer checked_pointer(uint32_t id);
  void transfer(Pointer pointer, const Type& type, Word* scalars, bool is_store);
  void atomic(const Instruction& instruction);

  // invocation_values.cpp
  void compute(const Instruction& instruction);
  void compute_by_lane(const Instruction& instruction);
  uint32_t first_scalar(uint32_t composite, std::span<const uint32_t> indices) const;
  void bitcast(const Instruction& instruction);
  void multiply_matrices(const Instruction& instruction);

  const Module& module_;
  SharedState& shared_;
  uint32_t index_;
  uint32_t lane_;
  std::vector<Word> registers_;
  std::vector<Frame> frames_;
  uint32_t position_;
  uint32_t label_ = 0;
  State state_ = State::Running;
};

}  // namespace hlslc::testing::interpreter
