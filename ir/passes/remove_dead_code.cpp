#include <algorithm>

#include "ir/passes/copier.h"
#include "ir/passes/slice.h"
#include "ir/passes/speculation.h"

namespace hlslc::ir {
namespace {

constexpr uint32_t kAllLanes = 0xF;

// Mark and sweep from the instructions with effects, tracking each vector lane. A construct is live if anything in it
// is.
class DeadCodeRemover : Copier {
 public:
  DeadCodeRemover(Workspace& workspace, Body& input, bool keep_arithmetic)
      : Copier(workspace, input),
        structure_(workspace.structure),
        next_store_(workspace.notes),
        live_lanes_(source_size()),
        keep_arithmetic_(keep_arithmetic),
        drops_shared_stores_(workspace.owns_shared_memory && !keep_arithmetic) {
    workspace.structure.scan(source);
    next_store_.assign(source_size(), kNowhere);
    pending_.reserve(64);
  }

  bool run() {
    for (uint32_t i = 0; i < source_size(); ++i) {
      if (is_root(i)) mark(i, kAllLanes);
    }
    mark_pending();
    mark_waits();
    for (uint32_t i = 0; i < source_size(); ++i) i = copy_if_live(i);
    finish();
    return has_new_chances_;
  }

 private:
  void mark_pending() {
    while (!pending_.empty()) {
      const uint32_t index = pending_.back();
      pending_.pop_back();
      mark_operands(index);
    }
  }

  // Keeps a loop whose exit depends on shared memory that it reads, since it may be waiting for another invocation.
  void mark_waits() {
    std::vector<uint32_t> reads;
    uint32_t scanned_to = 0;
    std::erase_if(loops_, [&](uint32_t loop) { return live_lanes_[loop]; });
    for (const uint32_t loop : loops_) {
      for (scanned_to = std::max(scanned_to, loop); scanned_to < structure_.end(loop); ++scanned_to) {
        if (is_shared(memory_read_by(module, source, source.instructions[scanned_to]))) reads.push_back(scanned_to);
      }
    }
    if (reads.empty()) return;
    Slice exits(source, structure_);
    for (const uint32_t loop : loops_) exits.add(Value::instruction(loop));
    for (const uint32_t read : reads) {
      if (exits.contains(read)) mark(read, kAllLanes);
    }
    mark_pending();
  }

  // Also links each store into a list for its variable, so that the stores become live when the variable does.
  bool is_root(uint32_t index) {
    const Instruction& instruction = source.instructions[index];
    switch (instruction.op) {
      case Op::Parameter:
      case Op::Return: return true;
      case Op::DebugValue: return false;
      case Op::Precise: return instruction.immediate == kKeptMarker;
      case Op::Loop: loops_.push_back(index); return !has_exit(index);
      case Op::Store: {
        const Value root = pointer_root(source, source.operand(instruction, 0));
        if (is_own_shared_memory(root)) {
          last_shared_store_.resize(module.globals.size(), kNowhere);
          next_store_[index] = std::exchange(last_shared_store_[root.index()], index);
          return false;
        }
        if (!is_op(source, root, Op::Variable)) return true;
        if (keep_arithmetic_ && !holds_resource(module.types, source[root].type)) return true;
        next_store_[index] = std::exchange(next_store_[root.index()], index);
        return false;
      }
      default:
        return has_trait(instruction.op, trait::Effects) ||
               (keep_arithmetic_ && has_trait(instruction.op, trait::Arithmetic));
    }
  }

  // Whether this is a groupshared variable whose stores can go if it is never read. One with attributes may alias
  // another.
  bool is_own_shared_memory(Value root) const {
    if (!drops_shared_stores_ || !root.is_global()) return false;
    const Global& global = module.globals[root.index()];
    return global.space == Space::Workgroup && module[global.declaration].attributes.empty();
  }

  bool has_exit(uint32_t loop) const {
    bool found = false;
    structure_.for_each_jump(loop, [&](uint32_t jump) { found = found || source.instructions[jump].op == Op::Exit; });
    return found;
  }

