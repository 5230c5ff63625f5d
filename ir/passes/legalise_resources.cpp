#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "ir/divergence.h"
#include "ir/passes/bounds.h"
#include "ir/passes/copier.h"
#include "support/messages/optimise.h"
#include "support/small_vector.h"

// A handle that is still chosen at run time is replaced by a token: an integer that says which descriptor global it
// came from, and at what index. Tokens can live wherever handles cannot: in params, results, structs and arrays.
// Each use turns the token back into a load, inside a switch if more than one global could reach it.
namespace hlslc::ir {
namespace {

constexpr uint32_t kAnyElement = ~0U;

// The access chain from a descriptor global to one handle.
struct Path {
  Value global;
  std::vector<uint32_t> steps;  // a field, or kAnyElement for an array

  bool operator==(const Path&) const = default;
};

// Whether a value or pointer holds handles chosen at run time, rather than loaded directly from a descriptor.
bool is_chosen(const Module& module, const Body& body, Value value) {
  const Type type = module.type_of(body, value);
  if (!holds_resource(module.types, type) || (value.is_constant() && is_stream(module.types, type))) return false;
  if (is_op(body, value, Op::Spirv) || is_op(body, value, Op::NodeAllocate)) return false;
  const Value root = pointer_root(body, is_op(body, value, Op::Load) ? body.operand(body[value], 0) : value);
  return !root.is_global() || module.globals[root.index()].space == Space::Private;
}

bool has_chosen_handles(const Module& module, const Body& body) {
  return std::any_of(body.instructions.begin(), body.instructions.end(), [&](const Instruction& instruction) {
    if (is_chosen(module, body, body.result(instruction))) return true;
    if (has_trait(instruction.op, trait::Carries | trait::Arithmetic) && instruction.op != Op::Store) return false;
    const std::span<const Value> operands = body.operands(instruction);
    if (instruction.op == Op::Store && holds_resource(module.types, module.type_of(body, operands[1]))) return true;
    return std::any_of(operands.begin(), operands.end(),
                       [&](Value operand) { return !operand.is_instruction() && is_chosen(module, body, operand); });
  });
}

class ResourceLegaliser : Copier {
 public:
  // The workspace's structure must have scanned the input.
  ResourceLegaliser(Workspace& workspace, Body& input)
      : Copier(workspace, input),
        structure_(workspace.structure),
        webs_(source_size()),
        is_deferred_(source_size()),
        divergence_(module, source, structure_, Divergence::Sources::All) {
    std::iota(webs_.begin(), webs_.end(), 0U);
  }

  void run() {
    for (uint32_t i = 0; i < source_size(); ++i) check_scope(i);
    for_each_flow([&](uint32_t receiver, Value value) {
      if (value.is_instruction() && chosen(value)) webs_[web(value.index())] = web(receiver);
    });
    for_each_flow([&](uint32_t receiver, Value value) {
      if (value.is_instruction() && !chosen(value)) add_candidates(web(receiver), value);
    });
    for (uint32_t i = 0; i < source_size(); ++i) legalise(i);
    finish();
  }

 private:
  // Inside one case of the switch around a use: the chosen handle, and the descriptor load that replaces it there.
  struct Binding {
    Value handle;
    Value loaded;
  };

  struct Gradients {
    Value across;
    Value down;
  };

  bool chosen(Value value) const { return is_chosen(module, source, value); }
  Type source_type(Value value) const { return module.type_of(source, value); }

  uint32_t web(uint32_t index) {
    while (webs_[index] != index) index = webs_[index] = webs_[webs_[index]];
    return index;
  }
  std::vector<Path>& candidates(uint32_t web, Type type) { return candidates_[uint64_t{web} << 32 | type.index]; }

  // The variable that a value is, or was last assigned to.
  DeclarationId declaration_of(Value value) const {
    if (is_op(source, value, Op::Load)) value = pointer_root(source, source.operand(source[value], 0));
    if (value.is_global()) return module.globals[value.index()].declaration;
    if (!value.is_instruction()) return {};
    return {module.find_decoration(source[value].decorations, DecorationKind::Declaration).value_or(0)};
  }

  // The row's field names the resource.
  void report(const MessageWithFields<1>& row, Value value, SourceLocation use) const {
    Diagnostics& diagnostics = module.compilation.diagnostics;
    const DeclarationId id = declaration_of(value);
    if (!id) return diagnostics.report(use, row("this resource"));
    diagnostics.report(module[id].location, row(format_text("resource '{}'", module.text(module[id].name))));
    diagnostics.report(use, msg::note_used_here);
  }

