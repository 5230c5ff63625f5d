// The walk over a function, and the operations on values.

#include "backend/emit/function_emitter.h"

#include <algorithm>

#include "backend/emit/debug_info.h"
#include "ir/divergence.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {

using ir::Op;
using ir::Scalar;
using ir::Type;
using ir::TypeKind;
namespace trait = ir::trait;

namespace {

constexpr size_t kMostParameters = 255;

uint32_t conversion_opcode(Scalar from, Scalar to) {
  if (ir::is_float(from)) {
    if (ir::is_float(to)) return spv::OpFConvert;
    return ir::is_signed(to) ? spv::OpConvertFToS : spv::OpConvertFToU;
  }
  if (ir::is_float(to)) return ir::is_signed(from) ? spv::OpConvertSToF : spv::OpConvertUToF;
  return ir::is_signed(from) ? spv::OpSConvert : spv::OpUConvert;
}

uint32_t ignoring_nans(uint32_t glsl_instruction) {
  switch (glsl_instruction) {
    case GLSLstd450NMin: return GLSLstd450FMin;
    case GLSLstd450NMax: return GLSLstd450FMax;
    case GLSLstd450NClamp: return GLSLstd450FClamp;
    default: return glsl_instruction;
  }
}

bool has_calls_and_marks(const ir::Module& module) {
  const auto stays = [](const ir::Function& function) {
    return function.no_inline && !function.body.instructions.empty();
  };
  const auto has_marks = [](const ir::Function& function) {
    const std::vector<ir::Instruction>& instructions = function.body.instructions;
    return std::ranges::find(instructions, Op::NonUniform, &ir::Instruction::op) != instructions.end();
  };
  return std::ranges::any_of(module.functions, stays) && std::ranges::any_of(module.functions, has_marks);
}

bool declares_constant(uint32_t opcode) { return opcode >= spv::OpConstantTrue && opcode <= spv::OpSpecConstantOp; }

}  // namespace

FunctionEmitter::FunctionEmitter(ModuleWriter& writer, Types& types, Variables& variables,
                                 std::span<FunctionSummary> summaries, DebugInfo* debug_info)
    : writer_(writer),
      types_(types),
      variables_(variables),
      module_(writer.module),
      features_(writer.features),
      diagnostics_(module_.compilation.diagnostics),
      summaries_(summaries),
      debug_info_(debug_info),
      code_(writer.functions),
      uses_memory_model_(features_.has(spv::CapabilityVulkanMemoryModel)),
      marks_cross_calls_(has_calls_and_marks(module_)) {}

void FunctionEmitter::emit(uint32_t function_index) {
  const ir::Function& function = module_.functions[function_index];
  body_ = &function.body;
  summary_ = &summaries_[function_index];
  is_called_ = function.no_inline || function.exported;
  slots_.assign(body_->instructions.size(), {});
  places_.reserve(body_->instructions.size() / 4 + 16);
  places_.assign(1, {});
  edges_.assign(1, {});
  locals_.clear();
  code_.reserve(code_.size() + 6 * body_->instructions.size() + 32);
  if (function.declaration) location_ = module_[function.declaration].location;
  if (function.parameters.size() > kMostParameters) {
    diagnostics_.fatal(location_, msg::too_many_parameters(kMostParameters));
  }
  analyse();
  find_critical_section();

  const uint32_t control = function.no_inline ? spv::FunctionControlDontInlineMask : spv::FunctionControlMaskNone;
  code_.instruction(spv::OpFunction,
                    {types_.value(function.result_type), summary_->id, control, types_.function(function)});
  emit_parameters();
  begin_block(writer_.new_id(), false);
  const size_t first_block = code_.size();
  if (debug_info_) debug_info_->begin_function(function_index, summary_->id);
  emit_instructions();
  code_.insert(first_block, locals_.all());
  code_.instruction(spv::OpFunctionEnd);
}

// A backward pass that finds which instructions are live and which need ids, and links the parts of each construct.
void FunctionEmitter::analyse() {
  const bool keeps_source_operations = module_.compilation.options.optimisation_level == 0;
  bool has_non_uniform = false;
  SmallVector<uint32_t, 16> following_parts;
  for (auto index = static_cast<uint32_t>(slots_.size()); index-- > 0;) {
    const Instruction& instruction = body_->instructions[index];
    const uint32_t traits = ir::info(instruction.op).traits;
    Slot& own = slots_[index];
    if (traits & trait::Closes) {
      following_parts.push_back(index);
    } else if (traits & (trait::Divides | trait::Opens)) {
      own.link = std::exchange(following_parts.back(), index);
      if (traits & trait::Opens) following_parts.pop_back();
    }
    const bool is_removable =
        (traits & (trait::Pure | trait::Reads | trait::Unique | trait::Binds)) && !(traits & trait::Effects);
    if (!is_removable || (keeps_source_operations && (traits & trait::PerLane))) {
      own.needs_id = own.is_live = true;
    }
    if (!own.is_live) continue;
    has_non_uniform = has_non_uniform || instruction.op == Op::NonUniform;
    mark_operands(instruction);
  }
  find_non_uniform_values(has_non_uniform);
}

