#include <algorithm>

#include "frontend/intrinsics/intrinsic.h"
#include "support/messages/lower.h"

// Texture methods. They return texels in the IR image's type, and the caller converts those to a bool or struct if
// needed.
namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Scalar;
using ir::Value;
using enum ObjectKind;

// Which arguments follow the coordinate, in this order, before the offset, the clamp and the status.
enum : uint16_t { kCompare = 1, kBias = 2, kLevel = 4, kGradients = 8, kLevelZero = 16, kComponentShift = 8 };

ir::ResourceInfo image_of(const IntrinsicCall& call) {
  return call.builder.module.types.resource_info(call.builder.type_of(call.object));
}
ir::TypeInfo texel_of(const IntrinsicCall& call) {
  return call.builder.module.types[call.builder.info_of(call.object).element];
}

// Takes a call's arguments in order, and sets its `out` status if it has one.
class Cursor {
 public:
  explicit Cursor(IntrinsicCall& call) : call_(call) {
    const auto parameters = call.source.intrinsic->parameters;
    has_status_ = parameters.back().passing == Passing::Out;
  }

  size_t left() const { return call_.arguments.size() - has_status_ - next_; }
  Value take(bool is_wanted = true) { return is_wanted && left() > 0 ? call_[next_++] : Value{}; }
  Value take_sampler() { return take(!image_of(call_).combined); }
  Value take_offset() {
    const Value offset = take(image_of(call_).dimension != ir::ImageDimension::Cube);
    return offset && offset != call_.constants.zero(call_.builder.type_of(offset)) ? offset : Value{};
  }

  Value emit(Op op, ir::Type type, std::initializer_list<Value> operands) {
    ir::Builder& builder = call_.builder;
    if (!has_status_) return builder.emit(op, type, operands);
    const ir::Type members[] = {ir::kUint, type};
    const Value pair = builder.emit(op, builder.module.types.tuple(members), operands, ir::kSparse);
    call_.arguments.back() = builder.extract(pair, 0);
    return builder.extract(pair, 1);
  }

  Value emit_texel(Op op, std::initializer_list<Value> operands) {
    const ir::TypeInfo texel = texel_of(call_);
    return call_.builder.slice(emit(op, ir::numeric_type(texel.scalar, 4), operands), 0, texel.count);
  }

 private:
  IntrinsicCall& call_;
  size_t next_ = 0;
  bool has_status_;
};

Value sample(IntrinsicCall& call) {
  const uint32_t form = call.row.lowering.detail;
  Cursor cursor(call);
  const Value sampler = cursor.take_sampler();
  const Value coordinate = cursor.take();
  const Value compare = cursor.take(form & kCompare);
  if (compare && !ir::is_float(texel_of(call).scalar)) {
    call.builder.module.compilation.diagnostics.report(call.source.location, msg::needs_float_texture(call.row.name));
  }
  Value bias = cursor.take(form & kBias);
  Value level = form & kLevelZero ? call.number(ir::kFloat, 0) : cursor.take(form & kLevel);
  const Value ddx = cursor.take(form & kGradients);
  const Value ddy = cursor.take(form & kGradients);
  const Value offset = cursor.take_offset();
  Value minimum_level = cursor.take();
  if (!level && !ddx && call.builder.module.compilation.rules.samples_level_zero) {
    level = bias ? std::exchange(bias, {}) : call.number(ir::kFloat, 0);
    if (minimum_level) level = call.builder.binary(Op::Max, level, std::exchange(minimum_level, {}));
  }
  const std::initializer_list<Value> operands{call.object, sampler, coordinate, compare, bias,
                                              level,       ddx,     ddy,        offset,  minimum_level};
  return compare ? cursor.emit(Op::Sample, ir::kFloat, operands) : cursor.emit_texel(Op::Sample, operands);
}