  [[noreturn]] void refuse(Value value, SourceLocation use, const MessageWithFields<1>& row) const {
    report(row, value, use);
    throw CompilationAborted{};
  }

  void check_scope(uint32_t index) const {
    const Instruction& instruction = source.instructions[index];
    const Value self = Value::instruction(index);
    if (instruction.op == Op::Parameter && chosen(self))
      refuse(self, instruction.location, msg::resource_crosses_export);
    for (const Value operand : source.operands(instruction)) {
      if (!holds_resource(module.types, source_type(operand))) continue;
      if (instruction.op == Op::Return || (operand.is_global() && chosen(operand))) {
        refuse(operand, instruction.location, msg::resource_crosses_export);
      }
    }
    if (instruction.op == Op::Store && holds_resource(module.types, source_type(source.operand(instruction, 1))) &&
        !chosen(source.operand(instruction, 0))) {
      refuse(pointer_root(source, source.operand(instruction, 0)), instruction.location, msg::resource_assigned);
    }
  }

  // The instruction that an operand's handles flow into, or kNowhere.
  uint32_t receiver_of(uint32_t index, uint32_t position) const {
    const Instruction& instruction = source.instructions[index];
    if (!holds_resource(module.types, source_type(source.operand(instruction, position)))) return kNowhere;
    switch (instruction.op) {
      case Op::Store: return source.operand(instruction, 0).index();
      case Op::Fallthrough: return structure_.first_receiver(source, index) + position;
      case Op::Exit:
      case Op::Continue: return structure_.first_receiver(source, index) + position - 1;
      default: return has_trait(instruction.op, trait::Carries) && chosen(Value::instruction(index)) ? index : kNowhere;
    }
  }

  template <typename Visit>
  void for_each_flow(Visit&& visit) {
    for (uint32_t i = 0; i < source_size(); ++i) {
      const std::span<const Value> operands = source.operands(source.instructions[i]);
      for (uint32_t position = 0; position < operands.size(); ++position) {
        if (const uint32_t receiver = receiver_of(i, position); receiver != kNowhere)
          visit(receiver, operands[position]);
      }
    }
  }

  // The path of a load from a descriptor global. `indices` receives the source's index into each array along it.
  Path path_of(Value load, SmallVector<Value>& indices) const {
    if (!is_op(source, load, Op::Load)) refuse(load, source[load].location, msg::resource_chosen_at_run_time);
    Path path;
    Value pointer = source.operand(source[load], 0);
    for (; !pointer.is_global(); pointer = source.operand(source[pointer], 0)) {
      const Value index = source.operand(source[pointer], 1);
      const Type whole = module.types[source_type(source.operand(source[pointer], 0))].element;
      const bool is_field = module.types[whole].kind == TypeKind::Struct;
      path.steps.push_back(is_field ? static_cast<uint32_t>(module.constants[index].bits) : kAnyElement);
      if (!is_field) indices.push_back(index);
    }
    path.global = pointer;
    std::reverse(path.steps.begin(), path.steps.end());
    std::reverse(indices.begin(), indices.end());
    return path;
  }

  void add_candidates(uint32_t web, Value load) {
    SmallVector<Value> indices;
    Path path = path_of(load, indices);
    add_candidates(web, path, source_type(load));
  }

  void add_candidates(uint32_t web, Path& path, Type type) {
    const TypeInfo info = module.types[type];
    if (info.kind == TypeKind::Resource) {
      std::vector<Path>& known = candidates(web, type);
      if (position_of(known, path) == known.size()) known.push_back(path);
      return;
    }
    if (!module.types.contains_resource(type)) return;
    const bool is_struct = info.kind == TypeKind::Struct;
    for (uint32_t i = 0; i < (is_struct ? info.count : 1); ++i) {
      path.steps.push_back(is_struct ? i : kAnyElement);
      add_candidates(web, path, module.types.member(type, i));
      path.steps.pop_back();
    }
  }

  static size_t position_of(const std::vector<Path>& known, const Path& path) {
    return static_cast<size_t>(std::ranges::find(known, path) - known.begin());
  }

  Type token_type(Type type) {
    if (!holds_resource(module.types, type)) return type;
    const TypeInfo info = module.types[type];
    if (info.kind == TypeKind::Resource) return kUint;
    if (info.kind == TypeKind::Pointer) return module.types.pointer(token_type(info.element));
    if (info.kind == TypeKind::Array) return module.types.with_element(type, token_type(info.element));
    SmallVector<Type> members;
    for (uint32_t i = 0; i < info.count; ++i) members.push_back(token_type(module.types.member(type, i)));
    return module.types.tuple(members);
  }