void FunctionEmitter::mark_operands(const Instruction& instruction) {
  const std::span<const Value> operands = body_->operands(instruction);
  for (size_t i = 0; i < operands.size(); ++i) {
    if (!operands[i].is_instruction()) continue;
    bool needs_id = true;
    if (instruction.op == Op::Construct) {
      needs_id = slot(instruction).needs_id || !is_aggregate(operands[i], Op::Construct);
    } else if (i == 0) {
      switch (instruction.op) {
        case Op::Access:
        case Op::BufferData:
        case Op::BufferStride:
        case Op::TexelPointer:
        case Op::CounterOf: needs_id = false; break;
        case Op::Extract: needs_id = (*body_)[operands[0]].op != Op::Extract; break;
        case Op::Load: needs_id = module_.types[instruction.type].kind != TypeKind::Resource; break;
        default: break;
      }
    } else if (instruction.op == Op::Store) {
      needs_id = store_needs_id(instruction);
    }
    Slot& used = slots_[operands[i].index()];
    used.is_live = used.is_used = true;
    used.needs_id = used.needs_id || needs_id;
  }
}

void FunctionEmitter::find_non_uniform_values(bool has_marks) {
  using Sources = ir::Divergence::Sources;
  if (!has_marks && !marks_cross_calls_) return;
  ir::Structure structure;
  structure.scan(*body_);
  const ir::Divergence divergence(module_, *body_, structure,
                                  marks_cross_calls_ ? Sources::MarkedAnywhere : Sources::Marked);
  for (uint32_t i = 0; i < slots_.size(); ++i) slots_[i].is_non_uniform = divergence.diverges(Value::instruction(i));
}

void FunctionEmitter::emit_parameters() {
  for (const Instruction& instruction : body_->instructions) {
    if (instruction.op != Op::Parameter) continue;
    Slot& own = slot(instruction);
    own.id = result(spv::OpFunctionParameter, instruction.type, {});
    const ir::TypeInfo info = module_.types[instruction.type];
    const ir::Declaration& declaration = module_[declaration_of(module_, instruction)];
    writer_.name(own.id, module_.text(declaration.name));
    types_.apply_attributes(declaration, own.id);
    if (info.kind == TypeKind::Address) writer_.decorate(own.id, spv::DecorationAliased);
    if (info.kind == TypeKind::Array &&
        module_.types[module_.types.without_arrays(info.element)].kind == TypeKind::Address) {
      diagnostics_.report(declaration.location, msg::exported_pointer_array);
    }
    if (info.kind != TypeKind::Pointer) continue;
    own.link = add_place({.id = own.id, .storage_class = spv::StorageClassFunction, .type = info.element});
    decorate_address_holder(writer_, own.id, info.element, declaration);
  }
}

void FunctionEmitter::emit_instructions() {
  for (uint32_t index = 0; index < slots_.size();) {
    const Instruction& instruction = body_->instructions[index];
    const uint32_t traits = ir::info(instruction.op).traits;
    if (traits & (trait::Divides | trait::Closes)) {
      index = traits & trait::Divides ? divide(index) : close(index);
      continue;
    }
    if (!block_) {
      index = traits & trait::Opens ? end_of(index) + 1 : index + 1;
      continue;
    }
    if (critical_end_ && (index == critical_begin_ || index == critical_end_)) {
      holds_interlock_ = index == critical_begin_;
      code_.instruction(holds_interlock_ ? spv::OpBeginInvocationInterlockEXT : spv::OpEndInvocationInterlockEXT);
    }
    if (!slots_[index].is_live || (traits & trait::Binds)) {
      ++index;
      continue;
    }
    location_ = instruction.location;
    if (debug_info_) debug_info_->locate(instruction);
    switch (instruction.op) {
      case Op::If: index = open_if(index); continue;
      case Op::Loop: index = open_loop(index); continue;
      case Op::Switch: index = open_switch(index); continue;
      case Op::Exit:
      case Op::Continue:
      case Op::Fallthrough:
      case Op::Return: emit_jump(index); break;
      default: {
        const SpirvId first_new_id = writer_.peek_id();
        const SpirvId defined = slots_[index].id = emit_operation(instruction);
        if (defined >= first_new_id && defined == last_result_) decorate_result(instruction, defined);
      }
    }
    ++index;
  }
}

