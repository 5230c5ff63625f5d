// flags: -T cs_6_6 -enable-16bit-types -Wdxc-differences -WX
// flags: -T cs_6_6 -enable-16bit-types -Werror=dxc-differences -E same
// flags: -T cs_6_6 -enable-16bit-types
RWStructuredBuffer<float4> values;
globallycoherent RWStructuredBuffer<uint> flags;
RWStructuredBuffer<float> floats;
RWByteAddressBuffer raw;
Texture2D first, second;
groupshared float4 staged;
static float total;
enum Kind : uint { kNone };
struct Packed { uint low : 4; Kind kind : 4; };
struct Padded { float3 position[2]; };

void add(inout float sum) { sum += total; }
void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
void twice(in out float x) { x *= 2; }
float square(float x) { return x * x; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  float4 v = values[0];
  add(total);
  swap(v.x, v.x);
  twice(v.y);
  staged.xy = v.xy;
  raw.Store<half>(2, half(v.x));
  while (flags[0] == 0) {}
  precise float exact = square(v.z);
  v.x += countbits(raw.Load<uint64_t>(8));
  v += lit(v.x, v.y, v.z);
  v += msad4(id, id, id);
  v.xy += (uint2)raw.Load<Packed>(0);
  v.xyz += raw.Load<Padded>(16).position[1];
  Texture2D chosen = first;
  if (id) chosen = second;
  InterlockedAdd(flags[1], v.w);
  raw.InterlockedAdd64(32, 1);
  InterlockedCompareStoreFloatBitwise(floats[0], 1, 2);
  globallycoherent RWStructuredBuffer<uint> seen = flags;
  values[seen[2]] = v + exact + staged + chosen.Load(0, id);
}

[numthreads(1, 1, 1)]
void same(uint id : SV_GroupIndex) {
  float4 v = values[0];
  swap(v.x, v.y);
  swap(total, v.z);
  add(v.w);
  v.xy = v.zw;
  staged.x = countbits(id);
  raw.Store<float3>(0, v.xyz);
  InterlockedAdd(flags[1], id);
  Texture2D chosen = first;
  values[0] = v + staged + chosen.Load(0, 1);
}
// ---- expected ----
// with -T cs_6_6 -enable-16bit-types -Wdxc-differences -WX
// dxc_differences_language.hlsl:12:36: warning: this enum's bit-field shares a word with its neighbour; DXC gives it a word of its own [-Wdxc-differences]
//    12 | struct Packed { uint low : 4; Kind kind : 4; };
//       |                                    ^~~~
// dxc_differences_language.hlsl:17:25: warning: 'in out' means 'inout' here, but not in DXC [-Wdxc-differences]
//    17 | void twice(in out float x) { x *= 2; }
//       |                         ^
// dxc_differences_language.hlsl:23:7: warning: 'total' is copied in and out of this call, which can also reach it in another way; DXC passes a reference [-Wdxc-differences]
//    23 |   add(total);
//       |       ^~~~~
// dxc_differences_language.hlsl:24:13: warning: 'v' is copied in and out of this call, which can also reach it in another way; DXC passes a reference [-Wdxc-differences]
//    24 |   swap(v.x, v.x);
//       |             ^~~
// dxc_differences_language.hlsl:26:3: warning: this stores only the lanes that it names; DXC rewrites the whole vector [-Wdxc-differences]
//    26 |   staged.xy = v.xy;
//       |   ^~~~~~~~~~~~~~~~
// dxc_differences_language.hlsl:27:3: warning: this 16-bit store keeps the rest of its word with a compare-and-swap loop; DXC's is not atomic [-Wdxc-differences]
//    27 |   raw.Store<half>(2, half(v.x));
//       |   ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// dxc_differences_language.hlsl:28:3: warning: this loop waits on shared memory and is kept; DXC may delete it [-Wdxc-differences]
//    28 |   while (flags[0] == 0) {}
//       |   ^~~~~
// dxc_differences_language.hlsl:29:17: warning: 'precise' also reaches into the functions that compute this; with DXC it stops at a call [-Wdxc-differences]
//    29 |   precise float exact = square(v.z);
//       |                 ^~~~~
// dxc_differences_language.hlsl:30:10: warning: 'countbits' works on all 64 bits here; DXC supports only 32 [-Wdxc-differences]
//    30 |   v.x += countbits(raw.Load<uint64_t>(8));
//       |          ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// dxc_differences_language.hlsl:31:8: warning: 'lit' raises to the power; DXC multiplies [-Wdxc-differences]
//    31 |   v += lit(v.x, v.y, v.z);
//       |        ^~~~~~~~~~~~~~~~~~
// dxc_differences_language.hlsl:32:8: warning: 'msad4' slides over the source's bytes as Direct3D does; DXC's does not [-Wdxc-differences]
//    32 |   v += msad4(id, id, id);
//       |        ^~~~~~~~~~~~~~~~~
// dxc_differences_language.hlsl:33:11: warning: this cast goes through the bit-fields one by one; DXC's does not [-Wdxc-differences]
//    33 |   v.xy += (uint2)raw.Load<Packed>(0);
//       |           ^~~~~~~~~~~~~~~~~~~~~~~~~~
// dxc_differences_language.hlsl:34:12: warning: this uses the offsets of 'sizeof', for 24 bytes; DXC pads them, to 32 [-Wdxc-differences]
//    34 |   v.xyz += raw.Load<Padded>(16).position[1];
//       |            ^~~~~~~~~~~~~~~~~~~~
// dxc_differences_language.hlsl:36:11: warning: this resource may be chosen at run time; DXC needs the choice to be constant [-Wdxc-differences]
//    36 |   if (id) chosen = second;
//       |           ^~~~~~~~~~~~~~~
// dxc_differences_language.hlsl:37:3: warning: this float is converted straight to the destination's type; DXC goes through 'uint' [-Wdxc-differences]
//    37 |   InterlockedAdd(flags[1], v.w);
//       |   ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// dxc_differences_language.hlsl:38:3: warning: this 64-bit atomic uses a second variable on the buffer's binding; DXC does not compile it [-Wdxc-differences]
//    38 |   raw.InterlockedAdd64(32, 1);
//       |   ^~~~~~~~~~~~~~~~~~~~~~~~~~~
// dxc_differences_language.hlsl:39:3: warning: this compares a float's bits through a uint view of its memory; DXC does not compile it [-Wdxc-differences]
//    39 |   InterlockedCompareStoreFloatBitwise(floats[0], 1, 2);
//       |   ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// dxc_differences_language.hlsl:40:45: warning: the resource seen here is decorated Coherent; with DXC only its own declaration counts [-Wdxc-differences]
//    40 |   globallycoherent RWStructuredBuffer<uint> seen = flags;
//       |                                             ^~~~
// dxc_differences_language.hlsl:41:49: warning: this offset is not a constant; DXC refuses that [-Wdxc-differences]
//    41 |   values[seen[2]] = v + exact + staged + chosen.Load(0, id);
//       |                                                 ^~~~
// compiles
// with -T cs_6_6 -enable-16bit-types -Werror=dxc-differences -E same
// compiles
// with -T cs_6_6 -enable-16bit-types
// compiles
