// Derivatives, barriers, wave operations, ray tracing and other ops that involve other invocations or the pipeline.

#include <spirv/unified1/NonSemanticDebugPrintf.h>

#include <algorithm>

#include "backend/emit/function_emitter.h"
#include "ir/passes/slice.h"
#include "ir/spirv.h"
#include "support/messages/differences.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {

using ir::Op;
using ir::Type;
using ir::TypeKind;
namespace trait = ir::trait;

namespace {

constexpr StageSet kPixel = stage_bit(Stage::Pixel);
constexpr StageSet kAnyHit = stage_bit(Stage::AnyHit);
constexpr StageSet kIntersection = stage_bit(Stage::Intersection);
constexpr StageSet kHitGroup = kIntersection | kAnyHit | stage_bit(Stage::ClosestHit);
constexpr StageSet kTracingStages =
    stage_bit(Stage::RayGeneration) | stage_bit(Stage::ClosestHit) | stage_bit(Stage::Miss);
constexpr uint32_t kDebugBreak = 1;

StageSet stages_with_built_in(uint32_t built_in) {
  switch (built_in) {
    case spv::BuiltInLaunchIdKHR:
    case spv::BuiltInLaunchSizeKHR: return kHitGroup | kTracingStages | stage_bit(Stage::Callable);
    case spv::BuiltInWorldRayOriginKHR:
    case spv::BuiltInWorldRayDirectionKHR:
    case spv::BuiltInRayTminKHR:
    case spv::BuiltInRayTmaxKHR:
    case spv::BuiltInIncomingRayFlagsKHR: return kHitGroup | stage_bit(Stage::Miss);
    case spv::BuiltInInstanceId:
    case spv::BuiltInPrimitiveId:
    case spv::BuiltInInstanceCustomIndexKHR:
    case spv::BuiltInRayGeometryIndexKHR:
    case spv::BuiltInObjectRayOriginKHR:
    case spv::BuiltInObjectRayDirectionKHR:
    case spv::BuiltInObjectToWorldKHR:
    case spv::BuiltInWorldToObjectKHR: return kHitGroup;
    case spv::BuiltInHitKindKHR: return kHitGroup & ~kIntersection;
    case spv::BuiltInNumSubgroups:
    case spv::BuiltInSubgroupId: return kWorkgroupStages;
    case spv::BuiltInRemainingRecursionLevelsAMDX: return kNodeStages;
    default: return ~StageSet{0};
  }
}

}  // namespace