void FunctionEmitter::decorate_result(const Instruction& instruction, SpirvId result) {
  if (instruction.flags.exact && ir::has_trait(instruction.op, trait::Contracts)) {
    writer_.decorate(result, spv::DecorationNoContraction);
  }
  if (!instruction.flags.relaxed) return;
  const ir::TypeInfo info = module_.types[instruction.type];
  if (info.kind <= TypeKind::Matrix && info.scalar != Scalar::Bool && ir::bit_width(info.scalar) == 32) {
    writer_.decorate(result, spv::DecorationRelaxedPrecision);
  }
}

SpirvId FunctionEmitter::emit_operation(const Instruction& instruction) {
  const Op op = instruction.op;
  switch (op) {
    case Op::Unreachable: terminate(spv::OpUnreachable); return 0;
    case Op::Call: return emit_call(instruction);
    case Op::Variable:
      return define_pointer(instruction,
                            add_local(module_.types[instruction.type].element, declaration_of(module_, instruction)));
    case Op::Load: return emit_load(instruction);
    case Op::Store: emit_store(instruction); return 0;
    case Op::Access: return emit_access(instruction);
    case Op::Construct: return slot(instruction).needs_id ? emit_from_table(instruction) : 0;
    case Op::Extract: return slot(instruction).needs_id ? emit_extract(instruction) : 0;
    case Op::Insert:
      return result(spv::OpCompositeInsert, instruction.type,
                    {operand_id(instruction, 1), operand_id(instruction, 0), instruction.immediate});
    case Op::Shuffle: return emit_shuffle(instruction);
    case Op::NonUniform:
      if (operand(instruction, 0).is_instruction()) mark_non_uniform(operand_id(instruction, 0));
      [[fallthrough]];
    case Op::Precise: return operand_id(instruction, 0);
    case Op::DebugValue:
      if (debug_info_ && !module_.types.contains_resource(type_of(operand(instruction, 0)))) {
        debug_info_->describe_value(instruction, operand_id(instruction, 0));
      }
      return 0;
    case Op::Select: return emit_select(instruction);
    case Op::Convert: return convert(operand_id(instruction, 0), type_of(operand(instruction, 0)), instruction.type);
    case Op::Bitcast: return emit_bitcast(instruction);
    case Op::DotBytes: return emit_dot_bytes(instruction);
    case Op::Saturate: {
      const bool is_finite = module_.compilation.options.target.finite_math_only;
      return result(spv::OpExtInst, instruction.type,
                    {writer_.glsl(), is_finite ? GLSLstd450FClamp : GLSLstd450NClamp, operand_id(instruction, 0),
                     types_.number(instruction.type, 0), types_.number(instruction.type, 1)});
    }
    case Op::Scale: {
      const bool is_matrix = module_.types[instruction.type].kind == TypeKind::Matrix;
      return emit_as(is_matrix ? spv::OpMatrixTimesScalar : spv::OpVectorTimesScalar, instruction,
                     operand_ids(instruction));
    }
    case Op::MatrixMultiply: return emit_matrix_multiply(instruction);
    case Op::BufferData:
    case Op::BufferLength:
    case Op::BufferStride:
    case Op::CounterOf: return emit_buffer_operation(instruction);
    case Op::Sample: return emit_sample(instruction);
    case Op::Gather: return emit_gather(instruction);
    case Op::ImageLoad: return emit_image_load(instruction);
    case Op::ImageStore: emit_image_store(instruction); return 0;
    case Op::TexelPointer: return emit_texel_pointer(instruction);
    case Op::ImageSize:
    case Op::ImageLevels:
    case Op::ImageSamples:
    case Op::ImageLod: return emit_image_query(instruction);
    case Op::NodeAllocate:
    case Op::NodeEnqueue:
    case Op::NodeExists:
    case Op::NodeFinish: return emit_node_operation(instruction);
    case Op::AddressData: return emit_address_data(instruction);
    case Op::Spirv: return emit_inline_spirv(instruction);
    default:
      if (ir::has_trait(op, trait::Atomic)) return emit_atomic(instruction);
      return ir::has_trait(op, trait::Arithmetic | trait::Composite) ? emit_from_table(instruction)
                                                                     : emit_stage_operation(instruction);
  }
}

