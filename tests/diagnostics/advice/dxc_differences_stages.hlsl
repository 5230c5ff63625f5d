// flags: -T ps_6_5 -E pixel -HV 2018 -fvk-use-dx-layout -fspv-target-env=vulkan1.2 -Wdxc-differences
// flags: -T gs_6_0 -E geometry -HV 2018 -Wdxc-differences
// flags: -T cs_6_0 -E compute -HV 2018 -res-may-alias -fspv-use-vulkan-memory-model -fspv-target-env=vulkan1.2 -Wdxc-differences
// flags: -T lib_6_5 -DLIBRARY -HV 2018 -fspv-target-env=universal1.5 -Wdxc-differences
cbuffer Frame {
  row_major float2x2 turn;
  float2 shift;
  int2x2 steps;
};
RasterizerOrderedTexture2D<float4> ordered;
RWTexture2D<float3> image;
Texture2D textures[4];
RaytracingAccelerationStructure scene;
volatile groupshared uint turn_taker;
struct Surface { float2 uv : TEXCOORD0; };

float4 pixel(noperspective Surface surface, int ids[2] : IDS, sample float4 position : SV_Position,
             bool culled : SV_CullPrimitive) : SV_Target {
  min16float third = 0.333;
  min16float quarter = 0.25;
  int count = ids[0];
  bool2x2 both = (turn > 0) && (steps > 0);
  bool never = false && ++count;
  ordered[position.xy] = both[0][0] + never + third * quarter + shift.x;
  return textures[NonUniformResourceIndex(count)][surface.uv];
}

struct Vertex { float4 position : SV_Position; float forgotten : FORGOTTEN; };
struct Extra { float value : VALUE; };

[maxvertexcount(2)]
void geometry(point Extra input[1], inout PointStream<Extra> first, inout PointStream<Extra> second) {
  first.Append(input[0]);
  second.Append(input[0]);
}

[numthreads(1, 1, 1)]
void compute(uint2 id : SV_DispatchThreadID, uint again : SV_DispatchThreadID) {
  image[id] = again + turn_taker;
}

#ifdef LIBRARY
struct Payload { float distance; };
struct Constants { float scale; };
[[vk::push_constant]] Constants one;
[[vk::push_constant]] Constants two;
static float bias = shift.x;

export float biased(float x) { return x + bias; }

[shader("miss")] void miss(inout Payload payload) {
  RayQuery<RAY_FLAG_NONE> query;
  query.TraceRayInline(scene, RAY_FLAG_SKIP_TRIANGLES, 1, (RayDesc)0);
  RayQuery<RAY_FLAG_NONE> copy = query;
  payload.distance = copy.Proceed() * one.scale;
}

[shader("amplification")] [numthreads(1, 1, 1)] void amplify() {
  Payload payload = {two.scale};
  DispatchMesh(1, 1, 1, payload);
}