  Value constant_tokens(Value value) {
    const Constant constant = module.constants[value];
    if (!module.types.contains_resource(constant.type)) return value;
    const Type type = token_type(constant.type);
    if (constant.kind == ConstantKind::Undefined) return module.constants.undefined(type);
    if (constant.kind == ConstantKind::Zero) return module.constants.zero(type);
    SmallVector<Value> members;
    for (const Value member : constant.members) members.push_back(constant_tokens(member));
    return module.constants.composite(type, members);
  }

  // The element counts of the arrays along a path.
  SmallVector<uint32_t> array_sizes(const Path& path) const {
    SmallVector<uint32_t> sizes;
    Type type = module.globals[path.global.index()].type;
    for (const uint32_t step : path.steps) {
      if (step == kAnyElement) sizes.push_back(module.types[type].count);
      type = module.types.member(type, step == kAnyElement ? 0 : step);
    }
    return sizes;
  }

  Value unsigned_constant(size_t number) { return module.constants.uint32(static_cast<uint32_t>(number)); }
  Value multiply_add(Value value, size_t factor, Value term) {
    return factor == 1 && term == unsigned_constant(0)
               ? value
               : binary(Op::Add, binary(Op::Multiply, value, unsigned_constant(factor)), term);
  }

  // token = flat index * candidates + candidate.
  Value encode_handle(uint32_t web, const Path& path, std::span<const Value> indices, Type type) {
    const std::vector<Path>& known = candidates(web, type);
    const Value position = unsigned_constant(position_of(known, path));
    if (indices.empty()) return position;
    const SmallVector<uint32_t> sizes = array_sizes(path);
    Value flat = convert(indices[0], Scalar::U32);
    for (size_t i = 1; i < indices.size(); ++i) flat = multiply_add(flat, sizes[i], convert(indices[i], Scalar::U32));
    return multiply_add(flat, known.size(), position);
  }

  Value pointer_along(const Path& path, std::span<const Value> indices) {
    Value pointer = path.global;
    size_t next = 0;
    for (const uint32_t step : path.steps)
      pointer = step == kAnyElement ? access(pointer, indices[next++]) : access(pointer, step);
    return pointer;
  }

  Value encode(uint32_t web, Path& path, SmallVector<Value>& indices, Type type) {
    const TypeInfo info = module.types[type];
    if (info.kind == TypeKind::Resource) return encode_handle(web, path, indices, type);
    if (!module.types.contains_resource(type)) return load(pointer_along(path, indices));
    require_fixed_length(module, type, location);
    if (info.count == 0 || info.count > limit::kSplitMembers) {
      refuse(path.global, location, msg::resource_array_too_large);
    }
    const bool is_struct = info.kind == TypeKind::Struct;
    SmallVector<Value> members;
    for (uint32_t i = 0; i < info.count; ++i) {
      path.steps.push_back(is_struct ? i : kAnyElement);
      if (!is_struct) indices.push_back(unsigned_constant(i));
      members.push_back(encode(web, path, indices, module.types.member(type, i)));
      if (!is_struct) indices.pop_back();
      path.steps.pop_back();
    }
    return emit(Op::Construct, token_type(type), members);
  }

  Value tokens_of(Value value, uint32_t web) {
    if (value.is_constant()) return constant_tokens(value);
    if (chosen(value)) return copy_of(value);
    SmallVector<Value> indices;
    Path path = path_of(value, indices);
    for (Value& index : indices) index = copy_of(index);
    return encode(web, path, indices, source_type(value));
  }

  // The position in `known` of the candidate that a token names.
  Value position_in(const std::vector<Path>& known, Value token) {
    const bool has_indices = std::ranges::any_of(known, [&](const Path& path) { return !array_sizes(path).empty(); });
    return has_indices ? binary(Op::Remainder, token, unsigned_constant(known.size())) : token;
  }

  Value decode(Value handle, const std::vector<Path>& known, size_t position, Value token) {
    const SmallVector<uint32_t> sizes = array_sizes(known[position]);
    SmallVector<Value> indices;
    indices.resize(sizes.size());
    if (known.size() > 1 && !sizes.empty()) token = binary(Op::Divide, token, unsigned_constant(known.size()));
    for (size_t i = sizes.size(); i-- > 0;) {
      indices[i] = i ? binary(Op::Remainder, token, unsigned_constant(sizes[i])) : token;
      if (divergence_.diverges(handle)) indices[i] = unary(Op::NonUniform, indices[i]);
      if (i) token = binary(Op::Divide, token, unsigned_constant(sizes[i]));
    }
    return load(pointer_along(known[position], indices));
  }

