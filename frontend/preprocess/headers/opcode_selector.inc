R"hlsl(#pragma once
#include <vk/spirv.h>
// Picks the SPIR-V instruction that suits a type of component, and applies it to anything made of such components.
namespace vk {
namespace hlslc_detail {

static const uint kOpConvertFToU = 109, kOpConvertFToS = 110, kOpConvertSToF = 111, kOpConvertUToF = 112,
                  kOpUConvert = 113, kOpSConvert = 114, kOpFConvert = 115, kOpBitcast = 124,
                  kOpSNegate = 126, kOpFNegate = 127, kOpIAdd = 128, kOpFAdd = 129, kOpISub = 130, kOpFSub = 131,
                  kOpIMul = 132, kOpFMul = 133, kOpUDiv = 134, kOpSDiv = 135, kOpFDiv = 136;

template <uint Opcode, typename Result, typename Operand>
[[vk::ext_instruction(Opcode)]] Result unary(Operand operand);
template <uint Opcode, typename Result, typename Left, typename Right>
[[vk::ext_instruction(Opcode)]] Result binary(Left left, Right right);

template <typename Component> struct Traits {
  static const bool is_float = (Component)0.5 != (Component)0;
  static const bool is_signed = (Component)-1 < (Component)0;
};

template <typename From, typename To> struct Conversion {
  static const bool keeps_width = sizeof(From) == sizeof(To);
  static const uint opcode =
      Traits<From>::is_float && Traits<To>::is_float ? (keeps_width ? kOpCopyObject : kOpFConvert)
      : Traits<From>::is_float ? (Traits<To>::is_signed ? kOpConvertFToS : kOpConvertFToU)
      : Traits<To>::is_float ? (Traits<From>::is_signed ? kOpConvertSToF : kOpConvertUToF)
      : keeps_width ? (Traits<From>::is_signed == Traits<To>::is_signed ? kOpCopyObject : kOpBitcast)
      : Traits<From>::is_signed || (Traits<To>::is_signed && sizeof(To) < sizeof(From)) ? kOpSConvert
      : kOpUConvert;
  // OpUConvert gives only unsigned integers, so widening one to a signed type takes a bitcast too.
  static const bool needs_two_steps = opcode == kOpUConvert && Traits<To>::is_signed;
};

// Scalars and vectors convert as in HLSL. Any other type takes one instruction.
template <typename From, typename To, typename Source> struct Converter {
  template <typename Result> static Result apply(Source source) {
    return unary<Conversion<From, To>::opcode, Result>(source);
  }
};
template <typename From, typename To> struct Converter<From, To, From> {
  template <typename Result> static Result apply(From source) { return (Result)source; }
};
template <typename From, typename To, int Count> struct Converter<From, To, vector<From, Count> > {
  template <typename Result> static Result apply(vector<From, Count> source) { return (Result)source; }
};

}

namespace util {

template <typename Component> struct ArithmeticSelector {
  static const bool is_float = hlslc_detail::Traits<Component>::is_float;
  static const uint negate = is_float ? hlslc_detail::kOpFNegate : hlslc_detail::kOpSNegate;
  static const uint add = is_float ? hlslc_detail::kOpFAdd : hlslc_detail::kOpIAdd;
  static const uint subtract = is_float ? hlslc_detail::kOpFSub : hlslc_detail::kOpISub;
  static const uint multiply = is_float ? hlslc_detail::kOpFMul : hlslc_detail::kOpIMul;
  static const uint divide = is_float ? hlslc_detail::kOpFDiv
                             : hlslc_detail::Traits<Component>::is_signed ? hlslc_detail::kOpSDiv : hlslc_detail::kOpUDiv;

  template <typename Whole> static Whole Negate(Whole a) { return hlslc_detail::unary<negate, Whole>(a); }
  template <typename Whole> static Whole Add(Whole a, Whole b) { return hlslc_detail::binary<add, Whole>(a, b); }
  template <typename Whole> static Whole Sub(Whole a, Whole b) { return hlslc_detail::binary<subtract, Whole>(a, b); }
  template <typename Whole> static Whole Mul(Whole a, Whole b) { return hlslc_detail::binary<multiply, Whole>(a, b); }
  template <typename Whole> static Whole Div(Whole a, Whole b) { return hlslc_detail::binary<divide, Whole>(a, b); }
};

template <typename From, typename To> struct ConversionSelector {
  template <typename Result, typename Source> static Result Convert(Source source) {
    return hlslc_detail::Converter<From, To, Source>::template apply<Result>(source);
  }
};

}
}
)hlsl"
