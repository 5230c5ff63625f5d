#include "backend/advice/variation.h"

#include <algorithm>

#include "backend/interface/access_path.h"
#include "ir/fold.h"

namespace hlslc::backend {

using ir::Op;
using ir::TypeKind;
using ir::Value;

namespace {

constexpr uint32_t kDeepestValue = 64;
constexpr uint32_t kDeepestEvaluation = 8;
constexpr size_t kStepsPerInstruction = 64;
constexpr size_t kLeastSteps = 10'000;

bool is_comparison(Op op) {
  return op == Op::Less || op == Op::LessEqual || op == Op::Greater || op == Op::GreaterEqual || op == Op::Equal ||
         op == Op::NotEqual;
}

}  // namespace

Variation::Variation(ir::Module& module, const Interface& interface, uint32_t entry_point,
                     const ir::Structure& structure)
    : module_(module),
      interface_(interface),
      body_(module.functions[module.entry_points[entry_point].function].body),
      structure_(structure),
      is_pixel_(module.entry_points[entry_point].stage == Stage::Pixel),
      group_(std::to_array(interface.entry_points[entry_point].workgroup_size)),
      known_(body_.instructions.size()),
      budget_(kStepsPerInstruction * body_.instructions.size() + kLeastSteps) {}

// Follows a part back through the ops that only move it.
Variation::Part Variation::trace(Part part) {
  while (part.value.is_instruction() && step_back(part)) {
    if (!spend()) return {};
  }
  return part;
}

bool Variation::step_back(Part& part) {
  const ir::Instruction& instruction = body_[part.value];
  const auto go_to = [&](uint32_t operand) {
    part.value = body_.operand(instruction, operand);
    return true;
  };
  switch (instruction.op) {
    case Op::Precise:
    case Op::NonUniform: return go_to(0);
    case Op::Extract: part.path.push_back(instruction.immediate); return go_to(0);
    case Op::Load: return step_to_store(part);
    case Op::Construct: return !part.path.empty() && step_into_construct(part, instruction);
    case Op::Insert:
      if (part.path.empty()) return false;
      if (part.path.back() != instruction.immediate) return go_to(0);
      part.path.pop_back();
      return go_to(1);
    case Op::Shuffle: {
      if (part.path.empty()) return false;
      const uint32_t lane = instruction.immediate >> (8 * part.path.back()) & 0xFF;
      const uint32_t first_count = module_.types[module_.type_of(body_, body_.operand(instruction, 0))].count;
      part.path.back() = lane < first_count ? lane : lane - first_count;
      return go_to(lane < first_count ? 0 : 1);
    }
    default: return false;
  }
}

bool Variation::step_into_construct(Part& part, const ir::Instruction& construct) const {
  const bool is_vector = module_.types[construct.type].kind == TypeKind::Vector;
  uint32_t index = part.path.back();
  for (const Value member : body_.operands(construct)) {
    const uint32_t width = is_vector ? module_.types[module_.type_of(body_, member)].count : 1;
    if (index < width) {
      part.value = member;
      part.path.pop_back();
      if (width > 1) part.path.push_back(index);
      return true;
    }
    index -= width;
  }
  return false;
}

// At -O0 variables stay in memory. A load is followed to the last store before it, if every path runs that store.
bool Variation::step_to_store(Part& part) {
  const Value pointer = body_.operand(body_[part.value], 0);
  const Value variable = pointer_root(body_, pointer);
  if (!is_op(body_, variable, Op::Variable)) return false;
  SmallVector<uint32_t, 4> wanted = part.path;
  for (Value link = pointer; link != variable; link = body_.operand(body_[link], 0)) {
    const Value index = body_.operand(body_[link], 1);
    const ir::Type whole = module_.types[module_.type_of(body_, body_.operand(body_[link], 0))].element;
    if (!index.is_constant() || module_.constants[index].bits >= module_.types[whole].count) return false;
    wanted.push_back(static_cast<uint32_t>(module_.constants[index].bits));
  }
  for (uint32_t at = part.value.index(); at-- > variable.index() && spend();) {
    const ir::Instruction& store = body_.instructions[at];
    if (store.op == Op::Call || store.op == Op::Spirv) return false;
    if (store.op != Op::Store || pointer_root(body_, body_.operand(store, 0)) != variable) continue;
    SmallVector<uint32_t, 4> rest = wanted;
    bool is_elsewhere = false;
    for (const Value index : access_path(body_, body_.operand(store, 0)).indices) {
      if (rest.empty() || !index.is_constant()) return false;
      is_elsewhere = module_.constants[index].bits != rest.back();
      if (is_elsewhere) break;
      rest.pop_back();
    }
    if (is_elsewhere) continue;
    if (!is_in_same_region(at, part.value.index())) return false;
    part = {body_.operand(store, 1), rest};
    return true;
  }
  return false;
}

bool Variation::is_in_same_region(uint32_t earlier, uint32_t later) const {
  const uint32_t construct = structure_.parent(earlier);
  if (construct == ir::kNowhere) return true;
  uint32_t end = structure_.region_end(construct);
  while (end < earlier) end = structure_.region_end(end);
  return later < end;
}

// The part of an operand that a part of the result depends on.
Variation::Part Variation::operand_part(const Part& part, Value operand) const {
  const Op op = body_[part.value].op;
  const ir::TypeInfo result = module_.types[body_[part.value].type];
  const ir::TypeInfo type = module_.types[module_.type_of(body_, operand)];
  const bool keeps_shape =
      has_trait(op, ir::trait::PerLane | ir::trait::Binds) || op == Op::Bitcast || op == Op::Select;
  if (keeps_shape && type.kind == result.kind && type.count == result.count) return {operand, part.path};
  return {operand};
}

bool Variation::branches(uint32_t construct) {
  const ir::Instruction& opening = body_.instructions[construct];
  return (opening.op == Op::If || opening.op == Op::Switch) && varies(body_.operand(opening, 0));
}

bool Variation::is_computed_after(Value value, uint32_t lanes, uint32_t instruction) {
  const bool is_vector = module_.types[module_.type_of(body_, value)].kind == TypeKind::Vector;
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    const Part origin = trace(is_vector ? Part{value, {lane}} : Part{value});
    if (origin.value.is_instruction() && origin.value.index() > instruction && !input_behind(origin) &&
        varies(origin, 0))
      return true;
  }
  return false;
}