  void mark(uint32_t index, uint32_t lanes) {
    if (!(lanes & ~live_lanes_[index])) return;
    live_lanes_[index] |= lanes;
    pending_.push_back(index);
  }
  void mark(Value value, uint32_t lanes = kAllLanes) {
    if (value.is_instruction()) {
      mark(value.index(), lanes);
    } else if (value.is_global() && value.index() < last_shared_store_.size()) {
      mark_stores(std::exchange(last_shared_store_[value.index()], kNowhere));
    }
  }
  void mark_stores(uint32_t last) {
    for (uint32_t store = last; store != kNowhere; store = next_store_[store]) mark(store, kAllLanes);
  }

  uint32_t lane_count(Value value) const { return module.types[module.type_of(source, value)].count; }
  bool is_vector(Type type) const { return module.types[type].kind == TypeKind::Vector; }

  void mark_operands(uint32_t index) {
    const Instruction& instruction = source.instructions[index];
    const std::span<const Value> operands = source.operands(instruction);
    const uint32_t lanes = live_lanes_[index];
    if (structure_.parent(index) != kNowhere) mark(structure_.parent(index), kAllLanes);
    switch (instruction.op) {
      case Op::Block:
      case Op::If:
      case Op::Loop:
      case Op::Switch: structure_.for_each_jump(index, [&](uint32_t jump) { mark(jump, kAllLanes); }); break;
      case Op::Exit:
      case Op::Continue: return;
      case Op::Param:
      case Op::Result:
        structure_.for_each_delivery(source, index, [&](uint32_t, Value value) { mark(value, lanes); });
        if (instruction.op == Op::Param) return mark(operands[0], lanes);
        return mark(source.operand(source.instructions[structure_.owner(index)], 0));
      case Op::Variable: return mark_stores(next_store_[index]);
      case Op::Extract:
        return mark(operands[0],
                    is_vector(module.type_of(source, operands[0])) ? 1U << instruction.immediate : kAllLanes);
      default:
        if (is_vector(instruction.type) && mark_vector_operands(instruction, lanes)) return;
    }
    for (const Value operand : operands) mark(operand);
  }

  bool mark_vector_operands(const Instruction& instruction, uint32_t lanes) {
    const std::span<const Value> operands = source.operands(instruction);
    const TypeInfo type = module.types[instruction.type];
    lanes &= (1U << type.count) - 1;
    switch (instruction.op) {
      case Op::Insert:
        mark(operands[0], lanes & ~(1U << instruction.immediate));
        if (lanes >> instruction.immediate & 1) mark(operands[1]);
        return true;
      case Op::Shuffle: lanes = picked_lanes(instruction, lanes); [[fallthrough]];
      case Op::Construct:
        for (const Value part : operands) {
          const uint32_t count = lane_count(part);
          const uint32_t used = lanes & ((1U << count) - 1);
          mark(part, count == 1 && used ? kAllLanes : used);
          lanes >>= count;
        }
        return true;
      case Op::Divide:
      case Op::Remainder:
        // Keep every lane of an integer division: a dead lane becomes undefined, and could then divide by zero.
        if (!is_float(type.scalar)) return false;
        break;
      case Op::Bitcast:
        if (lane_count(operands[0]) != type.count || !is_vector(module.type_of(source, operands[0]))) return false;
        break;
      case Op::Select:
      case Op::Scale: break;
      default:
        if (!has_trait(instruction.op, trait::PerLane)) return false;
    }
    for (const Value operand : operands) mark(operand, lane_count(operand) == 1 ? kAllLanes : lanes);
    return true;
  }

  static uint32_t picked_lanes(const Instruction& shuffle, uint32_t lanes) {
    uint32_t picked = 0;
    for (uint32_t i = 0; i < 4; ++i) picked |= (lanes >> i & 1) << (shuffle.immediate >> (8 * i) & 7);
    return picked;
  }

