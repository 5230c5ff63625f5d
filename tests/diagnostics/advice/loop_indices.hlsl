// flags: -T ps_6_0 -E unrolled -WX
// flags: -T ps_6_0 -E before_start
// flags: -T ps_6_0 -E local
// flags: -T ps_6_0 -E table
// flags: -T ps_6_0 -E rolled
// flags: -T ps_6_0 -E guarded
cbuffer Lights { float4 colours[4]; int count; };
static const float kWeights[3] = {1, 2, 3};

float4 unrolled() : SV_Target {
  float4 sum = 0;
  [unroll] for (int i = 0; i <= 5; ++i) sum += colours[i];
  return sum;
}

float4 before_start(float x : X) : SV_Target {
  float4 sum = 0;
  if (x > 0) {
    [unroll] for (int i = 3; i >= 0; --i) sum += colours[i - 1];
  }
  return sum;
}

float4 local(float x : X) : SV_Target {
  float taps[2] = {x, x * x};
  [unroll] for (int i = 0; i < 3; ++i) x += taps[i];
  return x;
}

float4 table(float x : X) : SV_Target {
  [unroll] for (int i = 0; i < 4; ++i) x *= kWeights[i];
  return x;
}

float4 rolled() : SV_Target {
  float4 sum = 0;
  for (uint i = 0; i <= 4; ++i) sum += colours[i];
  return sum;
}

float4 guarded() : SV_Target {
  float4 sum = 0;
  [unroll] for (int a = 0; a < 8; ++a) if (a < count) sum += colours[a];
  [unroll] for (int b = 0; b < 8; ++b) [branch] if (b < count) sum *= colours[b];
  [unroll] for (int c = 0; c < 8; ++c) {
    if (c >= count) break;
    sum -= colours[c];
  }
  for (int d = 0; d < 8; ++d) {
    if (d >= count) break;
    sum += colours[d];
  }
  for (int e = 0; e < 5; e += 3) sum += colours[e];
  for (int f = 0; f < 4; ++f) sum += colours[f];
  return sum;
}
// ---- expected ----
// with -T ps_6_0 -E unrolled -WX
// loop_indices.hlsl:12:48: warning: this index reaches 4, but there are only 4 elements [-Warray-bounds]
//    12 |   [unroll] for (int i = 0; i <= 5; ++i) sum += colours[i];
//       |                                                ^~~~~~~
// compiles
// with -T ps_6_0 -E before_start
// loop_indices.hlsl:19:50: warning: this index reaches -1, but there are only 4 elements [-Warray-bounds]
//    19 |     [unroll] for (int i = 3; i >= 0; --i) sum += colours[i - 1];
//       |                                                  ^~~~~~~
// compiles
// with -T ps_6_0 -E local
// loop_indices.hlsl:26:45: warning: this index reaches 2, but there are only 2 elements [-Warray-bounds]
//    26 |   [unroll] for (int i = 0; i < 3; ++i) x += taps[i];
//       |                                             ^~~~
// compiles
// with -T ps_6_0 -E table
// loop_indices.hlsl:31:45: warning: this index reaches 3, but there are only 3 elements [-Warray-bounds]
//    31 |   [unroll] for (int i = 0; i < 4; ++i) x *= kWeights[i];
//       |                                             ^~~~~~~~
// compiles
// with -T ps_6_0 -E rolled
// loop_indices.hlsl:37:40: warning: this index reaches 4, but there are only 4 elements [-Warray-bounds]
//    37 |   for (uint i = 0; i <= 4; ++i) sum += colours[i];
//       |                                        ^~~~~~~
// compiles
// with -T ps_6_0 -E guarded
// compiles