SpirvId FunctionEmitter::emit_stage_operation(const Instruction& instruction) {
  const ir::OpInfo& info = ir::info(instruction.op);
  if (info.traits & trait::Subgroup) return emit_wave_operation(instruction);
  switch (instruction.op) {
    case Op::Kill:
      restrict_to(kPixel, "discard");
      if (holds_interlock_) code_.instruction(spv::OpEndInvocationInterlockEXT);
      terminate(spv::OpKill);
      return 0;
    case Op::Demote: restrict_to(kPixel, "discard"); break;
    case Op::IsHelperLane:
      if (summary_->stage != Stage::Pixel && summary_->stage != Stage::Library) return types_.number(ir::kBool, 0);
      if (features_.version() >= 6) return emit_built_in(spv::BuiltInHelperInvocation, ir::kBool);
      features_.require(spv::CapabilityDemoteToHelperInvocation, location_);
      return result(spv::OpIsHelperInvocationEXT, ir::kBool, {});
    case Op::BuiltIn: return emit_built_in(instruction.immediate, instruction.type);
    case Op::ControlBarrier:
    case Op::MemoryBarrier: emit_barrier(instruction); return 0;
    case Op::ReadClock:
      if (const Value scope = operand(instruction, 0); scope != module_.constants.uint32(spv::ScopeDevice) &&
                                                       scope != module_.constants.uint32(spv::ScopeSubgroup)) {
        diagnostics_.report(location_, msg::bad_clock_scope);
      }
      break;
    case Op::Printf:
      features_.require(Extension::NonSemanticInfo, location_);
      return result(spv::OpExtInst, ir::kVoid,
                    operand_ids(instruction,
                                {writer_.instruction_set("NonSemantic.DebugPrintf"), NonSemanticDebugPrintfDebugPrintf,
                                 writer_.string(module_.text({instruction.immediate}))}));
    case Op::DebugBreak:
      features_.require(Extension::NonSemanticInfo, location_);
      return result(spv::OpExtInst, ir::kVoid, {writer_.instruction_set("NonSemantic.DebugBreak"), kDebugBreak});
    case Op::Ddx:
    case Op::Ddy:
    case Op::Fwidth:
    case Op::DdxFine:
    case Op::DdyFine:
    case Op::DdxCoarse:
    case Op::DdyCoarse: return emit_derivative(instruction);
    case Op::InterpolateAtCentroid:
    case Op::InterpolateAtSample:
    case Op::InterpolateAtOffset: restrict_to(kPixel, "evaluate an attribute"); break;
    case Op::QuadAll:
    case Op::QuadAny: return emit_quad_vote(instruction);
    case Op::StreamAppend:
    case Op::StreamRestart:
      restrict_to(stage_bit(Stage::Geometry), "write to a stream");
      if (!instruction.operand_count) {
        return emit_as(instruction.op == Op::StreamAppend ? spv::OpEmitVertex : spv::OpEndPrimitive, instruction, {});
      }
      features_.require(spv::CapabilityGeometryStreams);
      return emit_as(instruction.op == Op::StreamAppend ? spv::OpEmitStreamVertex : spv::OpEndStreamPrimitive,
                     instruction, operand_ids(instruction));
    case Op::SetMeshOutputs:
      restrict_to(stage_bit(Stage::Mesh), "call SetMeshOutputCounts");
      if (summary_->stage == Stage::Library) features_.require(spv::CapabilityMeshShadingEXT, location_);
      return emit_as(spv::OpSetMeshOutputsEXT, instruction, operand_ids(instruction));
    case Op::DispatchMesh:
      restrict_to(stage_bit(Stage::Amplification), "call DispatchMesh");
      terminate(spv::OpEmitMeshTasksEXT, {operand_id(instruction, 0), operand_id(instruction, 1),
                                          operand_id(instruction, 2), operand_id(instruction, 3)});
      return 0;
    case Op::TraceRay:
    case Op::CallShader:
    case Op::ReportHit:
    case Op::IgnoreHit:
    case Op::AcceptHit: return emit_ray_operation(instruction);
    case Op::RayQuery:
      features_.require(spv::CapabilityRayQueryKHR, location_);
      if (instruction.immediate == spv::OpRayQueryInitializeKHR) require_ray_flags(operand(instruction, 2));
      return emit_as(instruction.immediate, instruction, operand_ids(instruction));
    default: break;
  }
  return emit_from_table(instruction);
}

// Vulkan takes derivatives of 32-bit floats only.
SpirvId FunctionEmitter::emit_derivative(const Instruction& instruction) {
  note_derivative("take derivatives");
  const ir::OpInfo& info = ir::info(instruction.op);
  if (info.capability) features_.require(info.capability);
  const Type type = ir::numeric_type(ir::Scalar::F32, module_.types[instruction.type].count);
  const SpirvId derivative =
      result(info.float_opcode, type, {convert(operand_id(instruction, 0), instruction.type, type)});
  return convert(derivative, type, instruction.type);
}

SpirvId FunctionEmitter::emit_built_in(uint32_t built_in, Type type) {
  const StageSet stages = stages_with_built_in(built_in);
  restrict_to(stages, "read this system value");
  // A ray tracing entry point declares this capability, but a library may have only exported functions.
  if (summary_->stage == Stage::Library && (stages & kAnyHit) && !(stages & kPixel))
    features_.require_ray_tracing(location_);
  return load(place_of(variables_.built_in_input(built_in, type, summary_->stage, location_)));
}

void FunctionEmitter::emit_barrier(const Instruction& instruction) {
  const bool is_control = instruction.op == Op::ControlBarrier;
  SmallVector<uint32_t> numbers;
  for (const Value value : body_->operands(instruction))
    numbers.push_back(static_cast<uint32_t>(module_.constants[value].bits));
  uint32_t& memory_scope = numbers[is_control];
  uint32_t& semantics = numbers.back();
  if (is_control && numbers[0] == spv::ScopeWorkgroup) {
    restrict_to(kWorkgroupStages | stage_bit(Stage::Hull), "synchronise a thread group");
  } else if (memory_scope == spv::ScopeWorkgroup) {
    restrict_to(kWorkgroupStages | kNodeStages, "use a group memory barrier");
  }
  if (uses_memory_model_ && memory_scope == spv::ScopeDevice) memory_scope = spv::ScopeQueueFamily;
  if (uses_memory_model_ && is_control && summary_->stage == Stage::Hull) {
    // The GLSL450 memory model orders a hull shader's outputs at every barrier. The Vulkan model must be asked to.
    memory_scope = memory_scope == spv::ScopeInvocation ? uint32_t{spv::ScopeWorkgroup} : memory_scope;
    semantics |= spv::MemorySemanticsOutputMemoryMask | spv::MemorySemanticsAcquireReleaseMask;
  }
  for (uint32_t& number : numbers) number = types_.uint32(number);
  emit_as(is_control ? spv::OpControlBarrier : spv::OpMemoryBarrier, instruction, numbers);
}