[shader("vertex")] Vertex vertex() {
  Vertex result;
  result.position = 0;
  return result;
}
#endif
// ---- expected ----
// with -T ps_6_5 -E pixel -HV 2018 -fvk-use-dx-layout -fspv-target-env=vulkan1.2 -Wdxc-differences
// dxc_differences_stages.hlsl:6:22: warning: 'turn' shares its last register, so it is stored as an array of rows; DXC does not compile it [-Wdxc-differences]
//     6 |   row_major float2x2 turn;
//       |                      ^~~~
// dxc_differences_stages.hlsl:8:10: warning: 'steps' is stored by columns; DXC refuses it or stores it by rows [-Wdxc-differences]
//     8 |   int2x2 steps;
//       |          ^~~~~
// dxc_differences_stages.hlsl:10:36: warning: 'ordered' is decorated Coherent, so that ordered writes are seen; DXC leaves that out [-Wdxc-differences]
//    10 | RasterizerOrderedTexture2D<float4> ordered;
//       |                                    ^~~~~~~
// dxc_differences_stages.hlsl:15:25: warning: 'TEXCOORD0' takes the interpolation of the parameter or member around it; DXC drops that [-Wdxc-differences]
//    15 | struct Surface { float2 uv : TEXCOORD0; };
//       |                         ^~
// dxc_differences_stages.hlsl:17:49: warning: 'IDS' is decorated Flat, as Vulkan requires; DXC leaves that out for arrays [-Wdxc-differences]
//    17 | float4 pixel(noperspective Surface surface, int ids[2] : IDS, sample float4 position : SV_Position,
//       |                                                 ^~~
// dxc_differences_stages.hlsl:17:77: warning: 'sample' on 'SV_Position' adds an input for the sample's position; DXC only decorates this one [-Wdxc-differences]
//    17 | float4 pixel(noperspective Surface surface, int ids[2] : IDS, sample float4 position : SV_Position,
//       |                                                                             ^~~~~~~~
// dxc_differences_stages.hlsl:18:19: warning: a pixel shader may declare 'SV_CullPrimitive'; DXC refuses it [-Wdxc-differences]
//    18 |              bool culled : SV_CullPrimitive) : SV_Target {
//       |                   ^~~~~~
// dxc_differences_stages.hlsl:19:22: warning: this minimum-precision constant keeps 32 bits; DXC rounds it to 16 [-Wdxc-differences]
//    19 |   min16float third = 0.333;
//       |                      ^~~~~
// dxc_differences_stages.hlsl:22:18: warning: this logical operator works on a matrix; DXC does not compile it [-Wdxc-differences]
//    22 |   bool2x2 both = (turn > 0) && (steps > 0);
//       |                  ^~~~~~~~~~~~~~~~~~~~~~~~~
// dxc_differences_stages.hlsl:23:16: warning: the right side is evaluated even after this constant; DXC skips it [-Wdxc-differences]
//    23 |   bool never = false && ++count;
//       |                ^~~~~~~~~~~~~~~~
// dxc_differences_stages.hlsl:25:10: warning: this index needs the device's dynamic indexing feature; DXC does not declare it [-Wdxc-differences]
//    25 |   return textures[NonUniformResourceIndex(count)][surface.uv];
//       |          ^~~~~~~~
// dxc_differences_stages.hlsl:25:19: warning: this makes all that it indexes NonUniform, even through variables and calls; with DXC it may not [-Wdxc-differences]
//    25 |   return textures[NonUniformResourceIndex(count)][surface.uv];
//       |                   ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// compiles
// with -T gs_6_0 -E geometry -HV 2018 -Wdxc-differences
// dxc_differences_stages.hlsl:29:22: warning: this goes to Vulkan's stream 1; DXC sends it to the first [-Wdxc-differences]
//    29 | struct Extra { float value : VALUE; };
//       |                      ^~~~~
// compiles
// with -T cs_6_0 -E compute -HV 2018 -res-may-alias -fspv-use-vulkan-memory-model -fspv-target-env=vulkan1.2 -Wdxc-differences
// dxc_differences_stages.hlsl:11:21: warning: 'image' is decorated Aliased under -res-may-alias; DXC leaves that out [-Wdxc-differences]
//    11 | RWTexture2D<float3> image;
//       |                     ^~~~~
// dxc_differences_stages.hlsl:11:21: warning: writes to 'image' are made visible to the group under the Vulkan memory model; DXC's are not [-Wdxc-differences]
//    11 | RWTexture2D<float3> image;
//       |                     ^~~~~
// dxc_differences_stages.hlsl:14:27: warning: accesses to 'turn_taker' are Volatile; DXC's are not [-Wdxc-differences]
//    14 | volatile groupshared uint turn_taker;
//       |                           ^~~~~~~~~~
// dxc_differences_stages.hlsl:38:51: warning: 'SV_DispatchThreadID' is taken by several parameters; DXC makes an invalid module [-Wdxc-differences]
//    38 | void compute(uint2 id : SV_DispatchThreadID, uint again : SV_DispatchThreadID) {
//       |                                                   ^~~~~
// dxc_differences_stages.hlsl:39:13: warning: this texel is padded with zeros to 4 components; DXC writes only 3 [-Wdxc-differences]
//    39 |   image[id] = again + turn_taker;
//       |             ^
// compiles
// with -T lib_6_5 -DLIBRARY -HV 2018 -fspv-target-env=universal1.5 -Wdxc-differences
// dxc_differences_stages.hlsl:8:10: warning: 'steps' is stored by columns; DXC refuses it or stores it by rows [-Wdxc-differences]
//     8 |   int2x2 steps;
//       |          ^~~~~
// dxc_differences_stages.hlsl:28:54: warning: the output 'FORGOTTEN' is never written, but stays in the module; DXC drops it [-Wdxc-differences]
//    28 | struct Vertex { float4 position : SV_Position; float forgotten : FORGOTTEN; };
//       |                                                      ^~~~~~~~~
// dxc_differences_stages.hlsl:46:33: warning: this library has a second block of push constants; DXC allows one [-Wdxc-differences]
//    46 | [[vk::push_constant]] Constants two;
//       |                                 ^~~
// dxc_differences_stages.hlsl:49:14: warning: this export runs the initialiser of 'bias'; with DXC it does not [-Wdxc-differences]
//    49 | export float biased(float x) { return x + bias; }
//       |              ^~~~~~
// dxc_differences_stages.hlsl:51:42: warning: 'payload' is the incoming payload itself; DXC works on a copy [-Wdxc-differences]
//    51 | [shader("miss")] void miss(inout Payload payload) {
//       |                                          ^~~~~~~
// dxc_differences_stages.hlsl:53:9: warning: these ray flags need the device's rayTraversalPrimitiveCulling; DXC may not declare it [-Wdxc-differences]
//    53 |   query.TraceRayInline(scene, RAY_FLAG_SKIP_TRIANGLES, 1, (RayDesc)0);
//       |         ^~~~~~~~~~~~~~
// dxc_differences_stages.hlsl:54:27: warning: this copy is another name for the same RayQuery; DXC copies its state [-Wdxc-differences]
//    54 |   RayQuery<RAY_FLAG_NONE> copy = query;
//       |                           ^~~~
// dxc_differences_stages.hlsl:60:3: warning: this payload is copied from a variable; DXC needs it to be groupshared [-Wdxc-differences]
//    60 |   DispatchMesh(1, 1, 1, payload);
//       |   ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// compiles
