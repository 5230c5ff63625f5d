// flags: -T vs_6_0 -E partial
// flags: -T vs_6_0 -E overlapping
// flags: -T ps_6_0 -E same_target
// flags: -T ps_6_0 -E bad_index
void partial([[vk::location(0)]] float a : A, float b : B) {}
void overlapping([[vk::location(0)]] float2x2 a : A, [[vk::location(1)]] float b : B) {}
void same_target(out float a : SV_Target, out float b : SV_Target0) { a = b = 0; }
void bad_index([[vk::location(0), vk::index(2)]] out float a : SV_Target) { a = 0; }
// ---- expected ----
// with -T vs_6_0 -E partial
// locations.hlsl:5:53: error: 'B' needs a vk::location, because other inputs have one
//     5 | void partial([[vk::location(0)]] float a : A, float b : B) {}
//       |                                                     ^
// with -T vs_6_0 -E overlapping
// locations.hlsl:6:80: error: 'B' and 'A' both use input location 1
//     6 | void overlapping([[vk::location(0)]] float2x2 a : A, [[vk::location(1)]] float b : B) {}
//       |                                                                                ^
// with -T ps_6_0 -E same_target
// locations.hlsl:7:53: error: 'SV_Target0' and 'SV_Target' both use output location 0
//     7 | void same_target(out float a : SV_Target, out float b : SV_Target0) { a = b = 0; }
//       |                                                     ^
// with -T ps_6_0 -E bad_index
// locations.hlsl:8:39: error: vk::index must be 0 or 1, on a pixel shader's output
//     8 | void bad_index([[vk::location(0), vk::index(2)]] out float a : SV_Target) { a = 0; }
//       |                                       ^~~~~