SpirvId FunctionEmitter::emit_wave_operation(const Instruction& instruction) {
  const ir::OpInfo& info = ir::info(instruction.op);
  const bool is_grouped = (info.traits & trait::Grouped) != 0;
  const bool is_partitioned = is_grouped && instruction.immediate >= spv::GroupOperationPartitionedReduceNV;
  features_.require(is_partitioned ? uint32_t{spv::CapabilityGroupNonUniformPartitionedNV} : info.capability,
                    location_);
  summary_->reads_quad = summary_->reads_quad || info.capability == spv::CapabilityGroupNonUniformQuad;
  if (instruction.op == Op::QuadBroadcast && features_.version() < 5) {
    const Value lane = operand(instruction, 1);
    if (!lane.is_constant() || module_.constants.fully_defined(lane) != lane) return emit_quad_broadcast(instruction);
  }
  const SpirvId scope = types_.uint32(spv::ScopeSubgroup);
  return emit_as(
      info.float_opcode, instruction,
      is_grouped ? operand_ids(instruction, {scope, instruction.immediate}) : operand_ids(instruction, {scope}));
}

// Before SPIR-V 1.5 the lane must be a constant, so this reads all four and picks one.
SpirvId FunctionEmitter::emit_quad_broadcast(const Instruction& instruction) {
  const uint32_t lanes = module_.types[instruction.type].count;
  SpirvId chosen = 0;
  for (uint32_t lane = 0; lane < 4; ++lane) {
    const SpirvId read = result(spv::OpGroupNonUniformQuadBroadcast, instruction.type,
                                {types_.uint32(spv::ScopeSubgroup), operand_id(instruction, 0), types_.uint32(lane)});
    if (!lane) {
      chosen = read;
      continue;
    }
    SmallVector<uint32_t, 4> matches;
    matches.resize(lanes, result(spv::OpIEqual, ir::kBool, {operand_id(instruction, 1), types_.uint32(lane)}));
    const SpirvId condition =
        lanes == 1 ? matches[0] : result(spv::OpCompositeConstruct, ir::numeric_type(ir::Scalar::Bool, lanes), matches);
    chosen = result(spv::OpSelect, instruction.type, {condition, read, chosen});
  }
  return chosen;
}

SpirvId FunctionEmitter::emit_quad_vote(const Instruction& instruction) {
  const bool is_all = instruction.op == Op::QuadAll;
  summary_->reads_quad = true;
  SpirvId vote = operand_id(instruction, 0);
  if (features_.allows(Extension::QuadControl)) {
    features_.require(spv::CapabilityQuadControlKHR, location_);
    return result(is_all ? spv::OpGroupNonUniformQuadAllKHR : spv::OpGroupNonUniformQuadAnyKHR, ir::kBool, {vote});
  }
  features_.require(spv::CapabilityGroupNonUniformQuad, location_);
  for (const uint32_t direction : {0, 1}) {
    const SpirvId neighbour = result(spv::OpGroupNonUniformQuadSwap, ir::kBool,
                                     {types_.uint32(spv::ScopeSubgroup), vote, types_.uint32(direction)});
    vote = result(is_all ? spv::OpLogicalAnd : spv::OpLogicalOr, ir::kBool, {vote, neighbour});
  }
  return vote;
}

