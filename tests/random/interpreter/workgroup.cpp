// Scheduling, barriers and subgroup operations.

#include <algorithm>
#include <optional>
#include <random>
#include <stdexcept>

#include "tests/random/bits.h"
#include "tests/random/interpreter/arithmetic.h"
#include "tests/random/interpreter/interpreter.h"
#include "tests/random/interpreter/invocation.h"

namespace hlslc::testing::interpreter {
namespace {

using State = Invocation::State;
// The invocations of a wave that run one instance of an instruction together, in order of lane.
using Tangle = std::vector<Invocation*>;

constexpr uint32_t kMostTurns = 1'000'000;

Tangle earliest_tangle(std::span<Invocation> wave) {
  Tangle tangle;
  for (Invocation& invocation : wave) {
    if (invocation.state() != State::AtWaveOperation) continue;
    if (!tangle.empty() && invocation.instance() < tangle[0]->instance()) tangle.clear();
    if (tangle.empty() || invocation.instance() == tangle[0]->instance()) tangle.push_back(&invocation);
  }
  return tangle;
}

Word reduce(const Tangle& tangle, const Invocation& self, size_t component, uint32_t bits) {
  const Instruction& instruction = self.current();
  const bool is_scan = instruction.operands.size() == 3 && instruction.operands[1] == spv::GroupOperationExclusiveScan;
  std::optional<Word> total;
  for (Invocation* other : tangle) {
    if (is_scan && other == &self) break;
    const Word term = other->value(instruction.operands.back())[component];
    total = total ? zero_extend(combine(instruction.op, *total, term, bits), bits) : term;
  }
  return total.value_or(instruction.op == spv::OpGroupNonUniformIMul);
}

Word wave_result(const Tangle& tangle, Invocation& self, size_t component, uint32_t bits) {
  const std::span<const uint32_t> operands = self.current().operands;
  switch (self.current().op) {
    case spv::OpGroupNonUniformElect: return &self == tangle[0];
    case spv::OpGroupNonUniformBroadcastFirst: return tangle[0]->value(operands[1])[component];
    case spv::OpGroupNonUniformAllEqual:
      return std::ranges::all_of(tangle, [&](Invocation* other) {
        return std::ranges::equal(other->value(operands[1]), self.value(operands[1]));
      });
    case spv::OpGroupNonUniformBroadcast:
    case spv::OpGroupNonUniformShuffle: {
      const auto source = std::ranges::find(tangle, self.scalar(operands[2]), &Invocation::lane);
      return source == tangle.end() ? zero_extend(kGarbage, bits) : (*source)->value(operands[1])[component];
    }
    case spv::OpGroupNonUniformBallot: {
      Word ballot = 0;
      for (Invocation* other : tangle) ballot |= other->scalar(operands[1]) << other->lane();
      return component == 0 ? ballot : 0;
    }
    case spv::OpGroupNonUniformBallotBitCount: {
      const Word counted = operands[1] == spv::GroupOperationExclusiveScan ? (Word{1} << self.lane()) - 1 : ~Word{0};
      return static_cast<Word>(std::popcount(self.scalar(operands[2]) & counted));
    }
    default: return reduce(tangle, self, component, bits);
  }
}

class Workgroup {
 public:
  Workgroup(std::span<const uint32_t> words, Buffers& buffers, uint32_t wave_size)
      : module_(words), wave_size_(wave_size), bytes_(module_.workgroup_scalars * sizeof(Word), kGarbage & 0xFF) {
    shared_.memories = {SharedMemory({}), SharedMemory(bytes_)};
    std::map<uint32_t, uint8_t> first_memories;
    for (auto& [binding, array] : buffers) {
      first_memories[binding] = static_cast<uint8_t>(shared_.memories.size());
      for (std::vector<uint8_t>& buffer : array) shared_.memories.emplace_back(buffer);
    }
    for (const uint32_t descriptor : module_.descriptors) {
      const Id& id = module_.ids[descriptor];
      module_.registers[id.first_register] = std::bit_cast<Word>(Pointer{0, first_memories.at(id.binding)});
    }
    for (uint32_t i = 0; i < module_.invocation_count; ++i) invocations_.emplace_back(module_, shared_, i, wave_size);
  }

  void run(uint32_t schedule) {
    std::minstd_rand engine(schedule + 1);
    for (uint32_t turn = 0; turn < kMostTurns; ++turn) {
      const size_t picked = engine() % invocations_.size();
      const std::span<Invocation> wave(&invocations_[picked - picked % wave_size_], wave_size_);
      if (invocations_[picked].state() == State::Running) {
        invocations_[picked].run(1U << engine() % 12);
      } else if (!has_any(wave, State::Running) && has_any(wave, State::AtWaveOperation)) {
        run_wave_operation(earliest_tangle(wave));
      } else if (!has_any(invocations_, State::Running) && !has_any(invocations_, State::AtWaveOperation)) {
        if (!has_any(invocations_, State::AtBarrier)) return;
        pass_barrier();
      }
    }
    throw std::runtime_error("the shader does not finish");
  }

 private:
  static bool has_any(std::span<const Invocation> invocations, State state) {
    return std::ranges::find(invocations, state, &Invocation::state) != invocations.end();
  }

  void run_wave_operation(const Tangle& tangle) const {
    const uint32_t result = tangle[0]->current().result;
    const Type& type = module_.type_of(result);
    for (Invocation* invocation : tangle) {
      for (size_t i = 0; i < type.size; ++i)
        invocation->value(result)[i] = wave_result(tangle, *invocation, i, type.bits);
    }
    for (Invocation* invocation : tangle) invocation->resume();
  }

  // A barrier orders only the kinds of memory that it names.
  void pass_barrier() {
    Invocation& first = invocations_[0];
    for (const Invocation& invocation : invocations_) {
      if (invocation.instance() != first.instance()) throw std::runtime_error("only some invocations reach a barrier");
    }
    const Word semantics = first.scalar(first.current().operands[2]);
    for (size_t i = Pointer::kWorkgroup; i < shared_.memories.size(); ++i) {
      const Word kind =
          i == Pointer::kWorkgroup ? spv::MemorySemanticsWorkgroupMemoryMask : spv::MemorySemanticsUniformMemoryMask;
      if (semantics & kind) shared_.memories[i].pass_barrier();
    }
    for (Invocation& invocation : invocations_) invocation.resume();
  }

  Module module_;
  uint32_t wave_size_;
  std::vector<uint8_t> bytes_;  // of workgroup variables
  SharedState shared_;
  std::vector<Invocation> invocations_;
};

}  // namespace

void run_workgroup(std::span<const uint32_t> words, Buffers& buffers, uint32_t wave_size, uint32_t schedule) {
  Workgroup(words, buffers, wave_size).run(schedule);
}

}  // namespace hlslc::testing::interpreter
