// Each runs on values from a buffer, and again on constants, which the compiler folds.
// flags: -T cs_6_6 -enable-16bit-types
// flags: -T cs_6_6 -enable-16bit-types -D FOLDED
// data input: uint 0xBFC00000 0x807FFE01 0x1234C100 0  int -200 300 5 -1
#define LANE int
#include "output.hlsli"
StructuredBuffer<uint4> input;

[numthreads(1, 1, 1)]
void main() {
#ifdef FOLDED
  const uint4 words = {0xBFC00000, 0x807FFE01, 0x1234C100, 0};
  const int4 wide = {-200, 300, 5, -1};
#else
  const uint4 words = input[0];
  const int4 wide = input[1];
#endif
  // expect output: int -6
  put(asfloat(words.x) * 4);
  // expect output: int 0x43960000
  put(asint(float(wide.y)));
  uint low, high;
  asuint(double(asfloat(words.x)) / 15, low, high);
  // expect output: uint 0x9999999A 0xBFB99999
  put(int2(low, high));
  // expect output: int 84
  put(asdouble(words.w, 0x40450000) * 2);
  // expect output: int -10
  put(asfloat16(uint16_t(words.z)) * 4);
  // expect output: int -9664
  put(asint16(half(wide.x)));
  // expect output: int 55872
  put(asuint16(half(wide.x)));
  // Only the low half counts.
  // expect output: int -10
  put(f16tof32(words.z) * 4);
  // expect output: int 1 -2 127 -128
  put(unpack_s8s16(int8_t4_packed(words.y)));
  // expect output: int 1 254 127 128
  put(unpack_u8u16(uint8_t4_packed(words.y)));
  // expect output: int 1 254 127 128
  put(unpack_u8u32(uint8_t4_packed(words.y)));
  // expect output: uint 0xFF052C38
  put(uint(pack_s8(wide)));
  // expect output: uint 0xFF052C38
  put(uint(pack_u8(uint4(wide))));
  // expect output: uint 0xFF057F80
  put(uint(pack_clamp_s8(wide)));
  // expect output: int 2700
  put(dot2add(half2(wide.zw), half2(wide.xy), 4000));
  // A zero byte of the reference is left out.
  // expect output: int 1 384 321 273
  put(msad4(words.y & 0xFFFF00FF, words.yz, uint4(1, 2, 3, 4)));
  // expect output: uint 0x7F800000 12 5 22
  put(AddUint64(uint4(words.x, 1, words.w, 2), uint4(words.x, 10, 5, 20)));
}