Value gather(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const uint32_t form = call.row.lowering.detail;
  Cursor cursor(call);
  const Value sampler = cursor.take_sampler();
  const Value coordinate = cursor.take();
  const Value compare = cursor.take(form & kCompare);
  const Value component = compare ? Value{} : call.constants.int32(static_cast<int32_t>(form >> kComponentShift));
  const auto gather_at = [&](Value offset) {
    return cursor.emit(Op::Gather, ir::numeric_type(texel_of(call).scalar, 4),
                       {call.object, sampler, coordinate, compare, component, offset});
  };
  if (compare && form >> kComponentShift) {
    builder.module.compilation.diagnostics.report(call.source.location, msg::compare_other_channel(call.row.name));
  }
  if (cursor.left() < 4) return gather_at(cursor.take_offset());
  const Value offsets[] = {cursor.take(), cursor.take(), cursor.take(), cursor.take()};
  if (std::all_of(std::begin(offsets), std::end(offsets), [](Value offset) { return offset.is_constant(); })) {
    return gather_at(builder.construct(builder.module.types.array(builder.type_of(offsets[0]), 4), offsets));
  }
  SmallVector<Value, 4> lanes;
  for (uint32_t i = 0; i < 4; ++i) lanes.push_back(builder.extract(gather_at(offsets[i]), i));
  return builder.construct(ir::numeric_type(texel_of(call).scalar, 4), lanes);
}

Value load(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const ir::ResourceInfo image = image_of(call);
  Cursor cursor(call);
  Value coordinate = cursor.take(image.dimension != ir::ImageDimension::Subpass);
  Value level;
  if (call.row.lowering.detail & kLevel) {
    const uint32_t lanes = builder.info_of(coordinate).count - 1;
    level = builder.extract(coordinate, lanes);
    coordinate = builder.slice(coordinate, 0, lanes);
  }
  const Value sample_index = cursor.take(image.multisampled);
  return cursor.emit_texel(Op::ImageLoad, {call.object, coordinate, level, sample_index, cursor.take_offset()});
}

Value level_of_detail(IntrinsicCall& call) {
  Cursor cursor(call);
  const Value sampler = cursor.take_sampler();
  const Value coordinate = cursor.take();
  const Value both =
      call.builder.emit(Op::ImageLod, ir::numeric_type(Scalar::F32, 2), {call.object, sampler, coordinate});
  return call.builder.extract(both, call.row.lowering.detail);
}

Value dimensions(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const ir::ResourceInfo image = image_of(call);
  const bool takes_level = call.row.lowering.detail & kLevel;
  const bool has_levels = !image.writable && !image.multisampled && image.dimension != ir::ImageDimension::Buffer;
  const uint32_t lanes =
      (image.dimension == ir::ImageDimension::Cube ? 2 : dimension_count(image.dimension)) + image.arrayed;
  Value level = has_levels ? call.constants.uint32(0) : Value{};
  if (takes_level) level = call[0];
  const Value size = builder.emit(Op::ImageSize, ir::numeric_type(Scalar::U32, lanes), {call.object, level});
  for (uint32_t i = 0; i < lanes; ++i) call.arguments[takes_level + i] = builder.extract(size, i);
  if (takes_level || image.multisampled)
    call.arguments.back() = builder.emit(takes_level ? Op::ImageLevels : Op::ImageSamples, ir::kUint, {call.object});
  return {};
}

// Vulkan has no query for this, so it assumes the standard sample patterns. The pattern for n samples starts at entry
// n.
Value sample_position(IntrinsicCall& call) {
  constexpr int8_t kSixteenths[32][2] = {{0, 0},  {0, 0},   {4, 4},   {-4, -4}, {-2, -6}, {6, -2},  {-6, 2}, {2, 6},
                                         {1, -3}, {-1, 3},  {5, 1},   {-3, -5}, {-5, 5},  {-7, -1}, {3, 7},  {7, -7},
                                         {1, 1},  {-1, -3}, {-3, 2},  {4, -1},  {-5, -2}, {2, 5},   {5, 3},  {3, -5},
                                         {-2, 6}, {0, -7},  {-4, -6}, {-6, 4},  {-8, 0},  {7, -4},  {6, 7},  {-7, -8}};
  ir::Builder& builder = call.builder;
  SmallVector<Value, 32> positions;
  for (const auto& [x, y] : kSixteenths) {
    positions.push_back(
        builder.construct(call.result, {call.number(ir::kFloat, x / 16.0), call.number(ir::kFloat, y / 16.0)}));
  }
  const ir::Type type = builder.module.types.array(call.result, 32);
  const Value table = builder.variable(type);
  builder.store(table, builder.construct(type, positions));
  const Value count = builder.emit(Op::ImageSamples, ir::kUint, {call.object});
  const Value zero = call.constants.uint32(0);
  const Value spare_bits =
      builder.binary(Op::And, count, builder.binary(Op::Subtract, count, call.constants.uint32(1)));
  Value is_known = builder.compare(Op::Equal, spare_bits, zero);
  is_known = builder.binary(Op::And, is_known, builder.compare(Op::LessEqual, count, call.constants.uint32(16)));
  is_known = builder.binary(Op::And, is_known, builder.compare(Op::Less, call[0], count));
  return builder.load(builder.access(table, builder.select(is_known, builder.binary(Op::Add, count, call[0]), zero)));
}