bool Variation::varies(Part part, uint32_t depth) {
  if (depth > kDeepestValue || !spend()) return false;
  if (part.path.empty() && part.value.is_instruction()) {
    const ir::TypeInfo type = module_.types[body_[part.value].type];
    for (uint32_t lane = 0; type.kind == TypeKind::Vector && lane < type.count; ++lane) {
      if (varies({part.value, {lane}}, depth + 1)) return true;
    }
    if (type.kind == TypeKind::Vector) return false;
  }
  part = trace(std::move(part));
  if (!part.value.is_instruction()) return false;
  if (module_.types[body_[part.value].type].kind > TypeKind::Vector) return find_variation(part, depth + 1);
  const uint32_t shift = part.path.empty() ? 0 : 2 * (part.path.back() & 3);
  uint8_t& known = known_[part.value.index()];
  if (!(known >> shift & 1)) {
    known |= 1 << shift;
    if (find_variation(part, depth + 1)) known |= 2 << shift;
  }
  return known >> shift & 2;
}

bool Variation::find_variation(const Part& part, uint32_t depth) {
  const ir::Instruction& instruction = body_[part.value];
  const Op op = instruction.op;
  if (op == Op::Load) return load_varies(part, depth);
  if (op == Op::Result) return result_varies(part, depth);
  if (op == Op::BuiltIn) return instruction.immediate == spv::BuiltInSubgroupLocalInvocationId;
  // A loop's param is judged by its first value.
  const bool follows_operands = op == Op::Param || has_trait(op, ir::trait::Arithmetic | ir::trait::ReadsTexels) ||
                                op == Op::Select || op == Op::ExtractDynamic || op == Op::Construct;
  const auto operand_varies = [&](Value operand) { return varies(operand_part(part, operand), depth); };
  if (!follows_operands || std::ranges::none_of(body_.operands(instruction), operand_varies)) return false;
  const bool may_merge = may_merge_neighbours(instruction);
  if (is_pixel_ || !(may_merge || is_comparison(op))) return !may_merge;
  return try_threads(part).value_or(!may_merge);
}