  // A chosen handle that the instruction needs and that is not bound yet, or none.
  Value unbound_handle(const Instruction& instruction) const {
    for (const Value operand : source.operands(instruction)) {
      if (operand.is_instruction() && is_deferred_[operand.index()]) {
        if (const Value handle = unbound_handle(source[operand])) return handle;
      } else if (module.types[source_type(operand)].kind == TypeKind::Resource && chosen(operand) && !bound(operand)) {
        return operand;
      }
    }
    return {};
  }

  Value bound(Value handle) const {
    for (const Binding& binding : bindings_) {
      if (binding.handle == handle) return binding.loaded;
    }
    return {};
  }

  // Copies a use of bound handles, first rebuilding any deferred pointers that it needs.
  Value copy_bound(const Instruction& instruction) {
    SmallVector<Value> operands;
    for (const Value operand : source.operands(instruction)) {
      const bool is_deferred = operand.is_instruction() && is_deferred_[operand.index()];
      operands.push_back(is_deferred      ? copy_bound(source[operand])
                         : bound(operand) ? bound(operand)
                                          : copy_of(operand));
    }
    if (gradients_.across && instruction.op == Op::Sample) {
      operands.resize(std::max<size_t>(operands.size(), sample_operand::kOffset));
      operands[sample_operand::kBias] = {};
      operands[sample_operand::kDdx] = gradients_.across;
      operands[sample_operand::kDdy] = gradients_.down;
    }
    return body.append(instruction.op, instruction.flags, instruction.type, operands, instruction.immediate, location,
                       decorations);
  }

  Value copy_use_with(const Instruction& instruction, Value handle, Value loaded) {
    bindings_.push_back({handle, loaded});
    const Value result = copy_use(instruction);
    bindings_.pop_back();
    return result;
  }

  Value copy_use(const Instruction& instruction) {
    const Value handle = unbound_handle(instruction);
    if (!handle) return copy_bound(instruction);
    const Type type = source_type(handle);
    if (!handle.is_instruction() || candidates(web(handle.index()), type).empty()) {
      if (is_stream(module.types, type)) return copy_use_with(instruction, handle, module.constants.undefined(type));
      // This matches a null descriptor in Direct3D. It is no error, since DXC accepts it and the use may never run.
      report(msg::unassigned_resource, handle, instruction.location);
      return instruction.type ? module.constants.zero(instruction.type) : Value{};
    }
    const std::vector<Path>& known = candidates(web(handle.index()), type);
    const Value token = copy_of(handle);
    if (known.size() == 1) return copy_use_with(instruction, handle, decode(handle, known, 0, token));
    // The records of each output have a type of their own, so no value could stand for either's.
    if (instruction.op == Op::NodeAllocate && instruction.type)
      refuse(handle, instruction.location, msg::resource_chosen_at_run_time);
    if (instruction.op == Op::ImageLod && splits_quad(instruction)) return select_use(instruction, handle, known);
    const Value choice = emit(Op::Switch, kVoid, {position_in(known, token)});
    for (size_t i = 0; i < known.size(); ++i) {
      const Value label = unsigned_constant(i);
      const bool is_last = i + 1 == known.size();
      emit(Op::Case, kVoid, std::span(&label, is_last ? 0 : 1), is_last);
      const Value operands[] = {choice, copy_use_with(instruction, handle, decode(handle, known, i, token))};
      emit(Op::Exit, kVoid, std::span(operands, instruction.type ? 2 : 1));
    }
    emit(Op::End, kVoid, {choice});
    return instruction.type ? emit(Op::Result, instruction.type) : Value{};
  }

  // Whether a switch on its handles could diverge within a quad, which would make its derivatives undefined.
  bool splits_quad(const Instruction& instruction) {
    return std::ranges::any_of(source.operands(instruction), [&](Value operand) {
      return operand.is_instruction() && divergence_.diverges(operand) && chosen(operand) &&
             candidates(web(operand.index()), source_type(operand)).size() > 1;
    });
  }

