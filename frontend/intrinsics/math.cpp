#include "frontend/intrinsics/fxc_arithmetic.h"
#include "frontend/intrinsics/intrinsic.h"

namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Scalar;
using ir::Value;

Scalar scalar_of(const IntrinsicCall& call) { return call.builder.info_of(call[0]).scalar; }
bool is_unsigned(Scalar scalar) { return ir::is_integer(scalar) && !ir::is_signed(scalar); }

Value absolute(IntrinsicCall& call) {
  return is_unsigned(scalar_of(call)) ? call[0] : call.builder.unary(Op::Abs, call[0]);
}

Value sign(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  return builder.convert(
      is_unsigned(scalar_of(call)) ? builder.convert(call[0], Scalar::Bool) : builder.unary(Op::Sign, call[0]),
      Scalar::I32);
}

Value reciprocal(IntrinsicCall& call) {
  const Value operands[] = {call.number(call.result, 1), call[0]};
  return emit_as_in_model(call.builder, Op::Divide, call.result, operands);
}

Value log10(IntrinsicCall& call) {
  constexpr double kLog10Of2 = 0.30102999566398120;
  const Value logarithm = emit_as_in_model(call.builder, Op::Log2, call.result, call.arguments);
  return call.builder.binary(Op::Multiply, logarithm, call.number(call.result, kLog10Of2));
}

Value ldexp(IntrinsicCall& call) {
  return call.builder.binary(Op::Multiply, call[0], call.builder.unary(Op::Exp2, call[1]));
}

Value multiply_add(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  if (ir::is_float(scalar_of(call))) {
    // Marked exact, so that the driver cannot fuse some mad() calls and split others, which would round differently.
    builder.flags.exact = true;
    const Value result = builder.emit(Op::Fma, call.result, call.arguments);
    builder.flags.exact = false;
    return result;
  }
  return builder.binary(Op::Add, builder.binary(Op::Multiply, call[0], call[1]), call[2]);
}

Value sincos(IntrinsicCall& call) {
  call.arguments[1] = call.builder.unary(Op::Sin, call[0]);
  call.arguments[2] = call.builder.unary(Op::Cos, call[0]);
  return {};
}

// modf and frexp: the pair's second member goes to the `out` argument.
Value split(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const ir::TypeInfo info = builder.info_of(call[0]);
  const Op op = call.row.lowering.op;
  const ir::Type members[] = {call.result, op == Op::Frexp ? ir::numeric_type(Scalar::I32, info.count) : call.result};
  const Value pair = builder.emit(op, builder.module.types.tuple(members), {call[0]});
  call.arguments[1] = builder.convert(builder.extract(pair, 1), info.scalar);
  return builder.extract(pair, 0);
}

Value is_finite(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Value is_nan = builder.emit(Op::IsNan, call.result, {call[0]});
  return builder.unary(Op::Not, builder.binary(Op::Or, is_nan, builder.emit(Op::IsInfinite, call.result, {call[0]})));
}

// Tests the exponent's bits, since a device may flush denormals before a float comparison.
Value is_normal(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const uint32_t width = ir::bit_width(scalar_of(call));
  const ir::Type type = ir::numeric_type(ir::integer_scalar(width, false), builder.info_of(call[0]).count);
  const Value mask = call.number(type, width == 16 ? 0x7C00 : 0x7F800000);
  const Value exponent = builder.binary(Op::And, builder.bitcast(call[0], type), mask);
  const Value is_not_small = builder.compare(Op::NotEqual, exponent, call.number(type, 0));
  return builder.binary(Op::And, is_not_small, builder.compare(Op::NotEqual, exponent, mask));
}

Value lighting(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const ir::Type type = builder.type_of(call[0]);
  const Value zero = call.number(type, 0);
  const Value one = call.number(type, 1);
  const Value diffuse = builder.binary(Op::Max, zero, call[0]);
  const Value is_unlit = builder.compare(Op::Less, builder.binary(Op::Min, call[0], call[1]), zero);
  const Value power = emit_as_in_model(builder, Op::Pow, type, call.arguments.subspan(1));
  const Value specular = builder.select(is_unlit, zero, power);
  return builder.construct(call.result, {one, diffuse, specular, one});
}

Value distance_vector(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Value first = builder.extract(call[0], 1);
  const Value product = builder.binary(Op::Multiply, first, builder.extract(call[1], 1));
  return builder.construct(call.result, {call.number(builder.type_of(product), 1), product, builder.extract(call[0], 2),
                                         builder.extract(call[1], 3)});
}