SpirvId FunctionEmitter::result(uint32_t opcode, SpirvId type, std::span<const uint32_t> operands) {
  last_result_ = writer_.new_id();
  code_.open(opcode, {type, last_result_}).add(operands).close();
  return last_result_;
}

SpirvId FunctionEmitter::emit_as(uint32_t opcode, const Instruction& instruction, std::span<const uint32_t> operands) {
  if (instruction.type) return result(opcode, types_.value(instruction.type), operands);
  code_.open(opcode).add(operands).close();
  return 0;
}

SmallVector<uint32_t, 12> FunctionEmitter::operand_ids(const Instruction& instruction,
                                                       std::initializer_list<uint32_t> first) {
  SmallVector<uint32_t, 12> ids(first);
  for (const Value value : body_->operands(instruction)) ids.push_back(id(value));
  return ids;
}

SpirvId FunctionEmitter::emit_from_table(const Instruction& instruction) {
  const ir::OpInfo& info = ir::info(instruction.op);
  if (info.capability) features_.require(info.capability, location_);
  const uint32_t opcode = info.opcode(module_.types[type_of(operand(instruction, 0))].scalar);
  if (!opcode) diagnostics_.fatal(location_, msg::internal_no_opcode(info.text));
  if (!(opcode & ir::kGlslInstruction)) return emit_as(opcode, instruction, operand_ids(instruction));
  uint32_t number = opcode & ~uint32_t{ir::kGlslInstruction};
  if (module_.compilation.options.target.finite_math_only) number = ignoring_nans(number);
  return emit_as(spv::OpExtInst, instruction, operand_ids(instruction, {writer_.glsl(), number}));
}

SpirvId FunctionEmitter::emit_extract(const Instruction& instruction) {
  SmallVector<uint32_t> operands{instruction.immediate};
  Value composite = operand(instruction, 0);
  while (composite.is_instruction() && !slots_[composite.index()].needs_id) {
    operands.push_back((*body_)[composite].immediate);
    composite = operand((*body_)[composite], 0);
  }
  operands.push_back(id(composite));
  std::reverse(operands.begin(), operands.end());
  return emit_as(spv::OpCompositeExtract, instruction, operands);
}

SpirvId FunctionEmitter::emit_shuffle(const Instruction& instruction) {
  SmallVector<uint32_t, 12> operands = operand_ids(instruction);
  for (uint32_t lane = 0; lane < module_.types[instruction.type].count; ++lane) {
    operands.push_back(instruction.immediate >> (8 * lane) & 0xFF);
  }
  return emit_as(spv::OpVectorShuffle, instruction, operands);
}

SpirvId FunctionEmitter::emit_select(const Instruction& instruction) {
  SmallVector<uint32_t, 12> operands = operand_ids(instruction);
  const Value condition = operand(instruction, 0);
  const ir::TypeInfo info = module_.types[instruction.type];
  if (features_.version() < 4 && info.kind == TypeKind::Vector && type_of(condition) == ir::kBool) {
    const Type lanes = ir::numeric_type(Scalar::Bool, info.count);
    if (last_splat_.block != block_ || last_splat_.condition != condition || last_splat_.type != lanes) {
      SmallVector<uint32_t, 4> copies;
      copies.resize(info.count, operands[0]);
      last_splat_ = {block_, condition, lanes, result(spv::OpCompositeConstruct, types_.value(lanes), copies)};
    }
    operands[0] = last_splat_.id;
  }
  return emit_as(spv::OpSelect, instruction, operands);
}

SpirvId FunctionEmitter::emit_dot_bytes(const Instruction& instruction) {
  features_.require(spv::CapabilityDotProduct, location_);
  features_.require(spv::CapabilityDotProductInput4x8BitPacked, location_);
  SmallVector<uint32_t, 12> operands = operand_ids(instruction);
  operands.push_back(spv::PackedVectorFormatPackedVectorFormat4x8Bit);
  return emit_as(ir::info(instruction.op).opcode(module_.types[instruction.type].scalar), instruction, operands);
}

SpirvId FunctionEmitter::convert(SpirvId value, Type from, Type to) {
  if (from == to) return value;
  const Scalar source = module_.types[from].scalar;
  const Scalar target = module_.types[to].scalar;
  if (target == Scalar::Bool) return result(spv::OpINotEqual, to, {value, types_.number(from, 0)});
  if (source == Scalar::Bool) return result(spv::OpSelect, to, {value, types_.number(to, 1), types_.number(to, 0)});
  return result(conversion_opcode(source, target), to, {value});
}