  // A level-of-detail query has no form with explicit gradients. So it runs on every candidate without branching, and
  // the right answer is selected.
  Value select_use(const Instruction& instruction, Value handle, const std::vector<Path>& known) {
    const Value token = copy_of(handle);
    const Value position = position_in(known, token);
    Value result;
    for (size_t i = 0; i < known.size(); ++i) {
      const Value is_chosen = compare(Op::Equal, position, unsigned_constant(i));
      const Value in_range = select(is_chosen, token, unsigned_constant(i));
      const Value answer = copy_use_with(instruction, handle, decode(handle, known, i, in_range));
      result = i ? select(is_chosen, answer, result) : answer;
    }
    return result;
  }

  // Explicit gradients that replace a sample's implicit ones. A bias of b scales them by 2^b.
  Gradients gradients_of(const Instruction& sample) {
    Value coordinate = copy_of_operand(sample, sample_operand::kCoordinate);
    const Value image = source.operand(sample, sample_operand::kImage);
    if (image && module.types.resource_info(source_type(image)).arrayed)
      coordinate = slice(coordinate, 0, info_of(coordinate).count - 1);
    Gradients gradients{unary(Op::Ddx, coordinate), unary(Op::Ddy, coordinate)};
    if (sample.operand_count <= sample_operand::kBias || !source.operand(sample, sample_operand::kBias))
      return gradients;
    const Value scale =
        splat(unary(Op::Exp2, copy_of_operand(sample, sample_operand::kBias)), info_of(coordinate).count);
    return {binary(Op::Multiply, gradients.across, scale), binary(Op::Multiply, gradients.down, scale)};
  }

  void legalise(uint32_t index) {
    const Instruction& instruction = source.instructions[index];
    adopt(instruction);
    flags = {};  // a token must not have relaxed precision
    SmallVector<Value> operands;
    bool carries_tokens = chosen(Value::instruction(index));
    for (uint32_t i = 0; i < instruction.operand_count; ++i) {
      const uint32_t receiver = receiver_of(index, i);
      const Value operand = source.operand(instruction, i);
      carries_tokens = carries_tokens || receiver != kNowhere;
      if (instruction.op == Op::Param && receiver != kNowhere) {
        operands.push_back(entry_tokens_[index]);
      } else {
        operands.push_back(receiver == kNowhere ? copy_of(operand) : tokens_of(operand, web(receiver)));
      }
    }
    if (instruction.op == Op::Loop || instruction.op == Op::Switch) encode_entry_values(index);
    if (carries_tokens) {
      const bool is_marker = instruction.op == Op::Precise;
      copies[index] =
          is_marker ? operands[0] : emit(instruction.op, token_type(instruction.type), operands, instruction.immediate);
    } else if (!unbound_handle(instruction)) {
      copy(index);
    } else if (module.types[instruction.type].kind == TypeKind::Pointer) {
      is_deferred_[index] = true;
    } else if (instruction.op != Op::DebugValue) {
      const bool needs_gradients = samples_with_derivatives(source, instruction) && splits_quad(instruction);
      gradients_ = needs_gradients ? gradients_of(instruction) : Gradients{};
      copies[index] = copy_use(instruction);
    }
  }

  // Params must directly follow their loop or case, so their initial tokens are computed before the construct.
  void encode_entry_values(uint32_t construct) {
    const bool is_switch = source.instructions[construct].op == Op::Switch;
    for (uint32_t anchor = construct + is_switch; source.instructions[anchor].op != Op::End;
         anchor = structure_.region_end(anchor)) {
      for (uint32_t i = anchor + 1; source.instructions[i].op == Op::Param; ++i) {
        if (receiver_of(i, 0) != kNowhere)
          entry_tokens_[i] = tokens_of(source.operand(source.instructions[i], 0), web(i));
      }
    }
  }

  const Structure& structure_;
  std::vector<uint32_t> webs_;     // a union-find forest of the instructions that handles flow between
  std::vector<bool> is_deferred_;  // pointers into a chosen resource, which are rebuilt at each use
  const Divergence divergence_;
  std::unordered_map<uint64_t, std::vector<Path>> candidates_;  // by web and resource type
  std::unordered_map<uint32_t, Value> entry_tokens_;            // by param
  std::vector<Binding> bindings_;
  Gradients gradients_;  // of the sample being copied, taken before the switch around it
};

}  // namespace

bool legalise_resources(Workspace& workspace, Function& function) {
  if (!has_chosen_handles(workspace.module, function.body)) return false;
  workspace.structure.scan(function.body);
  ResourceLegaliser(workspace, function.body).run();
  return true;
}

}  // namespace hlslc::ir
