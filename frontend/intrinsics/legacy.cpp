#include "frontend/intrinsics/intrinsic.h"

// Direct3D 9's sampling, in which the sampler holds its texture: Vulkan's combined image sampler.
namespace hlslc::frontend {
namespace {

using ir::ImageDimension;
using ir::Op;
using ir::Value;

// What the coordinate's fourth lane is, if anything.
enum class Fourth : uint8_t { Unused, Level, Bias, Divisor };

Value legacy_sample(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const auto dimension = static_cast<ImageDimension>(call.row.lowering.detail >> 8);
  const auto fourth = static_cast<Fourth>(call.row.lowering.detail & 0xFF);
  const uint32_t lanes = dimension_count(dimension);
  const Value extra = fourth == Fourth::Unused ? Value{} : builder.extract(call[1], 3);
  Value coordinate = builder.slice(call[1], 0, lanes);
  if (fourth == Fourth::Divisor) coordinate = builder.binary(Op::Divide, coordinate, builder.splat(extra, lanes));
  // Direct3D 9 has no 1D textures, only 2D ones of one row.
  const auto widened = [&](Value value, double second_lane) {
    if (!value || dimension != ImageDimension::D1) return value;
    return builder.construct(ir::numeric_type(ir::Scalar::F32, 2), {value, call.number(ir::kFloat, second_lane)});
  };
  const ImageDimension sampled = dimension == ImageDimension::D1 ? ImageDimension::D2 : dimension;
  Value bias = fourth == Fourth::Bias ? extra : Value{};
  Value level = fourth == Fourth::Level ? extra : Value{};
  if (!level && !call[2] && call.builder.module.compilation.rules.samples_level_zero)
    level = bias ? std::exchange(bias, {}) : call.number(ir::kFloat, 0);
  return builder.emit(
      Op::Sample, call.result,
      {{}, call[0], widened(coordinate, 0.5), {}, bias, level, widened(call[2], 0), widened(call[3], 0), {}, {}},
      static_cast<uint32_t>(sampled) << ir::kDimensionShift);
}

consteval Intrinsic row(std::string_view name, Signature signature, ImageDimension dimension,
                        Fourth fourth = Fourth::Unused) {
  return {name,
          signature,
          {legacy_sample, static_cast<uint32_t>(dimension) << 8 | static_cast<uint32_t>(fourth)},
          0,
          Rule::Legacy};
}

#define HLSLC_SAMPLING(name, coordinate, dimension)                                                   \
  row(name, "float4(sampler, " coordinate ")", dimension),                                            \
      row(name, "float4(sampler, " coordinate ", " coordinate ", " coordinate ")", dimension),        \
      row(name "grad", "float4(sampler, " coordinate ", " coordinate ", " coordinate ")", dimension), \
      row(name "lod", "float4(sampler, float4)", dimension, Fourth::Level),                           \
      row(name "bias", "float4(sampler, float4)", dimension, Fourth::Bias),                           \
      row(name "proj", "float4(sampler, float4)", dimension, Fourth::Divisor)

constexpr Intrinsic kLegacyFunctions[] = {
    HLSLC_SAMPLING("tex1D", "float", ImageDimension::D1),
    HLSLC_SAMPLING("tex2D", "float2", ImageDimension::D2),
    HLSLC_SAMPLING("tex3D", "float3", ImageDimension::D3),
    HLSLC_SAMPLING("texCUBE", "float3", ImageDimension::Cube),
};

#undef HLSLC_SAMPLING

}  // namespace

std::span<const Intrinsic> legacy_intrinsics() { return kLegacyFunctions; }

}  // namespace hlslc::frontend