constexpr ObjectSet kPlanes = objects(Texture2D, Texture2DArray);
constexpr ObjectSet kComparable = kPlanes | objects(Texture1D, Texture1DArray);
constexpr ObjectSet kOffsettable = kComparable | objects(Texture3D);
constexpr ObjectSet kCubes = objects(TextureCube, TextureCubeArray);
constexpr ObjectSet kMultisampled = objects(Texture2DMS, Texture2DMSArray);
constexpr ObjectSet kWritableMultisampled = objects(RWTexture2DMS, RWTexture2DMSArray);
constexpr ObjectSet kFlatOfOne = objects(Buffer, RWBuffer, OrderedBuffer, RWTexture1D, OrderedTexture1D);
constexpr ObjectSet kFlatOfTwo = objects(RWTexture1DArray, RWTexture2D, OrderedTexture1DArray, OrderedTexture2D);
constexpr ObjectSet kFlatOfThree = objects(RWTexture2DArray, RWTexture3D, OrderedTexture2DArray, OrderedTexture3D);
constexpr ObjectSet kLevelsOfTwo = objects(Texture1DArray, Texture2D, TextureCube);
constexpr ObjectSet kLevelsOfThree = objects(Texture2DArray, Texture3D, TextureCubeArray);

#define HLSLC_GATHER(name, leading, form)                                                      \
  {name, "E4(" leading ", int2?, out uint)", {gather, form}, kPlanes},                         \
      {name, "E4(" leading ", int2, int2, int2, int2, out uint?)", {gather, form}, kPlanes}, { \
    name, "E4(" leading ", out uint?)", {gather, form}, kCubes                                 \
  }

