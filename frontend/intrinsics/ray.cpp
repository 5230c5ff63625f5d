#include "frontend/intrinsics/intrinsic.h"
#include "support/messages/lower.h"

namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Value;

// A query method's detail is its SPIR-V opcode, with a bit for which intersection it asks about.
constexpr uint32_t kOpcodeMask = 0xFFFF;
constexpr uint32_t kCandidate = 1 << 16;
constexpr uint32_t kCommitted = 1 << 17;

// The type that SPIR-V returns for this call. Transforms are always what HLSL calls a 4x3.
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

// Stores an argument in the global for its type in `space`, and returns that global. Calls share one per type.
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

// The terminator gets a block of its own, since the enclosing expression goes on emitting code after it.
Value end_shader(IntrinsicCall& call) {
  const Value block = call.builder.emit(Op::Block, ir::kVoid);
  call.builder.emit(call.row.lowering.op, ir::kVoid);
  call.builder.end(block);
  return {};
}

Value start_query(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const uint32_t declared = call.source.operands[0]->type->count;
  if (call[1].is_constant()) {
    check_micromap_flags(builder.module.compilation.diagnostics,
                         (declared & kQueryAllowsMicromaps) | (call.constant_argument(1) & ~kQueryAllowsMicromaps),
                         call.source.location);
  }
  const Value fixed_flags = call.constants.uint32(declared & ~kQueryAllowsMicromaps);
  SmallVector<Value, 12> operands{call.object, call[0], builder.binary(Op::Or, call[1], fixed_flags), call[2]};
  add_ray(builder, call[3], operands);
  return builder.emit(Op::RayQuery, ir::kVoid, operands, spv::OpRayQueryInitializeKHR);
}

Value ask_query(IntrinsicCall& call) {
  const uint32_t detail = call.row.lowering.detail;
  SmallVector<Value> operands{call.object};
  operands.append(call.arguments);
  if (detail & (kCandidate | kCommitted)) operands.push_back(call.constants.uint32((detail & kCommitted) != 0));
  const Value answer = call.builder.emit(Op::RayQuery, given_type(call), operands, detail & kOpcodeMask);
  return detail == spv::OpRayQueryGetIntersectionCandidateAABBOpaqueKHR ? call.builder.unary(Op::Not, answer)
                                                                        : as_result(call, answer);
}

constexpr Intrinsic kRayFunctions[] = {
    {"TraceRay", "void(scene, uint, uint, uint, uint, uint, ray, inout struct)", trace_ray},
    {"CallShader", "void(uint, inout struct)", call_shader},
    {"ReportHit", "bool(float, uint, struct)", report_hit},
    {"IgnoreHit", "void()", {end_shader, Op::IgnoreHit}},
    {"AcceptHitAndEndSearch", "void()", {end_shader, Op::AcceptHit}},
    {"DispatchRaysIndex", "uint3()", {Op::BuiltIn, spv::BuiltInLaunchIdKHR}},
    {"DispatchRaysDimensions", "uint3()", {Op::BuiltIn, spv::BuiltInLaunchSizeKHR}},
    {"WorldRayOrigin", "float3()", {Op::BuiltIn, spv::BuiltInWorldRayOriginKHR}},
    {"WorldRayDirection", "float3()", {Op::BuiltIn, spv::BuiltInWorldRayDirectionKHR}},
    {"ObjectRayOrigin", "float3()", {Op::BuiltIn, spv::BuiltInObjectRayOriginKHR}},
    {"ObjectRayDirection", "float3()", {Op::BuiltIn, spv::BuiltInObjectRayDirectionKHR}},
    {"RayTMin", "float()", {Op::BuiltIn, spv::BuiltInRayTminKHR}},
    {"RayTCurrent", "float()", {Op::BuiltIn, spv::BuiltInRayTmaxKHR}},
    {"RayFlags", "uint()", {Op::BuiltIn, spv::BuiltInIncomingRayFlagsKHR}},
    {"InstanceIndex", "uint()", {Op::BuiltIn, spv::BuiltInInstanceId}},
    {"InstanceID", "uint()", {Op::BuiltIn, spv::BuiltInInstanceCustomIndexKHR}},
    {"GeometryIndex", "uint()", {Op::BuiltIn, spv::BuiltInRayGeometryIndexKHR}},
    {"PrimitiveIndex", "uint()", {Op::BuiltIn, spv::BuiltInPrimitiveId}},
    {"HitKind", "uint()", {Op::BuiltIn, spv::BuiltInHitKindKHR}},
    {"ObjectToWorld", "float3x4()", {read_transform, spv::BuiltInObjectToWorldKHR}},
    {"ObjectToWorld3x4", "float3x4()", {read_transform, spv::BuiltInObjectToWorldKHR}},
    {"ObjectToWorld4x3", "float4x3()", {read_transform, spv::BuiltInObjectToWorldKHR}},
    {"WorldToObject", "float3x4()", {read_transform, spv::BuiltInWorldToObjectKHR}},
    {"WorldToObject3x4", "float3x4()", {read_transform, spv::BuiltInWorldToObjectKHR}},
    {"WorldToObject4x3", "float4x3()", {read_transform, spv::BuiltInWorldToObjectKHR}},
};