  // The operand of an insert or a shuffle that already has all the live lanes in place.
  Value sufficient_operand(const Instruction& instruction, uint32_t lanes) const {
    if (!is_vector(instruction.type)) return {};
    if (instruction.op == Op::Insert)
      return lanes >> instruction.immediate & 1 ? Value{} : source.operand(instruction, 0);
    uint32_t first_lane = 0;
    for (const Value vector : source.operands(instruction)) {
      bool is_in_place = module.type_of(source, vector) == instruction.type;
      for (uint32_t i = 0; i < module.types[instruction.type].count; ++i) {
        if (lanes >> i & 1) is_in_place = is_in_place && (instruction.immediate >> (8 * i) & 0xFF) == first_lane + i;
      }
      if (is_in_place) return vector;
      first_lane += lane_count(vector);
    }
    return {};
  }

  Value live_copy(Value value) {
    if (!value.is_instruction()) return value;
    return copies[value.index()] ? copies[value.index()] : module.constants.undefined(source[value].type);
  }

  bool is_wholly_live(Value value) const {
    if (!value.is_instruction()) return true;
    const uint32_t needed = is_vector(source[value].type) ? (1U << lane_count(value)) - 1 : 1;
    return (live_lanes_[value.index()] & needed) == needed;
  }

  bool could_become_selects(uint32_t end) const {
    const Value opening = copy_of_operand(source.instructions[end], 0);
    if (body[opening].op != Op::If || !has_cheap_arms(module, body, opening)) return false;
    for (uint32_t i = end + 1; source.instructions[i].op == Op::Result; ++i) {
      if (live_lanes_[i] && !may_select(module, body[opening], source.instructions[i].type)) return false;
    }
    return true;
  }

  // Returns the index of the last input instruction that it consumed.
  uint32_t copy_if_live(uint32_t index) {
    const Instruction& instruction = source.instructions[index];
    const Op op = instruction.op;
    if (op == Op::Exit || op == Op::Continue || op == Op::Fallthrough) {
      copy_jump(index);
    } else if (!live_lanes_[index]) {
      if (has_trait(op, trait::Opens)) return structure_.end(index);
      if (op == Op::End && could_become_selects(index)) has_new_chances_ = true;
      const bool describes_live_value = op == Op::DebugValue && is_wholly_live(source.operand(instruction, 0));
      if (describes_live_value || has_trait(op, trait::Divides | trait::Closes | trait::Terminator)) copy(index);
    } else if (const Value same = op == Op::Insert || op == Op::Shuffle
                                      ? sufficient_operand(instruction, live_lanes_[index])
                                      : Value{}) {
      copies[index] = live_copy(same);
      has_new_chances_ = true;
    } else {
      copies[index] = append_copy(source, instruction, [this](Value operand) { return live_copy(operand); });
    }
    return index;
  }

  void copy_jump(uint32_t index) {
    Instruction jump = source.instructions[index];
    const std::span<const Value> operands = source.operands(jump);
    const uint32_t first = jump.op == Op::Fallthrough ? 0 : 1;
    const uint32_t receiver = structure_.first_receiver(source, index);
    jump.first_operand = static_cast<uint32_t>(body.operand_pool.size());
    for (uint32_t i = 0; i < operands.size(); ++i) {
      if (i < first || live_lanes_[receiver + i - first]) body.operand_pool.push_back(live_copy(operands[i]));
    }
    jump.operand_count = static_cast<uint32_t>(body.operand_pool.size()) - jump.first_operand;
    body.instructions.push_back(jump);
  }

  const Structure& structure_;
  std::vector<uint32_t>& next_store_;        // by variable or store
  std::vector<uint8_t> live_lanes_;          // a lane mask; all bits for a live instruction that is not a vector
  std::vector<uint32_t> last_shared_store_;  // by global
  std::vector<uint32_t> loops_;
  std::vector<uint32_t> pending_;
  const bool keep_arithmetic_;
  const bool drops_shared_stores_;
  bool has_new_chances_ = false;
};

}  // namespace

bool remove_dead_code(Workspace& workspace, Body& body, bool keep_arithmetic) {
  return DeadCodeRemover(workspace, body, keep_arithmetic).run();
}

}  // namespace hlslc::ir