// Whether the op is one by which code finds its tile, group or wave, which neighbours share.
bool Variation::may_merge_neighbours(const ir::Instruction& instruction) {
  const Op op = instruction.op;
  const ir::Scalar scalar = module_.types[instruction.type].scalar;
  if (op == Op::Divide || op == Op::ShiftRight) return is_integer(scalar);
  if (op == Op::And) {
    if (scalar == ir::Scalar::Bool) return false;
    const Value mask = body_.operand(instruction, 1);
    return !mask.is_constant() || module_.constants[mask].bits % 2 == 0;
  }
  if (!is_pixel_ || !(op == Op::Floor || op == Op::Truncate || (op == Op::Convert && is_integer(scalar)))) return false;
  const Value rounded = trace({body_.operand(instruction, 0)}).value;
  if (!is_op(body_, rounded, Op::Multiply) && !is_op(body_, rounded, Op::Divide) && !is_op(body_, rounded, Op::Scale))
    return false;
  return std::ranges::any_of(body_.operands(body_[rounded]), [&](Value factor) { return is_pixel_position(factor); });
}

bool Variation::is_pixel_position(Value value) {
  const bool is_vector = module_.types[module_.type_of(body_, value)].kind == TypeKind::Vector;
  const StageVariable* input = input_behind(trace(is_vector ? Part{value, {0}} : Part{value}));
  return input && input->built_in == spv::BuiltInFragCoord;
}

const StageVariable* Variation::input_behind(const Part& part) const {
  if (!is_op(body_, part.value, Op::Load)) return nullptr;
  const Value root = pointer_root(body_, body_.operand(body_[part.value], 0));
  if (!root.is_global() || module_.globals[root.index()].space != ir::Space::Input) return nullptr;
  const auto found = std::ranges::find(interface_.stage_variables, root, &StageVariable::global);
  return found == interface_.stage_variables.end() ? nullptr : &*found;
}

bool Variation::load_varies(const Part& part, uint32_t depth) {
  if (const StageVariable* input = input_behind(part)) {
    switch (input->built_in) {
      case kNoBuiltIn: return is_pixel_ && !input->decorations.flat && !input->decorations.per_vertex;
      case spv::BuiltInFragCoord:
      case spv::BuiltInBaryCoordKHR: return true;
      case spv::BuiltInLocalInvocationIndex: return group_ != Thread{1, 1, 1};
      case spv::BuiltInLocalInvocationId:
      case spv::BuiltInGlobalInvocationId:
        return !part.path.empty() && part.path.back() < 3 && group_[part.path.back()] > 1;
      default: return false;
    }
  }
  const AccessPath path = access_path(body_, body_.operand(body_[part.value], 0));
  return !is_op(body_, path.root, Op::Variable) &&
         std::ranges::any_of(path.indices, [&](Value index) { return varies({index}, depth); });
}

// A result varies if a value that it receives does, or if a varying condition chooses between different values.
bool Variation::result_varies(const Part& part, uint32_t depth) {
  const uint32_t construct = structure_.parent(structure_.owner(part.value.index()));
  bool receives_varying = false;
  bool has_choice = false;
  Value first;
  structure_.for_each_delivery(body_, part.value.index(), [&](uint32_t, Value value) {
    receives_varying = receives_varying || varies({value, part.path}, depth);
    // An undefined value is never meant to be used, so it is no alternative.
    if (value.is_constant() && module_.constants[value].kind == ir::ConstantKind::Undefined) return;
    has_choice = has_choice || (first && value != first);
    first = value;
  });
  if (receives_varying || !has_choice) return receives_varying;
  bool is_chosen = false;
  structure_.for_each_delivery(body_, part.value.index(), [&](uint32_t jump, Value) {
    for (uint32_t at = jump; at != construct && !is_chosen;) {
      const ir::Instruction& opening = body_.instructions[at = structure_.parent(at)];
      is_chosen = (opening.op == Op::If || opening.op == Op::Switch) && varies({body_.operand(opening, 0)}, depth);
    }
  });
  return is_chosen;
}

