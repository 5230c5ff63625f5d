#include "frontend/intrinsics/intrinsic.h"
#include "ir/target.h"
#include "support/messages/lower.h"

namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Value;

Value clip(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  Value is_outside = builder.compare(Op::Less, call[0], call.constants.zero(builder.type_of(call[0])));
  if (builder.info_of(is_outside).count > 1) is_outside = builder.emit(Op::Any, ir::kBool, {is_outside});
  const Value branch = builder.begin_if(is_outside);
  emit_discard(builder);
  builder.begin_else(branch);
  builder.end(branch);
  return {};
}

// Vulkan differentiates 32-bit floats only.
Value derivative(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  return builder.convert(builder.unary(call.row.lowering.op, builder.convert(call[0], ir::Scalar::F32)),
                         builder.info_of(call[0]).scalar);
}

// The offset is the low four bits of each integer, signed, in sixteenths of a pixel.
Value interpolate_snapped(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Value steps = builder.emit(Op::ExtractBits, builder.type_of(call[1]),
                                   {call[1], call.constants.uint32(0), call.constants.uint32(4)});
  const Value offset = builder.convert(steps, ir::Scalar::F32);
  return builder.emit(Op::InterpolateAtOffset, call.result,
                      {call[0], builder.binary(Op::Multiply, offset, call.number(builder.type_of(offset), 1.0 / 16))});
}

Value print(IntrinsicCall& call) {
  const Expression& format = *call.source.operands[0];
  for (const Expression* argument : call.source.operands.subspan(1)) {
    if (is_plain_data(argument->type)) continue;
    call.builder.module.compilation.diagnostics.report(argument->range, msg::printf_argument);
  }
  if (format.kind == ExpressionKind::String)
    return call.builder.emit(Op::Printf, ir::kVoid, call.arguments.subspan(1), format.text.index);
  call.builder.module.compilation.diagnostics.report(format.range, msg::printf_format);
  return {};
}

Value set_execution_mode(IntrinsicCall& call) {
  ir::Module& module = call.builder.module;
  const ir::Body& body = call.builder.body;
  const bool takes_ids = call.row.lowering.detail != 0;
  for (size_t i = 1; i < call.arguments.size(); ++i) {
    const Value pointer = is_op(body, call[i], Op::Load) ? body.operand(body[call[i]], 0) : Value{};
    const bool is_specialised =
        pointer.is_global() && module.globals[pointer.index()].space == ir::Space::Specialisation;
    if (takes_ids && is_specialised) {
      call.arguments[i] = pointer;
    } else {
      call.constant_argument(i);
    }
  }
  module.execution_modes.push_back(
      {call.constant_argument(0), {call.arguments.begin() + 1, call.arguments.end()}, takes_ids});
  return {};
}

Value use_stream(IntrinsicCall& call) {
  const Value operands[] = {call.object, call[0]};
  return call.builder.emit(call.row.lowering.op, ir::kVoid, std::span(operands, 1 + call.arguments.size()));
}

Value since_model_6_10(IntrinsicCall& call) {
  call.require_model(10);
  return call.builder.emit(call.row.lowering.op, call.result, {}, call.row.lowering.detail);
}

// This is an error only if an entry point reaches the call, since headers are shared with Direct3D builds.
Value refuse_direct3d_only(IntrinsicCall& call) {
  call.builder.module.compilation.diagnostics.fatal(call.source.location, msg::no_vulkan_equivalent(call.row.name));
}