constexpr Intrinsic kTextureMethods[] = {
    {"Sample", "T(sampler, float@, int%?, float, out uint)", sample, kOffsettable, Rule::FloatTexture},
    {"Sample", "T(sampler, float@, float?, out uint)", sample, kCubes, Rule::FloatTexture},
    {"SampleLevel", "T(sampler, float@, float, int%?, out uint)", {sample, kLevel}, kOffsettable, Rule::FloatTexture},
    {"SampleLevel", "T(sampler, float@, float, out uint?)", {sample, kLevel}, kCubes, Rule::FloatTexture},
    {"Load", "T(int+, int%?, out uint)", {load, kLevel}, kOffsettable},
    {"Load", "T(int@, int, int%?, out uint)", load, kMultisampled},
    {"Load", "T(int@, int, out uint?)", load, kWritableMultisampled},
    {"Load", "T(int@, out uint?)", load, kFlatOfOne | kFlatOfTwo | kFlatOfThree},
    {"SampleBias",
     "T(sampler, float@, float, int%?, float, out uint)",
     {sample, kBias},
     kOffsettable,
     Rule::FloatTexture},
    {"SampleBias", "T(sampler, float@, float, float?, out uint)", {sample, kBias}, kCubes, Rule::FloatTexture},
    {"SampleGrad",
     "T(sampler, float@, float%, float%, int%?, float, out uint)",
     {sample, kGradients},
     kOffsettable,
     Rule::FloatTexture},
    {"SampleGrad",
     "T(sampler, float@, float%, float%, float?, out uint)",
     {sample, kGradients},
     kCubes,
     Rule::FloatTexture},
    {"SampleCmp", "float(comparison, float@, float, int%?, float, out uint)", {sample, kCompare}, kComparable},
    {"SampleCmp", "float(comparison, float@, float, float?, out uint)", {sample, kCompare}, kCubes},
    {"SampleCmpLevelZero",
     "float(comparison, float@, float, int%?, out uint)",
     {sample, kCompare | kLevelZero},
     kComparable},
    {"SampleCmpLevelZero", "float(comparison, float@, float, out uint?)", {sample, kCompare | kLevelZero}, kCubes},
    {"SampleCmpLevel",
     "float(comparison, float@, float, float, int%?, out uint)",
     {sample, kCompare | kLevel},
     kComparable},
    {"SampleCmpLevel", "float(comparison, float@, float, float, out uint?)", {sample, kCompare | kLevel}, kCubes},
    {"SampleCmpBias",
     "float(comparison, float@, float, float, int%?, float, out uint)",
     {sample, kCompare | kBias},
     kComparable},
    {"SampleCmpBias", "float(comparison, float@, float, float, float?, out uint)", {sample, kCompare | kBias}, kCubes},
    {"SampleCmpGrad",
     "float(comparison, float@, float, float%, float%, int%?, float, out uint)",
     {sample, kCompare | kGradients},
     kComparable},
    {"SampleCmpGrad",
     "float(comparison, float@, float, float%, float%, float?, out uint)",
     {sample, kCompare | kGradients},
     kCubes},
    HLSLC_GATHER("Gather", "sampler, float@", 0),
    HLSLC_GATHER("GatherRed", "sampler, float@", 0),
    HLSLC_GATHER("GatherGreen", "sampler, float@", 1 << kComponentShift),
    HLSLC_GATHER("GatherBlue", "sampler, float@", 2 << kComponentShift),
    HLSLC_GATHER("GatherAlpha", "sampler, float@", 3 << kComponentShift),
    HLSLC_GATHER("GatherCmp", "comparison, float@, float", kCompare),
    HLSLC_GATHER("GatherCmpRed", "comparison, float@, float", kCompare),
    HLSLC_GATHER("GatherCmpGreen", "comparison, float@, float", kCompare | 1 << kComponentShift),
    HLSLC_GATHER("GatherCmpBlue", "comparison, float@, float", kCompare | 2 << kComponentShift),
    HLSLC_GATHER("GatherCmpAlpha", "comparison, float@, float", kCompare | 3 << kComponentShift),
    {"GetDimensions", "void(out uint)", dimensions, kFlatOfOne | objects(Texture1D)},
    {"GetDimensions", "void(out uint, out uint)", dimensions, kFlatOfTwo | kLevelsOfTwo},
    {"GetDimensions", "void(out uint, out uint, out uint)", dimensions,
     kFlatOfThree | kLevelsOfThree | objects(Texture2DMS, RWTexture2DMS)},
    {"GetDimensions", "void(out uint, out uint, out uint, out uint)", dimensions,
     objects(Texture2DMSArray, RWTexture2DMSArray)},
    {"GetDimensions", "void(uint, out uint, out uint)", {dimensions, kLevel}, objects(Texture1D)},
    {"GetDimensions", "void(uint, out uint, out uint, out uint)", {dimensions, kLevel}, kLevelsOfTwo},
    {"GetDimensions", "void(uint, out uint, out uint, out uint, out uint)", {dimensions, kLevel}, kLevelsOfThree},
    {"CalculateLevelOfDetail", "float(sampler, float%)", {level_of_detail, 0}, kOffsettable | kCubes, Rule::AnySampler},
    {"CalculateLevelOfDetailUnclamped",
     "float(sampler, float%)",
     {level_of_detail, 1},
     kOffsettable | kCubes,
     Rule::AnySampler},
    {"GetSamplePosition", "float2(uint)", sample_position, kMultisampled | kWritableMultisampled},
    {"SubpassLoad", "T()", load, objects(SubpassInput)},
    {"SubpassLoad", "T(int)", load, objects(SubpassInputMS)},
};

#undef HLSLC_GATHER

}  // namespace

std::span<const Intrinsic> texture_methods() { return kTextureMethods; }

}  // namespace hlslc::frontend
