R"hlsl(#pragma once
#if __SPIRV_MAJOR_VERSION__ == 1 && __SPIRV_MINOR_VERSION__ < 6
#error cooperative matrices need SPIR-V 1.6; add -fspv-target-env=vulkan1.3
#endif
#include <vk/opcode_selector.h>

namespace vk {
namespace hlslc_detail {

static const uint kOpLoad = 61, kOpStore = 62, kOpAccessChain = 65, kOpCompositeConstruct = 80,
                  kOpMatrixTimesScalar = 143, kOpTypeMatrix = 4456, kOpMatrixLoad = 4457, kOpMatrixStore = 4458,
                  kOpMatrixMulAdd = 4459, kOpMatrixLength = 4460;
static const uint kFunctionStorage = 7, kMatrixCapability = 6022, kMemoryModelCapability = 5345;
static const uint kMakeVisible = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;
static const uint kMakeAvailable = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;

// A place is an element of a buffer, and an address is a pointer that the shader holds as a value.
template <typename Matrix, typename Element>
[[vk::ext_instruction(kOpMatrixLoad)]]
Matrix load_place([[vk::ext_reference]] Element place, uint layout, uint stride, [[vk::ext_literal]] uint access);
template <typename Matrix, typename Element>
[[vk::ext_instruction(kOpMatrixLoad)]]
Matrix load_place([[vk::ext_reference]] Element place, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
template <typename Matrix, typename Address>
[[vk::ext_instruction(kOpMatrixLoad)]]
Matrix load_address(Address address, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);

template <typename Element, typename Matrix>
[[vk::ext_instruction(kOpMatrixStore)]]
void store_place([[vk::ext_reference]] Element place, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint access);
template <typename Element, typename Matrix>
[[vk::ext_instruction(kOpMatrixStore)]]
void store_place([[vk::ext_reference]] Element place, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint access,
                 uint scope);
template <typename Address, typename Matrix>
[[vk::ext_instruction(kOpMatrixStore)]]
void store_address(Address address, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);

template <typename Component, typename Matrix>
[[vk::ext_instruction(kOpAccessChain)]]
SpirvOpaqueType<kOpTypePointer, Literal<integral_constant<uint, kFunctionStorage> >, Component>
component_at([[vk::ext_reference]] Matrix whole, uint index);

template <typename Matrix>
[[vk::ext_instruction(kOpMatrixLength)]] uint length_of();

template <typename Sum, typename Left, typename Right>
[[vk::ext_instruction(kOpMatrixMulAdd)]] Sum multiply_add(Left left, Right right, Sum addend, [[vk::ext_literal]] uint operands);

template <typename Component> struct SignOperands {
  static const uint value = Traits<Component>::is_signed && !Traits<Component>::is_float ? 0xF : 0;
};

// The type that a conversion passes through.
template <typename To, bool NeedsTwoSteps> struct Halfway { using type = To; };
template <> struct Halfway<int, true> { using type = uint; };
template <> struct Halfway<int64_t, true> { using type = uint64_t; };

}

namespace khr {

// A matrix whose components are spread over the invocations of a scope, which must all make each call together.
// In memory, `stride` counts the elements of the buffer or array from one row or column to the next.
template <typename Component, Scope Owners, uint Rows, uint Columns, CooperativeMatrixUse Use>
struct CooperativeMatrix {
  using SpirvMatrixType =
      SpirvOpaqueType<hlslc_detail::kOpTypeMatrix, Component, integral_constant<uint, Owners>,
                      integral_constant<uint, Rows>, integral_constant<uint, Columns>, integral_constant<uint, Use> >;
  using Arithmetic = util::ArithmeticSelector<Component>;
  static const bool hasSignedIntegerComponentType = hlslc_detail::SignOperands<Component>::value != 0;

  [[vk::ext_extension("SPV_KHR_cooperative_matrix")]]
  [[vk::ext_capability(hlslc_detail::kMatrixCapability)]]
  [[vk::ext_capability(hlslc_detail::kMemoryModelCapability)]]
  SpirvMatrixType _matrix;

  static CooperativeMatrix holding(SpirvMatrixType value) {
    CooperativeMatrix result;
    result._matrix = value;
    return result;
  }
  static CooperativeMatrix Splat(Component value) {
    return holding(hlslc_detail::unary<hlslc_detail::kOpCompositeConstruct, SpirvMatrixType>(value));
  }

  // The components that this invocation holds.
  static uint GetLength() { return hlslc_detail::length_of<SpirvMatrixType>(); }
  Component Get(uint index) {
    SpirvMatrixType copy = _matrix;
    return hlslc_detail::unary<hlslc_detail::kOpLoad, Component>(hlslc_detail::component_at<Component>(copy, index));
  }
  void Set(Component value, uint index) {
    SpirvMatrixType copy = _matrix;
    hlslc_detail::binary<hlslc_detail::kOpStore, void>(hlslc_detail::component_at<Component>(copy, index), value);
    _matrix = copy;
  }

  CooperativeMatrix negate() { return holding(Arithmetic::Negate(_matrix)); }
  CooperativeMatrix operator+(CooperativeMatrix right) { return holding(Arithmetic::Add(_matrix, right._matrix)); }
  CooperativeMatrix operator-(CooperativeMatrix right) { return holding(Arithmetic::Sub(_matrix, right._matrix)); }
  CooperativeMatrix operator*(CooperativeMatrix right) { return holding(Arithmetic::Mul(_matrix, right._matrix)); }
  CooperativeMatrix operator/(CooperativeMatrix right) { return holding(Arithmetic::Div(_matrix, right._matrix)); }
  CooperativeMatrix operator*(Component factor) {
    return holding(hlslc_detail::binary<hlslc_detail::kOpMatrixTimesScalar, SpirvMatrixType>(_matrix, factor));
  }