constexpr Intrinsic kStageFunctions[] = {
    {"clip", "void(F*)", clip},
    {"ddx", "F*(F*)", {derivative, Op::Ddx}},
    {"ddy", "F*(F*)", {derivative, Op::Ddy}},
    {"fwidth", "F*(F*)", {derivative, Op::Fwidth}},
    {"ddx_fine", "F*(F*)", {derivative, Op::DdxFine}},
    {"ddy_fine", "F*(F*)", {derivative, Op::DdyFine}},
    {"ddx_coarse", "F*(F*)", {derivative, Op::DdxCoarse}},
    {"ddy_coarse", "F*(F*)", {derivative, Op::DdyCoarse}},
    {"IsHelperLane", "bool()", Op::IsHelperLane},
    {"EvaluateAttributeCentroid", "N*(N*)", Op::InterpolateAtCentroid},
    {"EvaluateAttributeAtCentroid", "N*(N*)", Op::InterpolateAtCentroid},
    {"EvaluateAttributeAtSample", "N*(N*, uint)", Op::InterpolateAtSample},
    {"EvaluateAttributeSnapped", "N*(N*, int2)", interpolate_snapped},
    {"GetAttributeAtVertex", "A*(A*, uint)", Op::AttributeAtVertex},
    {"SetMeshOutputCounts", "void(uint, uint)", Op::SetMeshOutputs},
    {"DispatchMesh", "void(uint, uint, uint, ref struct)", Op::DispatchMesh},
    {"GetRemainingRecursionLevels", "uint()", {Op::BuiltIn, spv::BuiltInRemainingRecursionLevelsAMDX}},
    {"NonUniformResourceIndex", "A*(A*)", Op::NonUniform},
    {"CheckAccessFullyMapped", "bool(uint)", Op::TexelsResident},
    {"printf", "void(string, ...)", print},
    {"DebugBreak", "void()", {since_model_6_10, Op::DebugBreak}, 0, Rule::Model610},
    {"GetGroupWaveIndex", "uint()", {since_model_6_10, Op::BuiltIn, spv::BuiltInSubgroupId}, 0, Rule::Model610},
    {"GetGroupWaveCount", "uint()", {since_model_6_10, Op::BuiltIn, spv::BuiltInNumSubgroups}, 0, Rule::Model610},
    {"dx::IsDebuggingEnabled", "bool()", refuse_direct3d_only},
    {"GetRenderTargetSampleCount", "uint()", refuse_direct3d_only},
    {"GetRenderTargetSamplePosition", "float2(int)", refuse_direct3d_only},
    {"abort", "void()", refuse_direct3d_only},
    {"ProcessIsolineTessFactors", "void(float, float, out float, out float)", refuse_direct3d_only},
    {"ProcessTriTessFactorsAvg", "void(float3, float, out float3, out float, out float)", refuse_direct3d_only},
    {"ProcessTriTessFactorsMax", "void(float3, float, out float3, out float, out float)", refuse_direct3d_only},
    {"ProcessTriTessFactorsMin", "void(float3, float, out float3, out float, out float)", refuse_direct3d_only},
    {"ProcessQuadTessFactorsAvg", "void(float4, float, out float4, out float2, out float2)", refuse_direct3d_only},
    {"ProcessQuadTessFactorsMax", "void(float4, float, out float4, out float2, out float2)", refuse_direct3d_only},
    {"ProcessQuadTessFactorsMin", "void(float4, float, out float4, out float2, out float2)", refuse_direct3d_only},
    {"Process2DQuadTessFactorsAvg", "void(float4, float2, out float4, out float2, out float2)", refuse_direct3d_only},
    {"Process2DQuadTessFactorsMax", "void(float4, float2, out float4, out float2, out float2)", refuse_direct3d_only},
    {"Process2DQuadTessFactorsMin", "void(float4, float2, out float4, out float2, out float2)", refuse_direct3d_only},
    {"vk::ReadClock", "ulong(uint)", Op::ReadClock},
    {"vk::ext_execution_mode", "void(uint, ...)", {set_execution_mode, 0}},
    {"vk::ext_execution_mode_id", "void(uint, ...)", {set_execution_mode, 1}},
};

constexpr ObjectSet kStreams = objects(ObjectKind::PointStream, ObjectKind::LineStream, ObjectKind::TriangleStream);

constexpr Intrinsic kStageMethods[] = {
    {"Append", "void(T)", {use_stream, Op::StreamAppend}, kStreams},
    {"RestartStrip", "void()", {use_stream, Op::StreamRestart}, kStreams},
};

}  // namespace

void emit_discard(ir::Builder& builder) {
  builder.emit(ir::discard_demotes(builder.module.compilation.options) ? Op::Demote : Op::Kill, ir::kVoid);
}

std::span<const Intrinsic> stage_intrinsics() { return kStageFunctions; }
std::span<const Intrinsic> stage_methods() { return kStageMethods; }

}  // namespace hlslc::frontend