Value colour_to_bytes(IntrinsicCall& call) {
  constexpr double kScale = 255.001953;  // Direct3D's factor: just over 255, so that truncation does not lose a level
  constexpr uint8_t kBlueFirst[] = {2, 1, 0, 3};
  ir::Builder& builder = call.builder;
  const Value swapped = builder.swizzle(call[0], kBlueFirst);
  return builder.convert(builder.binary(Op::Multiply, swapped, call.number(builder.type_of(swapped), kScale)),
                         Scalar::I32);
}

constexpr Intrinsic kMathFunctions[] = {
    {"saturate", "D*(D*)", Op::Saturate},
    {"lerp", "F*(F*, F*, F*)", Op::Lerp},
    {"min", "N*(N*, N*)", Op::Min},
    {"max", "N*(N*, N*)", Op::Max},
    {"abs", "N*(N*)", absolute},
    {"clamp", "N*(N*, N*, N*)", Op::Clamp},
    {"normalize", "F#(F#)", Op::Normalize},
    {"length", "F(F#)", Op::Length},
    {"distance", "F(F#, F#)", Op::Distance},
    {"cross", "F3(F3, F3)", Op::Cross},
    {"reflect", "F#(F#, F#)", Op::Reflect},
    {"refract", "F#(F#, F#, F)", Op::Refract},
    {"faceforward", "F#(F#, F#, F#)", Op::FaceForward},
    {"sqrt", "F*(F*)", Op::Sqrt},
    {"rsqrt", "F*(F*)", Op::InverseSqrt},
    {"rcp", "D*(D*)", reciprocal},
    {"pow", "F*(F*, F*)", Op::Pow},
    {"exp", "F*(F*)", Op::Exp},
    {"exp2", "F*(F*)", Op::Exp2},
    {"log", "F*(F*)", Op::Log},
    {"log2", "F*(F*)", Op::Log2},
    {"log10", "F*(F*)", log10},
    {"ldexp", "F*(F*, F*)", ldexp},
    {"frexp", "F*(F*, out F*)", {split, Op::Frexp}},
    {"modf", "F*(F*, out F*)", {split, Op::Modf}},
    {"floor", "F*(F*)", Op::Floor},
    {"ceil", "F*(F*)", Op::Ceil},
    {"round", "F*(F*)", Op::Round},
    {"trunc", "F*(F*)", Op::Truncate},
    {"frac", "F*(F*)", Op::Fraction},
    {"fmod", "F*(F*, F*)", Op::Remainder},
    {"sign", "int*(N*)", sign},
    {"step", "F*(F*, F*)", Op::Step},
    {"smoothstep", "F*(F*, F*, F*)", Op::SmoothStep},
    {"mad", "N*(N*, N*, N*)", multiply_add},
    {"fma", "D*(D*, D*, D*)", Op::Fma},
    {"sin", "F*(F*)", Op::Sin},
    {"cos", "F*(F*)", Op::Cos},
    {"tan", "F*(F*)", Op::Tan},
    {"sincos", "void(F*, out F*, out F*)", sincos},
    {"asin", "F*(F*)", Op::Asin},
    {"acos", "F*(F*)", Op::Acos},
    {"atan", "F*(F*)", Op::Atan},
    {"atan2", "F*(F*, F*)", Op::Atan2},
    {"sinh", "F*(F*)", Op::Sinh},
    {"cosh", "F*(F*)", Op::Cosh},
    {"tanh", "F*(F*)", Op::Tanh},
    {"degrees", "F*(F*)", Op::Degrees},
    {"radians", "F*(F*)", Op::Radians},
    {"isnan", "bool*(D*)", Op::IsNan},
    {"isinf", "bool*(D*)", Op::IsInfinite},
    {"isfinite", "bool*(D*)", is_finite},
    {"isnormal", "bool*(F*)", is_normal},
    {"lit", "F4(F, F, F)", lighting},
    {"dst", "N4(N4, N4)", distance_vector},
    {"D3DCOLORtoUBYTE4", "int4(float4)", colour_to_bytes},
    {"and", "bool*(bool*, bool*)", Op::And},
    {"or", "bool*(bool*, bool*)", Op::Or},
    {"select", "A*(bool*, A*, A*)", Op::Select, 0, Rule::Select},
};

}  // namespace

std::span<const Intrinsic> math_intrinsics() { return kMathFunctions; }

}  // namespace hlslc::frontend
