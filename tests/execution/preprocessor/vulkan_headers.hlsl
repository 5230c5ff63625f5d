// flags: -T cs_6_2 -enable-16bit-types
// data input: int -7 2 65535
#define LANE int
#include <dx/linalg.h>
#include <type_traits>
#include <vk/opcode_selector.h>
#include <vk/spirv.h>
#include "../intrinsics/output.hlsli"

StructuredBuffer<int> input;
groupshared int shared_numbers[4];

[[vk::ext_instruction(61)]] int load(vk::WorkgroupSpirvPointer<int> address);

template <typename T> void put_arithmetic(T a, T b) {
  using Selector = vk::util::ArithmeticSelector<T>;
  put(Selector::Add(a, b));
  put(Selector::Sub(a, b));
  put(Selector::Mul(a, b));
  put(Selector::Div(a, b) * 2);
  put(Selector::Negate(a));
}

[numthreads(1, 1, 1)]
void main() {
  // expect output: int -5 -9 -14 -6 7  -5 -9 -14 -7 7  -5 -9 -14 -8 7
  put_arithmetic<int>(input[0], input[1]);
  put_arithmetic<float>(input[0], input[1]);
  put_arithmetic<uint>(input[0], input[1]);
  // expect output: int -7 65535 65535 -1
  put(vk::util::ConversionSelector<int, float>::Convert<float>(input[0]));
  put(vk::util::ConversionSelector<uint16_t, int>::Convert<int2>((uint16_t2)input[2]));
  put(vk::util::ConversionSelector<int16_t, uint>::Convert<uint>((int16_t)input[2]));
  // expect output: int 2
  shared_numbers[3] = input[1];
  put(load(vk::GetGroupSharedAddress(shared_numbers[3])));
  // expect output: int 1 0  1 0  1 0  1 0  1 0  4
  put(int2(hlsl::is_same<half, float16_t>::value, hlsl::is_same<int, uint>::value));
  put(int2(hlsl::is_arithmetic<uint16_t>::value, hlsl::is_arithmetic<bool>::value));
  put(int2(hlsl::is_signed<float>::value, hlsl::is_signed<uint64_t>::value));
  put(int2(hlsl::is_vector<bool2>::value, hlsl::is_vector<float>::value));
  put(int2(hlsl::is_arithmetic_vector<int3>::value, hlsl::is_arithmetic_vector<bool3>::value));
  put(sizeof(hlsl::strip_vector_type<float3>::type));
}
