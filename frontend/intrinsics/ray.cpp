#include "frontend/intrinsics/intrinsic.h"

namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Value;

// SPIR-V's BuiltIn.
enum : uint16_t {
  kInstanceIndex = 6,
  kPrimitiveIndex = 7,
  kLaunchIndex = 5319,
  kLaunchSize,
  kWorldOrigin,
  kWorldDirection,
  kObjectOrigin,
  kObjectDirection,
  kMinimumT,
  kCurrentT,
  kInstanceId,
  kObjectToWorld = 5330,
  kWorldToObject,
  kHitKind = 5333,
  kIncomingFlags = 5351,
  kGeometryIndex,
};

// SPIR-V's OpRayQuery instructions, and which intersection they ask about.
namespace query {

enum : uint32_t {
  kInitialise = 4473,
  kTerminate,
  kGenerate,
  kConfirm,
  kProceed,
  kType = 4479,
  kMinimumT = 6016,
  kFlags,
  kT,
  kInstanceId,
  kInstanceIndex,
  kRecordOffset,
  kGeometryIndex,
  kPrimitiveIndex,
  kBarycentrics,
  kFrontFace,
  kBoxIsOpaque,
  kObjectDirection,
  kObjectOrigin,
  kWorldDirection,
  kWorldOrigin,
  kObjectToWorld,
  kWorldToObject,
  kOpcodeMask = 0xFFFF,
  kCandidate = 1 << 16,
  kCommitted = 1 << 17,
};

}  // namespace query

// SPIR-V gives each transform as what HLSL calls a 4x3.
ir::Type given_type(const IntrinsicCall& call) {
  ir::TypeTable& types = call.builder.module.types;
  return types[call.result].kind == ir::TypeKind::Matrix ? types.matrix(ir::numeric_type(ir::Scalar::F32, 3), 4)
                                                         : call.result;
}

Value as_result(IntrinsicCall& call, Value given) {
  return call.builder.type_of(given) == call.result ? given : call.builder.emit(Op::Transpose, call.result, {given});
}

Value read_transform(IntrinsicCall& call) {
  return as_result(call, call.builder.emit(Op::BuiltIn, given_type(call), {}, call.row.lowering.detail));
}

// Puts the value into the one global of its type in that space.
Value pass_through(IntrinsicCall& call, ir::Space space, size_t index) {
  ir::Module& module = call.builder.module;
  const ir::Type type = call.builder.type_of(call[index]);
  Value global;
  for (uint32_t i = 0; i < module.globals.size() && !global; ++i) {
    if (module.globals[i].space == space && module.globals[i].type == type) global = Value::global(i);
  }
  if (!global) {
    const ir::Declaration declaration{.name = module.types.name(type), .location = call.source.location, .type = type};
    global = module.add_global(space, type, module.add_declaration(declaration));
  }
  call.builder.store(global, call[index]);
  return global;
}

void add_ray(ir::Builder& builder, Value ray, SmallVector<Value, 12>& operands) {
  for (uint32_t field = 0; field < 4; ++field) operands.push_back(builder.extract(ray, field));
}

Value trace_ray(IntrinsicCall& call) {
  SmallVector<Value, 12> operands(call.arguments.first(6));
  add_ray(call.builder, call[6], operands);
  operands.push_back(pass_through(call, ir::Space::RayPayload, 7));
  call.builder.emit(Op::TraceRay, ir::kVoid, operands);
  call.arguments[7] = call.builder.load(operands.back());
  return {};
}

Value call_shader(IntrinsicCall& call) {
  const Value data = pass_through(call, ir::Space::CallableData, 1);
  call.builder.emit(Op::CallShader, ir::kVoid, {call[0], data});
  call.arguments[1] = call.builder.load(data);
  return {};
}

Value report_hit(IntrinsicCall& call) {
  pass_through(call, ir::Space::HitAttribute, 2);
  return call.builder.emit(Op::ReportHit, ir::kBool, {call[0], call[1]});
}

// A block of its own keeps the terminator out of the expression around the call.
Value end_shader(IntrinsicCall& call) {
  const Value block = call.builder.emit(Op::Block, ir::kVoid);
  call.builder.emit(call.row.lowering.op, ir::kVoid);
  call.builder.end(block);
  return {};
}

Value start_query(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Value fixed_flags = call.constants.uint32(call.source.operands[0]->type->count);
  SmallVector<Value, 12> operands{call.object, call[0], builder.binary(Op::Or, call[1], fixed_flags), call[2]};
  add_ray(builder, call[3], operands);
  return builder.emit(Op::RayQuery, ir::kVoid, operands, query::kInitialise);
}

Value ask_query(IntrinsicCall& call) {
  const uint32_t detail = call.row.lowering.detail;
  SmallVector<Value> operands{call.object};
  operands.append(call.arguments);
  if (detail & (query::kCandidate | query::kCommitted))
    operands.push_back(call.constants.uint32((detail & query::kCommitted) != 0));
  const Value answer = call.builder.emit(Op::RayQuery, given_type(call), operands, detail & query::kOpcodeMask);
  return detail == query::kBoxIsOpaque ? call.builder.unary(Op::Not, answer) : as_result(call, answer);
}

