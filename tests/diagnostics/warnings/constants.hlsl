// flags: -T cs_6_2 -enable-16bit-types
#define TILE_SIZE 0
static const int kTaps = 7;
RWStructuredBuffer<float> values;
template <int N> uint part(uint x) { return N ? x / N : x; }
[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  int opacity = 0.75;
  uint16_t limit = 70000;
  float texels = 1 << id;
  float far = 1e99f;
  uint64_t key = id << 32;
  uint tile = id / TILE_SIZE;
  float weight = 1 / 2;
  float3 ratios = float3(4 / 3, 1 / kTaps, 1);
  float direction = pow(-1.0, id);

  // These lose nothing, or never run.
  int taps = 4.0, mask = 0xFFFFFFFF, radius = 7 / 2;
  float centre = kTaps / 2 + 64 / 2.0 + (1u << id);
  if (TILE_SIZE > 0) tile = id / TILE_SIZE;
  tile = TILE_SIZE ? id % TILE_SIZE : part<0>(id);
  values[id] = tile;
}
// ---- expected ----
// constants.hlsl:8:17: warning: 0.75 becomes 0 when it is converted to 'int' [-Wliteral-conversion]
//     8 |   int opacity = 0.75;
//       |                 ^~~~
// constants.hlsl:9:20: warning: 70000 does not fit in 'uint16_t', and becomes 4464 [-Wconstant-conversion]
//     9 |   uint16_t limit = 70000;
//       |                    ^~~~~
// constants.hlsl:10:20: warning: a literal without a suffix has no definite width or sign to shift; add 'u' or 'l', or cast it [-Wambig-lit-shift]
//    10 |   float texels = 1 << id;
//       |                    ^~
// constants.hlsl:11:15: warning: this literal is too large for 'float', and becomes infinity [-Wliteral-range]
//    11 |   float far = 1e99f;
//       |               ^~~~~
// constants.hlsl:12:21: warning: a 32-bit value is shifted by 32, which acts as 0 [-Wshift-count-overflow]
//    12 |   uint64_t key = id << 32;
//       |                     ^~
// constants.hlsl:13:18: warning: an integer is divided by zero, which is undefined [-Wdivision-by-zero]
//    13 |   uint tile = id / TILE_SIZE;
//       |                  ^
// constants.hlsl:14:18: warning: this divides integers, and so gives 0 before it becomes a float [-Winteger-division]
//    14 |   float weight = 1 / 2;
//       |                  ^~~~~
//   fix |   float weight = 1.0 / 2;
// constants.hlsl:15:26: warning: this divides integers, and so gives 1 before it becomes a float [-Winteger-division]
//    15 |   float3 ratios = float3(4 / 3, 1 / kTaps, 1);
//       |                          ^~~~~
//   fix |   float3 ratios = float3(4.0 / 3, 1 / kTaps, 1);
// constants.hlsl:15:33: warning: this divides integers, and so gives 0 before it becomes a float [-Winteger-division]
//    15 |   float3 ratios = float3(4 / 3, 1 / kTaps, 1);
//       |                                 ^~~~~~~~~
//   fix |   float3 ratios = float3(4 / 3, 1.0 / kTaps, 1);
// constants.hlsl:16:25: warning: 'pow' is undefined for a negative base, even with a whole exponent [-Wnegative-power-base]
//    16 |   float direction = pow(-1.0, id);
//       |                         ^~~~
// compiles
