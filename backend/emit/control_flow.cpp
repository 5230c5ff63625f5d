// Turns nested constructs into SPIR-V blocks and phis, omitting those that are not needed.

#include "backend/emit/debug_info.h"
#include "backend/emit/function_emitter.h"
#include "ir/spirv.h"

namespace hlslc::backend {

using ir::ControlHint;
using ir::Op;

namespace {

// The length of an OpPhi with two predecessors: opcode, type, result, and two pairs of value and block.
constexpr uint32_t kLoopPhiWords = 7;

uint32_t selection_control(uint32_t immediate) {
  const ControlHint hint = ir::control_hint(immediate);
  if (hint == ControlHint::Flatten) return spv::SelectionControlFlattenMask;
  return hint == ControlHint::Branch ? spv::SelectionControlDontFlattenMask : spv::SelectionControlMaskNone;
}

uint32_t loop_control(uint32_t immediate) {
  const ControlHint hint = ir::control_hint(immediate);
  if (hint == ControlHint::Unroll || hint == ControlHint::DriverUnroll) return spv::LoopControlUnrollMask;
  return hint == ControlHint::DontUnroll ? spv::LoopControlDontUnrollMask : spv::LoopControlMaskNone;
}

}  // namespace

void FunctionEmitter::begin_block(SpirvId label, bool is_plain) {
  code_.instruction(spv::OpLabel, {label});
  block_ = label;
  block_is_plain_ = is_plain;
  if (debug_info_) debug_info_->begin_block();
}

// Writes the pending OpLoopMerge. It is delayed until the loop's first branch, so that the header block can hold the
// loop's test.
void FunctionEmitter::declare_loop() {
  if (!std::exchange(in_loop_header_, false)) return;
  Construct& loop = constructs_[pending_loop_];
  loop.continue_target_word = static_cast<uint32_t>(code_.size() + 2);
  code_.instruction(spv::OpLoopMerge,
                    {loop.merge, loop.next_label, loop_control(body_->instructions[loop.opener].immediate)});
}

// Ends the loop header early. Needed before another construct's merge instruction or a return, which a header cannot
// hold.
void FunctionEmitter::leave_loop_header() {
  if (!in_loop_header_) return;
  const SpirvId body = writer_.new_id();
  terminate(spv::OpBranch, {body});
  begin_block(body, true);
}

void FunctionEmitter::terminate(uint32_t opcode, std::initializer_list<uint32_t> operands) {
  if (opcode == spv::OpBranch || opcode == spv::OpBranchConditional) {
    declare_loop();
  } else {
    leave_loop_header();
  }
  code_.instruction(opcode, operands);
  block_ = 0;
}

uint32_t FunctionEmitter::end_of(uint32_t part) const {
  while (body_->instructions[part].op != Op::End) part = slots_[part].link;
  return part;
}

// The first instruction to be emitted of the region after `part`.
uint32_t FunctionEmitter::first_live(uint32_t part) const {
  uint32_t index = part + 1;
  while (!slots_[index].is_live) ++index;
  return index;
}

// If the region after `part` is nothing but an exit or continue, that instruction's index. Otherwise 0.
uint32_t FunctionEmitter::lone_jump(uint32_t part) const {
  const uint32_t index = first_live(part);
  const Op op = body_->instructions[index].op;
  return op == Op::Exit || op == Op::Continue ? index : 0;
}

FunctionEmitter::Construct& FunctionEmitter::push_construct(uint32_t index) {
  slots_[index].depth = static_cast<uint32_t>(constructs_.size());
  return constructs_.emplace_back(Construct{index});
}

void FunctionEmitter::add_edge(uint32_t& list, SpirvId block, uint32_t terminator) {
  edges_.push_back({block, terminator, list});
  list = static_cast<uint32_t>(edges_.size() - 1);
}

bool FunctionEmitter::can_be_latch(const Construct& loop) const {
  if (loop.continues || !block_is_plain_) return false;
  for (const Construct* inner = &constructs_.back(); inner != &loop; --inner) {
    if (!inner->is_inlined) return false;
  }
  return true;
}

// Records an edge from the current block and returns its target label. `ends_region` says that the jump is the last
// thing emitted for its region.
SpirvId FunctionEmitter::add_jump(uint32_t index, bool ends_region) {
  const Instruction& jump = body_->instructions[index];
  if (jump.op == Op::Fallthrough) {
    add_edge(constructs_.back().continues, block_, index);
    return constructs_.back().next_label;
  }
  Construct& target = constructs_[slots_[operand(jump, 0).index()].depth];
  if (jump.op == Op::Exit) {
    add_edge(target.exits, block_, index);
    return target.merge;
  }
  target.has_latch = ends_region && can_be_latch(target);
  add_edge(target.continues, block_, index);
  return target.has_latch ? target.header : target.next_label;
}

void FunctionEmitter::emit_jump(uint32_t index) {
  const Instruction& jump = body_->instructions[index];
  if (jump.op == Op::Return) {
    if (index >= critical_begin_ && index < critical_end_) code_.instruction(spv::OpEndInvocationInterlockEXT);
    if (jump.operand_count && operand(jump, 0)) return terminate(spv::OpReturnValue, {operand_id(jump, 0)});
    return terminate(spv::OpReturn);
  }
  // An inlined `if` has no merge block, so its exit needs no branch.
  if (const SpirvId target = add_jump(index, true)) terminate(spv::OpBranch, {target});
}

uint32_t FunctionEmitter::open_if(uint32_t index) {
  const Instruction& opener = body_->instructions[index];
  const uint32_t divider = slots_[index].link;
  const uint32_t then_jump = lone_jump(index);
  const uint32_t else_jump = lone_jump(divider);
  const auto target_of = [&](uint32_t jump) { return operand(body_->instructions[jump], 0); };
  const bool then_leaves = then_jump && target_of(then_jump).index() != index;
  const bool else_leaves = else_jump && target_of(else_jump).index() != index;
  const SpirvId condition = operand_id(opener, 0);

  if (then_leaves && else_leaves && target_of(then_jump) == target_of(else_jump) &&
      body_->instructions[then_jump].op != body_->instructions[else_jump].op) {
    terminate(spv::OpBranchConditional, {condition, add_jump(then_jump, true), add_jump(else_jump, true)});
    return end_of(index) + 1;
  }
  if (then_leaves || else_leaves) {
    const SpirvId outside = add_jump(then_leaves ? then_jump : else_jump, false);
    const SpirvId inside = writer_.new_id();
    terminate(spv::OpBranchConditional, {condition, then_leaves ? outside : inside, then_leaves ? inside : outside});
    push_construct(index).is_inlined = true;
    begin_block(inside, true);
    return (then_leaves ? divider : index) + 1;
  }

  leave_loop_header();
  Construct& construct = push_construct(index);
  construct.merge = writer_.new_id();
  const bool skips_then = then_jump && !else_jump;
  const SpirvId then_label = skips_then ? add_jump(then_jump, false) : writer_.new_id();
  construct.next_label = else_jump ? add_jump(else_jump, false) : writer_.new_id();
  // Mesa makes a discard conditional, with no branch, only if it is in the first arm.
  const Op otherwise = body_->instructions[first_live(divider)].op;
  const bool swaps = skips_then && (otherwise == Op::Kill || otherwise == Op::Demote);
  const SpirvId test = swaps ? result(spv::OpLogicalNot, ir::kBool, {condition}) : condition;
  code_.instruction(spv::OpSelectionMerge, {construct.merge, selection_control(opener.immediate)});
  terminate(spv::OpBranchConditional,
            {test, swaps ? construct.next_label : then_label, swaps ? then_label : construct.next_label});
  if (skips_then) return divider;
  begin_block(then_label, false);
  return index + 1;
}

uint32_t FunctionEmitter::open_loop(uint32_t index) {
  const SpirvId preheader = block_;
  const SpirvId header = writer_.new_id();
  terminate(spv::OpBranch, {header});
  Construct& loop = push_construct(index);
  loop.header = header;
  loop.merge = writer_.new_id();
  loop.next_label = writer_.new_id();
  begin_block(header, true);
  in_loop_header_ = true;
  pending_loop_ = slots_[index].depth;
  loop.first_phi_word = static_cast<uint32_t>(code_.size());
  for (++index; body_->instructions[index].op == Op::Param; ++index) {
    if (!slots_[index].is_live) continue;
    const Instruction& param = body_->instructions[index];
    const SpirvId initial = operand_id(param, 0);
    slots_[index].id = result(spv::OpPhi, param.type, {initial, preheader, initial, loop.next_label});
    decorate_result(param, slots_[index].id);
  }
  return index;
}

// Writes the continue block, unless the body's last block serves as the latch, and completes the header's phis.
void FunctionEmitter::finish_loop(Construct& loop) {
  const SpirvId latch = loop.has_latch ? edges_[loop.continues].block : loop.next_label;
  code_[loop.continue_target_word] = latch;
  if (!loop.has_latch) begin_block(latch, false);
  uint32_t phi = loop.first_phi_word;
  for (uint32_t index = loop.opener + 1; body_->instructions[index].op == Op::Param; ++index) {
    if (!slots_[index].is_live) continue;
    if (loop.continues) {
      const SpirvId next = merge_values(body_->instructions[index].type, loop.continues, index - loop.opener);
      code_[phi + 5] = next;
    }
    code_[phi + 6] = latch;
    phi += kLoopPhiWords;
  }
  if (!loop.has_latch) terminate(spv::OpBranch, {loop.header});
}

// The case that needs no block because it only breaks, or 0. There can be one. The default is preferred, since a driver
// that turns the switch into ifs would have to test all the labels for it.
uint32_t FunctionEmitter::case_to_skip(uint32_t index) const {
  uint32_t skipped = 0;
  for (uint32_t part = slots_[index].link; body_->instructions[part].op == Op::Case; part = slots_[part].link) {
    const uint32_t jump = lone_jump(part);
    const bool only_breaks = jump && operand(body_->instructions[jump], 0).index() == index &&
                             body_->instructions[part - 1].op != Op::Fallthrough;
    if (only_breaks && (!skipped || body_->instructions[part].immediate)) skipped = part;
  }
  return skipped;
}

uint32_t FunctionEmitter::open_switch(uint32_t index) {
  const Instruction& opener = body_->instructions[index];
  leave_loop_header();
  Construct& construct = push_construct(index);
  construct.header = block_;
  construct.merge = writer_.new_id();
  SmallVector<uint32_t, 16> operands{operand_id(opener, 0), construct.merge};
  construct.next_label = writer_.peek_id();
  construct.skipped_case = case_to_skip(index);
  for (uint32_t part = slots_[index].link; body_->instructions[part].op == Op::Case; part = slots_[part].link) {
    const Instruction& label = body_->instructions[part];
    SpirvId target = writer_.new_id();
    if (part == construct.skipped_case) target = add_jump(lone_jump(part), false);
    if (label.immediate) operands[1] = target;
    for (const Value constant : body_->operands(label)) {
      operands.append(types_.literal(constant));
      operands.push_back(target);
    }
  }
  code_.instruction(spv::OpSelectionMerge, {construct.merge, selection_control(opener.immediate)});
  code_.open(spv::OpSwitch).add(operands).close();
  block_ = 0;
  return slots_[index].link;
}

uint32_t FunctionEmitter::divide(uint32_t index) {
  Construct& construct = constructs_.back();
  if (body_->instructions[index].op == Op::Else) {
    if (construct.is_inlined || construct.next_label == construct.merge) return slots_[index].link;
    begin_block(construct.next_label, false);
    return index + 1;
  }
  const SpirvId label = construct.next_label++;
  if (index == construct.skipped_case) return slots_[index].link;
  begin_block(label, false);
  const uint32_t fallthrough = std::exchange(construct.continues, 0);
  const uint32_t first_param = ++index;
  for (; body_->instructions[index].op == Op::Param; ++index) {
    if (!slots_[index].is_live) continue;
    const Instruction& param = body_->instructions[index];
    slots_[index].id =
        merge_values(param.type, fallthrough, index - first_param, operand_id(param, 0), construct.header);
  }
  return index;
}

uint32_t FunctionEmitter::close(uint32_t index) {
  Construct& construct = constructs_.back();
  if (body_->instructions[construct.opener].op == Op::Loop) finish_loop(construct);
  if (!construct.is_inlined) {
    begin_block(construct.merge, false);
    if (!construct.exits) terminate(spv::OpUnreachable);
  }
  const uint32_t end = index;
  for (++index; index < slots_.size() && body_->instructions[index].op == Op::Result; ++index) {
    if (!construct.exits || !slots_[index].is_live) continue;
    slots_[index].id = merge_values(body_->instructions[index].type, construct.exits, index - end);
  }
  constructs_.pop_back();
  return index;
}

// Merges one operand of the terminators in a list of edges. Emits a phi only if the values differ.
SpirvId FunctionEmitter::merge_values(ir::Type type, uint32_t edges, uint32_t operand_index, SpirvId from_header,
                                      SpirvId header) {
  SmallVector<uint32_t> operands;
  if (header) operands = {from_header, header};
  bool differ = false;
  for (; edges; edges = edges_[edges].next) {
    operands.push_back(operand_id(body_->instructions[edges_[edges].terminator], operand_index));
    differ = differ || operands.back() != operands[0];
    operands.push_back(edges_[edges].block);
  }
  return differ ? result(spv::OpPhi, types_.value(type), operands) : operands[0];
}

}  // namespace hlslc::backend
