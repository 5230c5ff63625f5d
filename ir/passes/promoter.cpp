#include "ir/passes/promoter.h"

#include <algorithm>

#include "ir/passes/bounds.h"
#include "support/messages/optimise.h"
#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

// An access index means the same signed or unsigned, so a cast between the two is dropped.
Value without_sign_cast(const Simplifier& out, Value index) {
  const Simplifier::Definition cast = out.definition(index);
  return cast.op == Op::Bitcast && (out.type_of(cast.a) == kInt || out.type_of(cast.a) == kUint) ? cast.a : index;
}

}  // namespace

// Loading or storing a split variable costs one step per member, so the total is limited.
uint32_t Promoter::count_members(const VariableTree::Node& node) {
  const uint32_t count = module_.types[node.type].count;
  copied_members_ += count;
  if (copied_members_ > limit::kCopiedMembers) {
    module_.compilation.diagnostics.fatal(out_.location, msg::copying_too_large(limit::kCopiedMembers));
  }
  return count;
}

// A leaf that stays in memory gets a variable of its own.
Value Promoter::declare(uint32_t index) {
  const VariableTree::Node& node = variables_[index];
  if (node.first_child) {
    for (uint32_t i = 0, count = count_members(node); i < count; ++i) declare(node.first_child + i);
  } else if (node.in_memory) {
    const Value storage = out_.append(Op::Variable, module_.types.pointer(node.type));
    slots_.declare(node.first_slot, node.type, node.variable, {}, storage);
  } else {
    slots_.declare(node.first_slot, node.type, node.variable, module_.constants.undefined(node.type));
  }
  return slots_[node.first_slot].storage;
}

// The copy of an access. A promoted member needs no pointer. For a lane of a promoted vector, the copy is the lane's
// index, which `load` and `store` then receive as their `pointer`.
Value Promoter::access(const Instruction& instruction, Value pointer, Value member) {
  if (const VariableTree::Place place = variables_.place(source_.result(instruction)); place.node) {
    const VariableTree::Node& node = variables_[place.node];
    if (!place.is_partial && !node.is_inside) return slots_[node.first_slot].storage;
    if (!node.in_memory) return member;
    if (member.is_constant() && !source_.operand(instruction, 1).is_constant()) could_split_more_ = true;
  }
  // Constant indices are made i32, so that value numbering merges equal accesses.
  const bool is_small = member.is_constant() && module_.constants[member].bits <= INT32_MAX;
  const Value plain_member = is_small && out_.type_of(member) != kInt
                                 ? module_.constants.int32(static_cast<int32_t>(module_.constants[member].bits))
                                 : member;
  const Value operands[] = {pointer, without_sign_cast(out_, plain_member)};
  return out_.reuse_or_append(Op::Access, instruction.type, operands, 0);
}

Value Promoter::load(const Instruction& instruction, Value pointer) {
  const VariableTree::Place place = variables_.place(source_.operand(instruction, 0));
  if (!place.node) return out_.load(pointer);
  const VariableTree::Node& node = variables_[place.node];
  Value value;
  if (!place.is_partial && !node.is_inside) {
    value = load_node(place.node);
  } else if (node.in_memory) {
    value = load_known_memory(pointer, node.first_slot);
  } else {
    value = out_.make(Op::ExtractDynamic, instruction.type, {slots_[node.first_slot].value, pointer});
  }
  if (!value.is_constant() || module_.types[instruction.type].kind != TypeKind::Resource) return value;
  // An unassigned handle is a constant, which cannot carry decorations. Wrap it in a marker that can, so that the
  // message about using it names the variable.
  out_.decorations = source_.instructions[node.variable].decorations;
  return out_.append(Op::Precise, instruction.type, {value});
}

Value Promoter::load_node(uint32_t index) {
  const VariableTree::Node& node = variables_[index];
  if (!node.first_child) {
    const SlotValues::Slot& slot = slots_[node.first_slot];
    return slot.value ? slot.value : out_.load(slot.storage);
  }
  SmallVector<Value, 16> members;
  for (uint32_t i = 0, count = count_members(node); i < count; ++i) members.push_back(load_node(node.first_child + i));
  return out_.make(Op::Construct, node.type, members);
}

// Loads from a leaf that stays in memory. If its contents are known, this reads their source instead, so that the
// variable and its stores may become dead.
Value Promoter::load_known_memory(Value pointer, uint32_t slot) {
  Value contents = slots_[slot].value;
  if (!contents) return out_.load(pointer);
  SmallVector<Value> path;  // innermost first
  for (Value link = pointer; link != slots_[slot].storage; link = out_.definition(link).a) {
    path.push_back(out_.definition(link).b);
  }
  for (; !path.empty(); path.pop_back()) {
    const TypeInfo info = out_.info_of(contents);
    if (info.kind == TypeKind::Vector) return out_.make(Op::ExtractDynamic, info.element, {contents, path.back()});
    if (!path.back().is_constant() || module_.constants[path.back()].bits >= info.count) break;
    contents = out_.extract(contents, static_cast<uint32_t>(module_.constants[path.back()].bits));
  }
  if (path.empty()) return contents;
  Value original = read_only_copy(contents, slot);
  if (!original) {
    const Value gathered = load_gathered(contents, path);
    return gathered ? gathered : out_.load(pointer);
  }
  for (; !path.empty(); path.pop_back()) original = out_.access(original, path.back());
  return out_.load(original);
}