consteval Intrinsic method(std::string_view name, Signature signature, uint32_t detail) {
  return {name, signature, {ask_query, detail}, objects(ObjectKind::RayQuery)};
}

constexpr Intrinsic kRayMethods[] = {
    {"TraceRayInline", "void(scene, uint, uint, ray)", start_query, objects(ObjectKind::RayQuery)},
    method("Proceed", "bool()", spv::OpRayQueryProceedKHR),
    method("Abort", "void()", spv::OpRayQueryTerminateKHR),
    method("CommitNonOpaqueTriangleHit", "void()", spv::OpRayQueryConfirmIntersectionKHR),
    method("CommitProceduralPrimitiveHit", "void(float)", spv::OpRayQueryGenerateIntersectionKHR),
    method("RayFlags", "uint()", spv::OpRayQueryGetRayFlagsKHR),
    method("RayTMin", "float()", spv::OpRayQueryGetRayTMinKHR),
    method("WorldRayOrigin", "float3()", spv::OpRayQueryGetWorldRayOriginKHR),
    method("WorldRayDirection", "float3()", spv::OpRayQueryGetWorldRayDirectionKHR),
    method("CandidateProceduralPrimitiveNonOpaque", "bool()", spv::OpRayQueryGetIntersectionCandidateAABBOpaqueKHR),
    method("CandidateType", "uint()", spv::OpRayQueryGetIntersectionTypeKHR | kCandidate),
    method("CommittedStatus", "uint()", spv::OpRayQueryGetIntersectionTypeKHR | kCommitted),
    method("CandidateTriangleRayT", "float()", spv::OpRayQueryGetIntersectionTKHR | kCandidate),
    method("CommittedRayT", "float()", spv::OpRayQueryGetIntersectionTKHR | kCommitted),
#define HLSLC_BOTH_HITS(name, signature, opcode) \
  method("Candidate" name, signature, (opcode) | kCandidate), method("Committed" name, signature, (opcode) | kCommitted)
    HLSLC_BOTH_HITS("InstanceID", "uint()", spv::OpRayQueryGetIntersectionInstanceCustomIndexKHR),
    HLSLC_BOTH_HITS("InstanceIndex", "uint()", spv::OpRayQueryGetIntersectionInstanceIdKHR),
    HLSLC_BOTH_HITS("InstanceContributionToHitGroupIndex", "uint()",
                    spv::OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR),
    HLSLC_BOTH_HITS("GeometryIndex", "uint()", spv::OpRayQueryGetIntersectionGeometryIndexKHR),
    HLSLC_BOTH_HITS("PrimitiveIndex", "uint()", spv::OpRayQueryGetIntersectionPrimitiveIndexKHR),
    HLSLC_BOTH_HITS("TriangleBarycentrics", "float2()", spv::OpRayQueryGetIntersectionBarycentricsKHR),
    HLSLC_BOTH_HITS("TriangleFrontFace", "bool()", spv::OpRayQueryGetIntersectionFrontFaceKHR),
    HLSLC_BOTH_HITS("ObjectRayOrigin", "float3()", spv::OpRayQueryGetIntersectionObjectRayOriginKHR),
    HLSLC_BOTH_HITS("ObjectRayDirection", "float3()", spv::OpRayQueryGetIntersectionObjectRayDirectionKHR),
    HLSLC_BOTH_HITS("ObjectToWorld3x4", "float3x4()", spv::OpRayQueryGetIntersectionObjectToWorldKHR),
    HLSLC_BOTH_HITS("ObjectToWorld4x3", "float4x3()", spv::OpRayQueryGetIntersectionObjectToWorldKHR),
    HLSLC_BOTH_HITS("WorldToObject3x4", "float3x4()", spv::OpRayQueryGetIntersectionWorldToObjectKHR),
    HLSLC_BOTH_HITS("WorldToObject4x3", "float4x3()", spv::OpRayQueryGetIntersectionWorldToObjectKHR),
#undef HLSLC_BOTH_HITS
};

}  // namespace

void check_micromap_flags(Diagnostics& diagnostics, uint32_t flags, SourceLocation location) {
  if (!(flags & spv::RayFlagsForceOpacityMicromap2StateEXTMask) || (flags & kQueryAllowsMicromaps)) return;
  diagnostics.report(location, msg::micromaps_not_allowed);
}

std::span<const Intrinsic> ray_intrinsics() { return kRayFunctions; }
std::span<const Intrinsic> ray_query_methods() { return kRayMethods; }

}  // namespace hlslc::frontend