constexpr Intrinsic kRayFunctions[] = {
    {"TraceRay", "void(scene, uint, uint, uint, uint, uint, ray, inout struct)", trace_ray},
    {"CallShader", "void(uint, inout struct)", call_shader},
    {"ReportHit", "bool(float, uint, struct)", report_hit},
    {"IgnoreHit", "void()", {end_shader, Op::IgnoreHit}},
    {"AcceptHitAndEndSearch", "void()", {end_shader, Op::AcceptHit}},
    {"DispatchRaysIndex", "uint3()", {Op::BuiltIn, kLaunchIndex}},
    {"DispatchRaysDimensions", "uint3()", {Op::BuiltIn, kLaunchSize}},
    {"WorldRayOrigin", "float3()", {Op::BuiltIn, kWorldOrigin}},
    {"WorldRayDirection", "float3()", {Op::BuiltIn, kWorldDirection}},
    {"ObjectRayOrigin", "float3()", {Op::BuiltIn, kObjectOrigin}},
    {"ObjectRayDirection", "float3()", {Op::BuiltIn, kObjectDirection}},
    {"RayTMin", "float()", {Op::BuiltIn, kMinimumT}},
    {"RayTCurrent", "float()", {Op::BuiltIn, kCurrentT}},
    {"RayFlags", "uint()", {Op::BuiltIn, kIncomingFlags}},
    {"InstanceIndex", "uint()", {Op::BuiltIn, kInstanceIndex}},
    {"InstanceID", "uint()", {Op::BuiltIn, kInstanceId}},
    {"GeometryIndex", "uint()", {Op::BuiltIn, kGeometryIndex}},
    {"PrimitiveIndex", "uint()", {Op::BuiltIn, kPrimitiveIndex}},
    {"HitKind", "uint()", {Op::BuiltIn, kHitKind}},
    {"ObjectToWorld", "float3x4()", {read_transform, kObjectToWorld}},
    {"ObjectToWorld3x4", "float3x4()", {read_transform, kObjectToWorld}},
    {"ObjectToWorld4x3", "float4x3()", {read_transform, kObjectToWorld}},
    {"WorldToObject", "float3x4()", {read_transform, kWorldToObject}},
    {"WorldToObject3x4", "float3x4()", {read_transform, kWorldToObject}},
    {"WorldToObject4x3", "float4x3()", {read_transform, kWorldToObject}},
};

consteval Intrinsic method(std::string_view name, Signature signature, uint32_t detail) {
  return {name, signature, {ask_query, detail}, objects(ObjectKind::RayQuery)};
}

constexpr Intrinsic kRayMethods[] = {
    {"TraceRayInline", "void(scene, uint, uint, ray)", start_query, objects(ObjectKind::RayQuery)},
    method("Proceed", "bool()", query::kProceed),
    method("Abort", "void()", query::kTerminate),
    method("CommitNonOpaqueTriangleHit", "void()", query::kConfirm),
    method("CommitProceduralPrimitiveHit", "void(float)", query::kGenerate),
    method("RayFlags", "uint()", query::kFlags),
    method("RayTMin", "float()", query::kMinimumT),
    method("WorldRayOrigin", "float3()", query::kWorldOrigin),
    method("WorldRayDirection", "float3()", query::kWorldDirection),
    method("CandidateProceduralPrimitiveNonOpaque", "bool()", query::kBoxIsOpaque),
    method("CandidateType", "uint()", query::kType | query::kCandidate),
    method("CommittedStatus", "uint()", query::kType | query::kCommitted),
    method("CandidateTriangleRayT", "float()", query::kT | query::kCandidate),
    method("CommittedRayT", "float()", query::kT | query::kCommitted),
#define HLSLC_BOTH_HITS(name, signature, opcode)                     \
  method("Candidate" name, signature, (opcode) | query::kCandidate), \
      method("Committed" name, signature, (opcode) | query::kCommitted)
    HLSLC_BOTH_HITS("InstanceID", "uint()", query::kInstanceId),
    HLSLC_BOTH_HITS("InstanceIndex", "uint()", query::kInstanceIndex),
    HLSLC_BOTH_HITS("InstanceContributionToHitGroupIndex", "uint()", query::kRecordOffset),
    HLSLC_BOTH_HITS("GeometryIndex", "uint()", query::kGeometryIndex),
    HLSLC_BOTH_HITS("PrimitiveIndex", "uint()", query::kPrimitiveIndex),
    HLSLC_BOTH_HITS("TriangleBarycentrics", "float2()", query::kBarycentrics),
    HLSLC_BOTH_HITS("TriangleFrontFace", "bool()", query::kFrontFace),
    HLSLC_BOTH_HITS("ObjectRayOrigin", "float3()", query::kObjectOrigin),
    HLSLC_BOTH_HITS("ObjectRayDirection", "float3()", query::kObjectDirection),
    HLSLC_BOTH_HITS("ObjectToWorld3x4", "float3x4()", query::kObjectToWorld),
    HLSLC_BOTH_HITS("ObjectToWorld4x3", "float4x3()", query::kObjectToWorld),
    HLSLC_BOTH_HITS("WorldToObject3x4", "float3x4()", query::kWorldToObject),
    HLSLC_BOTH_HITS("WorldToObject4x3", "float4x3()", query::kWorldToObject),
#undef HLSLC_BOTH_HITS
};

}  // namespace

std::span<const Intrinsic> ray_intrinsics() { return kRayFunctions; }
std::span<const Intrinsic> ray_query_methods() { return kRayMethods; }

}  // namespace hlslc::frontend
