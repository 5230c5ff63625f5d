// flags: -T cs_6_9 -E early
// flags: -T ps_6_10 -E pixel -fspv-target-env=vulkan1.1
// flags: -T cs_6_10 -E debugged
[numthreads(1, 1, 1)] void early() { DebugBreak(); }
uint pixel() : SV_Target { return GetGroupWaveIndex(); }
[numthreads(1, 1, 1)] void debugged() { dx::IsDebuggingEnabled(); }
// ---- expected ----
// with -T cs_6_9 -E early
// model_6_10.hlsl:4:38: error: 'DebugBreak' needs shader model 6.10
//     4 | [numthreads(1, 1, 1)] void early() { DebugBreak(); }
//       |                                      ^~~~~~~~~~
// with -T ps_6_10 -E pixel -fspv-target-env=vulkan1.1
// model_6_10.hlsl:5:35: error: the pixel shader 'pixel' cannot read this system value
//     5 | uint pixel() : SV_Target { return GetGroupWaveIndex(); }
//       |                                   ^~~~~~~~~~~~~~~~~
// with -T cs_6_10 -E debugged
// model_6_10.hlsl:6:45: error: Vulkan has nothing like 'dx::IsDebuggingEnabled'
//     6 | [numthreads(1, 1, 1)] void debugged() { dx::IsDebuggingEnabled(); }
//       |                                             ^~~~~~~~~~~~~~~~~~