  template <typename To> CooperativeMatrix<To, Owners, Rows, Columns, Use> cast() {
    using Step = typename hlslc_detail::Halfway<To, hlslc_detail::Conversion<Component, To>::needs_two_steps>::type;
    using Middle = typename CooperativeMatrix<Step, Owners, Rows, Columns, Use>::SpirvMatrixType;
    using Result = CooperativeMatrix<To, Owners, Rows, Columns, Use>;
    const Middle middle = hlslc_detail::unary<hlslc_detail::Conversion<Component, Step>::opcode, Middle>(_matrix);
    return Result::holding(
        hlslc_detail::unary<hlslc_detail::Conversion<Step, To>::opcode, typename Result::SpirvMatrixType>(middle));
  }

  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(StructuredBuffer<Element> buffer, uint first, uint stride) {
    return holding(hlslc_detail::load_place<SpirvMatrixType>(buffer[first], Layout, stride, Access));
  }
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(RWStructuredBuffer<Element> buffer, uint first, uint stride) {
    return holding(hlslc_detail::load_place<SpirvMatrixType>(buffer[first], Layout, stride, Access));
  }
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix CoherentLoad(globallycoherent RWStructuredBuffer<Element> buffer, uint first, uint stride) {
    return holding(hlslc_detail::load_place<SpirvMatrixType>(buffer[first], Layout, stride,
                                                             Access | hlslc_detail::kMakeVisible, ScopeQueueFamily));
  }
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(WorkgroupSpirvPointer<Element> first, uint stride) {
    return holding(hlslc_detail::load_address<SpirvMatrixType>(first, Layout, stride,
                                                               Access | hlslc_detail::kMakeVisible, ScopeWorkgroup));
  }

  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  void Store(RWStructuredBuffer<Element> buffer, uint first, uint stride) {
    hlslc_detail::store_place(buffer[first], _matrix, Layout, stride, Access);
  }
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  void CoherentStore(globallycoherent RWStructuredBuffer<Element> buffer, uint first, uint stride) {
    hlslc_detail::store_place(buffer[first], _matrix, Layout, stride, Access | hlslc_detail::kMakeAvailable,
                              ScopeQueueFamily);
  }
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  void Store(WorkgroupSpirvPointer<Element> first, uint stride) {
    hlslc_detail::store_address(first, _matrix, Layout, stride, Access | hlslc_detail::kMakeAvailable, ScopeWorkgroup);
  }

  // The same seven, with no memory operands of the caller's.
  template <CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(StructuredBuffer<Element> buffer, uint first, uint stride) {
    return Load<0, Layout>(buffer, first, stride);
  }
  template <CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(RWStructuredBuffer<Element> buffer, uint first, uint stride) {
    return Load<0, Layout>(buffer, first, stride);
  }
  template <CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix CoherentLoad(globallycoherent RWStructuredBuffer<Element> buffer, uint first, uint stride) {
    return CoherentLoad<0, Layout>(buffer, first, stride);
  }
  template <CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(WorkgroupSpirvPointer<Element> first, uint stride) { return Load<0, Layout>(first, stride); }
  template <CooperativeMatrixLayout Layout, typename Element>
  void Store(RWStructuredBuffer<Element> buffer, uint first, uint stride) { Store<0, Layout>(buffer, first, stride); }
  template <CooperativeMatrixLayout Layout, typename Element>
  void CoherentStore(globallycoherent RWStructuredBuffer<Element> buffer, uint first, uint stride) {
    CoherentStore<0, Layout>(buffer, first, stride);
  }
  template <CooperativeMatrixLayout Layout, typename Element>
  void Store(WorkgroupSpirvPointer<Element> first, uint stride) { Store<0, Layout>(first, stride); }
};

template <typename Component, Scope Owners, uint Rows, uint Columns>
using CooperativeMatrixA = CooperativeMatrix<Component, Owners, Rows, Columns, CooperativeMatrixUseMatrixAKHR>;
template <typename Component, Scope Owners, uint Rows, uint Columns>
using CooperativeMatrixB = CooperativeMatrix<Component, Owners, Rows, Columns, CooperativeMatrixUseMatrixBKHR>;
template <typename Component, Scope Owners, uint Rows, uint Columns>
using CooperativeMatrixAccumulator =
    CooperativeMatrix<Component, Owners, Rows, Columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

template <typename Component, Scope Owners, uint Rows, uint Columns, uint Inner>
CooperativeMatrixAccumulator<Component, Owners, Rows, Columns> cooperativeMatrixMultiplyAdd(
    CooperativeMatrixA<Component, Owners, Rows, Inner> left, CooperativeMatrixB<Component, Owners, Inner, Columns> right,
    CooperativeMatrixAccumulator<Component, Owners, Rows, Columns> sum) {
  sum._matrix = hlslc_detail::multiply_add(left._matrix, right._matrix, sum._matrix,
                                           hlslc_detail::SignOperands<Component>::value);
  return sum;
}

template <typename Component, Scope Owners, uint Rows, uint Columns, uint Inner>
CooperativeMatrixAccumulator<Component, Owners, Rows, Columns> cooperativeMatrixSaturatingMultiplyAdd(
    CooperativeMatrixA<Component, Owners, Rows, Inner> left, CooperativeMatrixB<Component, Owners, Inner, Columns> right,
    CooperativeMatrixAccumulator<Component, Owners, Rows, Columns> sum) {
  sum._matrix = hlslc_detail::multiply_add(
      left._matrix, right._matrix, sum._matrix,
      hlslc_detail::SignOperands<Component>::value | CooperativeMatrixOperandsSaturatingAccumulationKHRMask);
  return sum;
}

}
}
)hlsl"