// Evaluates a value that depends only on the thread's number and on constants, in some threads. None for any other.
std::optional<bool> Variation::try_threads(const Part& part) {
  reads_global_id_ = false;
  const Value first = evaluate(part, {0, 0, 0}, 0);
  if (!first) return std::nullopt;
  const ir::Instruction& instruction = body_[part.value];
  const Value bound =
      is_comparison(instruction.op) ? evaluate(operand_part(part, body_.operand(instruction, 1)), {}, 0) : Value{};
  // Trying a thousand threads would cost more than the rest of a small shader's compilation.
  const uint64_t count = uint64_t{group_[0]} * group_[1] * group_[2];
  SmallVector<uint64_t, 16> numbers{count - 1};
  for (uint64_t number = 1; number < count && numbers.size() < 12; number *= 2) numbers.push_back(number);
  if (bound && module_.constants[bound].bits < count) numbers.push_back(module_.constants[bound].bits);
  for (const uint64_t i : numbers) {
    const Thread thread{static_cast<uint32_t>(i % group_[0]), static_cast<uint32_t>(i / group_[0] % group_[1]),
                        static_cast<uint32_t>(i / group_[0] / group_[1])};
    const Value other = evaluate(part, thread, 0);
    if (other != first) return static_cast<bool>(other);
  }
  // That was the first group. A bound on the dispatch's thread number splits a later one, unless it lies between two.
  if (!reads_global_id_ || !bound) return false;
  const Part id = trace(operand_part(part, body_.operand(instruction, 0)));
  if (!input_behind(id) || id.path.empty()) return false;
  if (instruction.op == Op::Equal || instruction.op == Op::NotEqual) return true;
  const bool includes_bound = instruction.op == Op::LessEqual || instruction.op == Op::Greater;
  return (module_.constants[bound].bits + includes_bound) % group_[id.path.back()] != 0;
}

// A scalar's value in one thread of the first group, or none.
Value Variation::evaluate(Part part, const Thread& thread, uint32_t depth) {
  if (depth > kDeepestEvaluation || !spend()) return {};
  part = trace(std::move(part));
  for (; part.value.is_constant() && !part.path.empty(); part.path.pop_back())
    part.value = module_.constants.member(part.value, part.path.back());
  if (!part.value.is_instruction()) return part.value.is_constant() ? part.value : Value{};
  const ir::Instruction& instruction = body_[part.value];
  const ir::TypeInfo type = module_.types[instruction.type];
  if (type.kind != (part.path.empty() ? TypeKind::Scalar : TypeKind::Vector)) return {};
  if (const StageVariable* input = input_behind(part)) {
    if (input->built_in == spv::BuiltInLocalInvocationIndex)
      return module_.constants.scalar(type.scalar, (thread[2] * group_[1] + thread[1]) * group_[0] + thread[0]);
    const bool is_global = input->built_in == spv::BuiltInGlobalInvocationId;
    if (part.path.empty() || !(is_global || input->built_in == spv::BuiltInLocalInvocationId)) return {};
    reads_global_id_ = reads_global_id_ || is_global;
    return module_.constants.scalar(type.scalar, thread[part.path.back()]);
  }
  if (instruction.op == Op::Param) return evaluate({body_.operand(instruction, 0), part.path}, thread, depth + 1);
  if (!has_trait(instruction.op, ir::trait::PerLane) && instruction.op != Op::Bitcast) return {};
  SmallVector<Value, 4> operands;
  for (const Value operand : body_.operands(instruction)) {
    operands.push_back(evaluate(operand_part(part, operand), thread, depth + 1));
    if (!operands.back() || module_.constants[operands.back()].kind != ir::ConstantKind::Scalar) return {};
  }
  return fold_constants(module_, instruction.op, ir::numeric_type(type.scalar), operands, instruction.immediate);
}

}  // namespace hlslc::backend
