// flags: -T ps_6_0 "-DCALL=GetRenderTargetSampleCount()"
// flags: -T ps_6_0 "-DCALL=GetRenderTargetSamplePosition(0)"
// flags: -T ps_6_0 "-DCALL=abort()"
// flags: -T ps_6_0 "-DCALL=ProcessIsolineTessFactors(1, 1, a, b)"
// flags: -T ps_6_0 "-DCALL=ProcessTriTessFactorsAvg(1, 1, three, a, b)"
// flags: -T ps_6_0 "-DCALL=ProcessTriTessFactorsMax(1, 1, three, a, b)"
// flags: -T ps_6_0 "-DCALL=ProcessTriTessFactorsMin(1, 1, three, a, b)"
// flags: -T ps_6_0 "-DCALL=ProcessQuadTessFactorsAvg(1, 1, four, c, d)"
// flags: -T ps_6_0 "-DCALL=ProcessQuadTessFactorsMax(1, 1, four, c, d)"
// flags: -T ps_6_0 "-DCALL=ProcessQuadTessFactorsMin(1, 1, four, c, d)"
// flags: -T ps_6_0 "-DCALL=Process2DQuadTessFactorsAvg(1, 1, four, c, d)"
// flags: -T ps_6_0 "-DCALL=Process2DQuadTessFactorsMax(1, 1, four, c, d)"
// flags: -T ps_6_0 "-DCALL=Process2DQuadTessFactorsMin(1, 1, four, c, d)"
void main() {
  float a, b;
  float2 c, d;
  float3 three;
  float4 four;
  CALL;
}
// ---- expected ----
// with -T ps_6_0 "-DCALL=GetRenderTargetSampleCount()"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'GetRenderTargetSampleCount'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL GetRenderTargetSampleCount()
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 "-DCALL=GetRenderTargetSamplePosition(0)"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'GetRenderTargetSamplePosition'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL GetRenderTargetSamplePosition(0)
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 "-DCALL=abort()"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'abort'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL abort()
//       |              ^~~~~
// with -T ps_6_0 "-DCALL=ProcessIsolineTessFactors(1, 1, a, b)"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'ProcessIsolineTessFactors'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL ProcessIsolineTessFactors(1, 1, a, b)
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 "-DCALL=ProcessTriTessFactorsAvg(1, 1, three, a, b)"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'ProcessTriTessFactorsAvg'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL ProcessTriTessFactorsAvg(1, 1, three, a, b)
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 "-DCALL=ProcessTriTessFactorsMax(1, 1, three, a, b)"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'ProcessTriTessFactorsMax'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL ProcessTriTessFactorsMax(1, 1, three, a, b)
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 "-DCALL=ProcessTriTessFactorsMin(1, 1, three, a, b)"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'ProcessTriTessFactorsMin'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL ProcessTriTessFactorsMin(1, 1, three, a, b)
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 "-DCALL=ProcessQuadTessFactorsAvg(1, 1, four, c, d)"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'ProcessQuadTessFactorsAvg'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL ProcessQuadTessFactorsAvg(1, 1, four, c, d)
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 "-DCALL=ProcessQuadTessFactorsMax(1, 1, four, c, d)"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'ProcessQuadTessFactorsMax'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL ProcessQuadTessFactorsMax(1, 1, four, c, d)
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 "-DCALL=ProcessQuadTessFactorsMin(1, 1, four, c, d)"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'ProcessQuadTessFactorsMin'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL ProcessQuadTessFactorsMin(1, 1, four, c, d)
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 "-DCALL=Process2DQuadTessFactorsAvg(1, 1, four, c, d)"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'Process2DQuadTessFactorsAvg'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL Process2DQuadTessFactorsAvg(1, 1, four, c, d)
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 "-DCALL=Process2DQuadTessFactorsMax(1, 1, four, c, d)"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'Process2DQuadTessFactorsMax'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL Process2DQuadTessFactorsMax(1, 1, four, c, d)
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 "-DCALL=Process2DQuadTessFactorsMin(1, 1, four, c, d)"
// direct3d_only.hlsl:19:3: error: Vulkan has nothing like 'Process2DQuadTessFactorsMin'
//    19 |   CALL;
//       |   ^~~~
// <command line>:1:14: note: expanded from macro 'CALL'
//     1 | #define CALL Process2DQuadTessFactorsMin(1, 1, four, c, d)
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~~~~
