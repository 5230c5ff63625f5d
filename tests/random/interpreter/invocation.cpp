// Control flow.

#include "tests/random/interpreter/invocation.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace hlslc::testing::interpreter {

Invocation::Invocation(const Module& module, SharedState& shared, uint32_t index, uint32_t wave_size)
    : module_(module),
      shared_(shared),
      index_(index),
      lane_(index % wave_size),
      registers_(module.registers),
      position_(module.ids[module.entry_point].position) {
  for (const uint32_t input : module.inputs) {
    Word& contents = registers_[std::bit_cast<Pointer>(scalar(input)).offset];
    switch (module.ids[input].built_in) {
      case spv::BuiltInLocalInvocationIndex: contents = index; break;
      case spv::BuiltInSubgroupLocalInvocationId: contents = lane_; break;
      default: throw std::runtime_error("the interpreter lacks a built-in");
    }
  }
}

void Invocation::run(uint32_t steps) {
  for (; steps > 0 && state_ == State::Running; --steps) {
    execute(current());
    if (state_ == State::Running) ++position_;
  }
}

void Invocation::resume() {
  state_ = State::Running;
  ++position_;
}

Instance Invocation::instance() const {
  Instance instance;
  for (const Frame& frame : frames_) instance.insert(instance.end(), {frame.position, frame.iteration});
  instance.push_back(position_);
  return instance;
}

// A jump leaves the position just before the next instruction to run.
void Invocation::execute(const Instruction& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  switch (instruction.op) {
    case spv::OpFunction:
    case spv::OpSelectionMerge:
    case spv::OpLoopMerge:
    case spv::OpMemoryBarrier:
    case spv::OpUndef: return;
    case spv::OpLabel: label_ = instruction.result; return;
    case spv::OpBranch: return branch(operands[0]);
    case spv::OpBranchConditional: return branch(operands[scalar(operands[0]) ? 1 : 2]);
    case spv::OpSwitch: return branch(switch_target(instruction));
    case spv::OpFunctionCall: return call(instruction);
    case spv::OpReturn:
    case spv::OpReturnValue: return leave_function(instruction);
    case spv::OpUnreachable: throw std::runtime_error("an invocation reaches OpUnreachable");
    case spv::OpControlBarrier: state_ = State::AtBarrier; return;
    case spv::OpAccessChain: return access_chain(instruction);
    case spv::OpVariable:
      if (operands.size() == 1) return;
      return transfer(checked_pointer(instruction.result), module_.type_of(operands[1]), &scalar(operands[1]), true);
    case spv::OpLoad:
      return transfer(checked_pointer(operands[0]), module_.type_of(instruction.result), &scalar(instruction.result),
                      false);
    case spv::OpStore:
      return transfer(checked_pointer(operands[0]), module_.type_of(operands[1]), &scalar(operands[1]), true);
    default: break;
  }
  if (instruction.op >= spv::OpAtomicLoad && instruction.op <= spv::OpAtomicXor) {
    atomic(instruction);
  } else if (instruction.op >= spv::OpGroupNonUniformElect && instruction.op <= spv::OpGroupNonUniformQuadSwap) {
    state_ = State::AtWaveOperation;
  } else {
    compute(instruction);
  }
}

void Invocation::branch(uint32_t label) {
  const Id& target = module_.ids[label];
  if (!frames_.empty() && frames_.back().merge == label) frames_.pop_back();
  if (!frames_.empty() && frames_.back().position == target.position) {
    ++frames_.back().iteration;
  } else if (target.loop_merge) {
    frames_.push_back({target.position, 0, target.loop_merge, 0});
  }

  // Every phi reads before any writes.
  std::vector<Word> incoming;
  for (const Instruction* phi = &module_.code[target.position + 1]; phi->op == spv::OpPhi; ++phi) {
    size_t pair = 0;
    while (phi->operands[pair + 1] != label_) pair += 2;
    std::ranges::copy(value(phi->operands[pair]), std::back_inserter(incoming));
  }
  auto next = incoming.begin();
  for (position_ = target.position; module_.code[position_ + 1].op == spv::OpPhi; ++position_) {
    for (Word& word : value(module_.code[position_ + 1].result)) word = *next++;
  }
  label_ = label;
}

uint32_t Invocation::switch_target(const Instruction& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  for (size_t i = 2; i < operands.size(); i += 2) {
    if (operands[i] == scalar(operands[0])) return operands[i + 1];
  }
  return operands[1];
}

void Invocation::call(const Instruction& instruction) {
  frames_.push_back({position_, 0, 0, label_});
  position_ = module_.ids[instruction.operands[0]].position;
  for (const uint32_t argument : instruction.operands.subspan(1)) {
    std::ranges::copy(value(argument), &scalar(module_.code[++position_].result));
  }
}

void Invocation::leave_function(const Instruction& instruction) {
  while (!frames_.empty() && frames_.back().merge) frames_.pop_back();
  if (frames_.empty()) {
    state_ = State::Finished;
    return;
  }
  position_ = frames_.back().position;
  label_ = frames_.back().label;
  frames_.pop_back();
  if (instruction.op == spv::OpReturnValue)
    std::ranges::copy(value(instruction.operands[0]), &scalar(current().result));
}

}  // namespace hlslc::testing::interpreter
