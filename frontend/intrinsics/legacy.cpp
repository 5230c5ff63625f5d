#include "frontend/intrinsics/intrinsic.h"
#include "support/messages/effect.h"

// What only FXC has. In Direct3D 9's sampling the sampler holds its texture: Vulkan's combined image sampler.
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

// Effects hold texture shaders, which the application runs on the CPU. So a call is an error only if a shader reaches
// it.
Value refuse_noise(IntrinsicCall& call) {
  call.builder.module.compilation.diagnostics.report(call.source.location, msg::noise_outside_texture_shader);
  return call.constants.undefined(call.result);
}

Value resource_length(IntrinsicCall& call) {
  const ir::ResourceInfo info = call.builder.module.types.resource_info(call.builder.type_of(call.object));
  if (info.kind != ir::ResourceKind::Image) return call.builder.emit(Op::BufferLength, ir::kUint, {call.object});
  const bool has_levels = !info.writable && !info.multisampled && info.dimension != ImageDimension::Buffer;
  return call.builder.emit(Op::ImageSize, call.result, {call.object, has_levels ? call.constants.uint32(0) : Value{}});
}

constexpr ObjectSet kEveryObject = ~ObjectSet{0};
constexpr Intrinsic kImageLength = {"Length", "uint@()", resource_length, kEveryObject};
constexpr Intrinsic kBufferLength = {"Length", "uint()", resource_length, kEveryObject};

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
    {"noise", "float(F#)", refuse_noise, 0, Rule::TextureShader},
};

#undef HLSLC_SAMPLING

}  // namespace

std::span<const Intrinsic> legacy_intrinsics() { return kLegacyFunctions; }

const Intrinsic* length_property(const Type* object) {
  if (!object->is_resource() || object->is_block()) return nullptr;
  const ir::ResourceInfo info = info_of(object->object).resource;
  if (info.kind != ir::ResourceKind::Image) return object->element.type ? &kBufferLength : nullptr;
  return info.dimension == ImageDimension::Cube || info.dimension == ImageDimension::Subpass ? nullptr : &kImageLength;
}

}  // namespace hlslc::frontend