SpirvId FunctionEmitter::emit_bitcast(const Instruction& instruction) {
  const ir::TypeInfo from = module_.types[type_of(operand(instruction, 0))];
  const ir::TypeInfo to = module_.types[instruction.type];
  uint32_t opcode = spv::OpBitcast;
  if (from.kind == TypeKind::Address && to.kind == TypeKind::Scalar) opcode = spv::OpConvertPtrToU;
  if (from.kind == TypeKind::Scalar && to.kind == TypeKind::Address) opcode = spv::OpConvertUToPtr;
  return emit_as(opcode, instruction, operand_ids(instruction));
}

// An HLSL row is a SPIR-V column, so the operands are swapped.
SpirvId FunctionEmitter::emit_matrix_multiply(const Instruction& instruction) {
  const auto is_matrix = [&](uint32_t index) {
    return module_.types[type_of(operand(instruction, index))].kind == TypeKind::Matrix;
  };
  const uint32_t opcode = !is_matrix(0)   ? spv::OpMatrixTimesVector
                          : !is_matrix(1) ? spv::OpVectorTimesMatrix
                                          : spv::OpMatrixTimesMatrix;
  return result(opcode, instruction.type, {operand_id(instruction, 1), operand_id(instruction, 0)});
}

SpirvId FunctionEmitter::emit_call(const Instruction& instruction) {
  FunctionSummary& callee = summaries_[instruction.immediate];
  if (!callee.id) callee = {writer_.new_id(), summary_->stage};
  summary_->callees.push_back(instruction.immediate);
  const auto operands = operand_ids(instruction, {callee.id});
  return result(spv::OpFunctionCall, types_.value(instruction.type), operands);
}

SpirvId FunctionEmitter::emit_inline_spirv(const Instruction& instruction) {
  const ir::SpirvInstruction& spirv = module_.spirv_instructions[instruction.immediate];
  SmallVector<uint32_t> operands;
  if (spirv.instruction_set) {
    operands.push_back(writer_.instruction_set(module_.text(spirv.instruction_set)));
    operands.push_back(spirv.opcode);
  }
  for (uint32_t i = 0; i < instruction.operand_count; ++i) {
    const Value value = operand(instruction, i);
    if (spirv.opcode == spv::OpCooperativeMatrixLengthKHR && !spirv.instruction_set) {
      operands.push_back(types_.value(type_of(value)));
    } else if (i >= 64 || !(spirv.literal_mask >> i & 1)) {
      operands.push_back(id(value));
    } else if (value.is_constant()) {
      operands.append(types_.literal(value));
    } else {
      diagnostics_.report(location_, msg::literal_argument_not_constant);
    }
  }
  SpirvId defined = 0;
  if (spirv.instruction_set) {
    defined = result(spv::OpExtInst, types_.value(instruction.type), operands);
  } else if (declares_constant(spirv.opcode)) {
    const SpirvId type = types_.value(instruction.type);
    defined = writer_.new_id();
    writer_.declarations.open(spirv.opcode, {type, defined}).add(operands).close();
  } else {
    for (const ir::OpInfo& known : ir::table::kOps) {
      if (known.float_opcode == spirv.opcode && known.capability) features_.request_capability(known.capability);
    }
    defined = emit_as(spirv.opcode, instruction, operands);
  }
  types_.apply_attributes(module_[spirv.declaration], defined);
  return defined;
}

void FunctionEmitter::restrict_to(StageSet stages, std::string_view action) {
  const auto is_same = [&](const StageRestriction& known) { return known.stages == stages; };
  if (std::ranges::none_of(summary_->restrictions, is_same))
    summary_->restrictions.push_back({stages, location_, action});
}

void FunctionEmitter::note_derivative(std::string_view action) {
  if (summary_->first_derivative) return;
  summary_->first_derivative = location_;
  restrict_to(stage_bit(Stage::Pixel) | (kWorkgroupStages & ~stage_bit(Stage::CoalescingNode)), action);
}

// Several IR instructions may share an id, and the validator rejects a repeated decoration.
void FunctionEmitter::mark_non_uniform(SpirvId id) {
  if (is_marked_non_uniform_.size() <= id) is_marked_non_uniform_.resize(id + 1);
  if (is_marked_non_uniform_[id]) return;
  is_marked_non_uniform_[id] = true;
  features_.require(spv::CapabilityShaderNonUniform, location_);
  writer_.decorate(id, spv::DecorationNonUniform);
}

}  // namespace hlslc::backend
