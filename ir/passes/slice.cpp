#include "ir/passes/slice.h"

#include <utility>

namespace hlslc::ir {
namespace {

// The memory key for calls, which may read and write everything except local variables not passed to them.
constexpr uint32_t kCalls = 1;

}  // namespace

Slice::Slice(const Body& body, const Structure& structure)
    : body_(body), structure_(structure), contained_(body.instructions.size()) {
  for (uint32_t i = 0; i < body.instructions.size(); ++i) {
    const Instruction& instruction = body.instructions[i];
    if (!has_trait(instruction.op, trait::Effects) || instruction.op == Op::DebugValue) continue;
    if (instruction.op == Op::Call) writers_[kCalls].push_back(i);
    for (const Value operand : body.operands(instruction)) {
      const bool is_written = operand.is_global() || is_op(body, operand, Op::Variable) ||
                              is_op(body, operand, Op::Access) ||
                              (instruction.op == Op::Store && operand == body.operand(instruction, 0));
      if (!is_written) continue;
      std::vector<uint32_t>& writers = writers_[memory_key(operand)];
      if (writers.empty() && !is_op(body, pointer_root(body, operand), Op::Variable))
        global_keys_.push_back(memory_key(operand));
      writers.push_back(i);
    }
  }
}

// A variable or a global is its own key. All other memory may alias, and shares the key zero.
uint32_t Slice::memory_key(Value pointer) const {
  const Value root = memory_root(body_, pointer);
  return root.is_global() || is_op(body_, root, Op::Variable) ? root.bits() : 0;
}

void Slice::add(Value value) {
  mark(value);
  while (!pending_.empty()) {
    const uint32_t index = pending_.back();
    pending_.pop_back();
    mark_dependencies(index);
  }
}

void Slice::mark(Value value) {
  if (!value.is_instruction() || contained_[value.index()]) return;
  contained_[value.index()] = true;
  pending_.push_back(value.index());
}

// Marks the constructs around an instruction, out to `outermost`.
void Slice::mark_conditions(uint32_t index, uint32_t outermost) {
  for (uint32_t at = structure_.parent(index); at != kNowhere; at = structure_.parent(at)) {
    mark(Value::instruction(at));
    if (at == outermost) return;
  }
}

void Slice::mark_dependencies(uint32_t index) {
  const Instruction& instruction = body_.instructions[index];
  for (const Value operand : body_.operands(instruction)) mark(operand);
  if (has_trait(instruction.op, trait::Opens)) {
    structure_.for_each_jump(index, [&](uint32_t jump) { mark_conditions(jump, index); });
  } else if (instruction.op == Op::Param || instruction.op == Op::Result) {
    structure_.for_each_delivery(body_, index, [&](uint32_t, Value value) { mark(value); });
    const bool is_result = instruction.op == Op::Result;
    mark(Value::instruction(structure_.parent(is_result ? structure_.owner(index) : index)));
  } else if (instruction.op == Op::Load) {
    mark_writers(memory_key(body_.operand(instruction, 0)));
    if (!is_op(body_, pointer_root(body_, body_.operand(instruction, 0)), Op::Variable)) mark_writers(kCalls);
  } else if (instruction.op == Op::Call) {
    for (const uint32_t key : std::exchange(global_keys_, {})) mark_writers(key);
    mark_writers(kCalls);
    for (const Value operand : body_.operands(instruction)) {
      if (is_op(body_, operand, Op::Variable)) mark_writers(operand.bits());
    }
  }
}

void Slice::mark_writers(uint32_t key) {
  const auto found = writers_.find(key);
  if (found == writers_.end()) return;
  for (const uint32_t writer : found->second) {
    mark(Value::instruction(writer));
    mark_conditions(writer, kNowhere);
  }
  writers_.erase(found);
}

}  // namespace hlslc::ir