// Some ray flags need a capability. Declare it if any constant that feeds the flags sets one.
void FunctionEmitter::require_ray_flags(Value flags) {
  uint64_t possible = 0;
  const auto include = [&](Value value) {
    if (value.is_constant() && type_of(value) == ir::kUint) possible |= module_.constants[value].bits;
  };
  include(flags);
  if (flags.is_instruction()) {
    ir::Structure structure;
    structure.scan(*body_);
    ir::Slice sources(*body_, structure);
    sources.add(flags);
    for (uint32_t i = 0; i < slots_.size(); ++i) {
      const Instruction& source = body_->instructions[i];
      if (!sources.contains(i)) continue;
      if (source.op == Op::Or || source.op == Op::Select || source.op == Op::Store || source.op == Op::Param)
        std::ranges::for_each(body_->operands(source), include);
      if (source.op == Op::Result || source.op == Op::Param)
        structure.for_each_delivery(*body_, i, [&](uint32_t, Value value) { include(value); });
    }
  }
  if (possible & (spv::RayFlagsSkipTrianglesKHRMask | spv::RayFlagsSkipAABBsKHRMask)) {
    features_.require(spv::CapabilityRayTraversalPrimitiveCullingKHR, location_);
    module_.compilation.diagnostics.report(location_, msg::unlike_dxc_primitive_culling);
  }
  // Few devices have this one, so a constant that only happens to have the bit must not ask for it in older shaders.
  const bool knows_micromaps = flags.is_constant() || module_.compilation.options.profile.at_least(6, 9);
  if ((possible & spv::RayFlagsForceOpacityMicromap2StateEXTMask) && knows_micromaps)
    features_.require(spv::CapabilityRayTracingOpacityMicromapEXT, location_);
}

SpirvId FunctionEmitter::emit_ray_operation(const Instruction& instruction) {
  if (summary_->stage == Stage::Library) features_.require_ray_tracing(location_);
  const bool is_nv = features_.uses_nv_ray_tracing();
  const Op op = instruction.op;
  const uint32_t opcode = ir::info(op).float_opcode;
  if (op == Op::IgnoreHit || op == Op::AcceptHit) {
    restrict_to(kAnyHit, "accept or ignore a hit");
    if (is_nv) code_.instruction(op == Op::IgnoreHit ? spv::OpIgnoreIntersectionNV : spv::OpTerminateRayNV);
    terminate(is_nv ? uint32_t{spv::OpUnreachable} : opcode);
    return 0;
  }
  SmallVector<uint32_t, 12> operands = operand_ids(instruction);
  if (op == Op::ReportHit) {
    restrict_to(kIntersection, "call ReportHit");
    operands.resize(2);
    return emit_as(opcode, instruction, operands);
  }
  const bool traces = op == Op::TraceRay;
  restrict_to(traces ? kTracingStages : kTracingStages | stage_bit(Stage::Callable),
              traces ? "call TraceRay" : "call CallShader");
  if (traces && !is_nv) require_ray_flags(operand(instruction, 1));
  if (!is_nv) return emit_as(opcode, instruction, operands);
  operands.back() = types_.uint32(places_[place_of(body_->operands(instruction).back())].variable->location);
  return emit_as(traces ? spv::OpTraceNV : spv::OpExecuteCallableNV, instruction, operands);
}

// Vulkan allows the interlock to be entered only once and outside control flow, so it spans whole top-level statements.
void FunctionEmitter::find_critical_section() {
  critical_begin_ = critical_end_ = 0;
  holds_interlock_ = false;
  const auto is_ordered = [&](Type type) { return ir::is_rasterizer_ordered(module_.types, type); };
  const bool may_be_pixel = summary_->stage == Stage::Pixel || summary_->stage == Stage::Library;
  if (!may_be_pixel || std::ranges::none_of(module_.globals, [&](const ir::Global& global) {
        return is_ordered(module_.types.without_arrays(global.type));
      })) {
    return;
  }
  std::vector<bool> leads_to_view(slots_.size());
  uint32_t statement = 0;
  uint32_t statement_end = 0;
  for (uint32_t index = 0; index < slots_.size(); ++index) {
    const Instruction& instruction = body_->instructions[index];
    if (index >= statement_end) {
      statement = index;
      statement_end = (ir::has_trait(instruction.op, trait::Opens) ? end_of(index) : index) + 1;
      while (statement_end < slots_.size() && body_->instructions[statement_end].op == Op::Result) ++statement_end;
    }
    const Value source = operand(instruction, 0);
    const bool from_view = source.is_instruction() && leads_to_view[source.index()];
    leads_to_view[index] =
        is_ordered(instruction.type) || (from_view && module_.types[instruction.type].kind == TypeKind::Pointer);
    if (!from_view || !slots_[index].is_live || !ir::has_trait(instruction.op, trait::Reads | trait::Effects)) continue;
    if (summary_->stage == Stage::Library) {
      return diagnostics_.report(instruction.location, msg::ordered_view_in_export);
    }
    if (!critical_end_) critical_begin_ = statement;
    critical_end_ = statement_end;
  }
}

}  // namespace hlslc::backend