// Handles a dynamic index into an array built element by element from read-only arrays, as a patch is from stage
// inputs. It indexes those arrays directly.
Value Promoter::load_gathered(Value contents, std::span<const Value> path) {
  constexpr uint32_t kMostElements = 32;
  if (!is_op(out_.body, contents, Op::Construct) || out_.body[contents].operand_count > kMostElements) return {};
  SmallVector<Value, kMostElements> elements(out_.body.operands(out_.body[contents]));
  size_t step = path.size() - 1;
  for (; step > 0 && path[step - 1].is_constant(); --step) {
    const uint64_t member = module_.constants[path[step - 1]].bits;
    if (member >= out_.info_of(elements[0]).count) return {};
    for (Value& element : elements) element = out_.extract(element, static_cast<uint32_t>(member));
  }
  return step == 0 && path.back().is_instruction() ? pick(elements, path.back(), 0) : Value{};
}

// Computes `elements[index]`, if the elements are the same expression except that element i accesses index i. Otherwise
// none.
Value Promoter::pick(std::span<const Value> elements, Value index, uint32_t depth) {
  constexpr uint32_t kDeepest = 6;
  if (std::all_of(elements.begin(), elements.end(), [&](Value element) { return element == elements[0]; }))
    return elements[0];
  if (!elements[0].is_instruction() || depth == kDeepest) return {};
  const Instruction model = out_.body[elements[0]];
  const bool is_load = model.op == Op::Load && out_.is_read_only(out_.body.operand(model, 0));
  if (!is_load && model.op != Op::Access && model.op != Op::Extract && model.op != Op::Construct) return {};
  SmallVector<Value> operands;
  for (uint32_t position = 0; position < model.operand_count; ++position) {
    SmallVector<Value, 32> column;
    bool counts_up = model.op == Op::Access && position == 1 && elements.size() > 1;
    for (const Value element : elements) {
      if (!is_op(out_.body, element, model.op)) return {};
      const Instruction& other = out_.body[element];
      if (other.type != model.type || other.immediate != model.immediate || other.operand_count != model.operand_count)
        return {};
      const Value value = out_.body.operand(other, position);
      counts_up = counts_up && value.is_constant() && module_.constants[value].bits == column.size();
      column.push_back(value);
    }
    // A struct's index must stay constant, and a descriptor array must not gain a dynamic index.
    counts_up = counts_up && module_.types[out_.info_of(operands[0]).element].kind != TypeKind::Struct &&
                !holds_resource(module_.types, model.type);
    operands.push_back(counts_up ? index : pick(column, index, depth + 1));
    if (!operands.back()) return {};
  }
  return is_load ? out_.load(operands[0]) : out_.make(model.op, model.type, operands, model.immediate);
}

// A pointer to read-only memory that holds `contents`, or none.
Value Promoter::read_only_copy(Value contents, uint32_t slot) {
  if (contents.is_constant()) {
    const Type type = out_.type_of(contents);
    if (module_.types.contains_resource(type)) return {};
    for (auto i = static_cast<uint32_t>(module_.globals.size()); i-- > 0;) {
      const Global& global = module_.globals[i];
      if (global.space == Space::Constant && global.initialiser == contents) return Value::global(i);
    }
    const DecorationList list = source_.instructions[slots_[slot].origin].decorations;
    const DeclarationId declaration{module_.find_decoration(list, DecorationKind::Declaration).value_or(0)};
    return module_.add_global(Space::Constant, type, declaration, contents);
  }
  const Simplifier::Definition origin = out_.definition(contents);
  if (origin.op == Op::Load) return out_.is_read_only(origin.a) ? origin.a : Value{};
  const Value whole = origin.op == Op::Extract ? read_only_copy(origin.a, slot) : Value{};
  return whole ? out_.access(whole, module_.constants.int32(static_cast<int32_t>(origin.immediate))) : Value{};
}

void Promoter::store(const Instruction& instruction, Value pointer, Value value) {
  const VariableTree::Place place = variables_.place(source_.operand(instruction, 0));
  if (!place.node) return store_to_memory(pointer, value);
  const VariableTree::Node& node = variables_[place.node];
  if (place.is_partial || node.is_inside) {
    if (node.in_memory) {
      slots_.write(node.first_slot, {});
      return store_to_memory(pointer, value);
    }
    value = out_.make(Op::InsertDynamic, node.type, {slots_[node.first_slot].value, value, pointer});
  }
  store_node(place.node, value);
  if (node.root == place.node && !node.in_memory) describe_store(place.node, value);
}

void Promoter::store_node(uint32_t index, Value value) {
  const VariableTree::Node& node = variables_[index];
  if (node.first_child) {
    for (uint32_t i = 0, count = count_members(node); i < count; ++i)
      store_node(node.first_child + i, out_.extract(value, i));
    return;
  }
  if (node.in_memory) {
    store_to_memory(slots_[node.first_slot].storage, value);
    if (variables_[node.root].untracked || out_.is_undefined(value)) value = {};
  }
  slots_.write(node.first_slot, value);
}

void Promoter::store_to_memory(Value pointer, Value value) {
  if (out_.is_undefined(value)) return;
  out_.append(Op::Store, kVoid, {pointer, value});
  out_.note_write();
}

// Records the variable on the stored value, for messages and debug information.
void Promoter::describe_store(uint32_t node, Value value) {
  const DecorationList of_variable = source_.instructions[variables_[node].variable].decorations;
  if (value.is_instruction() && !out_.body[value].decorations) out_.body[value].decorations = of_variable;
  if (!describes_variables_ || module_.types.contains_resource(variables_[node].type)) return;
  if (!module_.find_decoration(of_variable, DecorationKind::Declaration)) return;
  out_.decorations = of_variable;
  out_.append(Op::DebugValue, kVoid, {value});
}

}  // namespace hlslc::ir
