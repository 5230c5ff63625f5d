// flags: -T lib_6_3 -fspv-target-env=vulkan1.2 -D RESULT
// flags: -T lib_6_3 -fspv-target-env=vulkan1.2 -D COUNT
// flags: -T lib_6_3 -fspv-target-env=vulkan1.2 -D NUMBER
// flags: -T lib_6_3 -fspv-target-env=vulkan1.2 -D DIRECTION
#if RESULT
[shader("raygeneration")] float launch() { return 1; }
#elif COUNT
[shader("miss")] void miss() {}
#elif NUMBER
[shader("miss")] void miss(inout float payload) {}
#elif DIRECTION
struct Payload { float distance; };
[shader("miss")] void miss(Payload payload) {}
#endif
// ---- expected ----
// with -T lib_6_3 -fspv-target-env=vulkan1.2 -D RESULT
// ray_signatures.hlsl:6:33: error: a ray generation shader must return void
//     6 | [shader("raygeneration")] float launch() { return 1; }
//       |                                 ^~~~~~
// with -T lib_6_3 -fspv-target-env=vulkan1.2 -D COUNT
// ray_signatures.hlsl:8:23: error: a miss shader takes one 'inout' struct
//     8 | [shader("miss")] void miss() {}
//       |                       ^~~~
// with -T lib_6_3 -fspv-target-env=vulkan1.2 -D NUMBER
// ray_signatures.hlsl:10:40: error: 'payload' must be a struct without resources
//    10 | [shader("miss")] void miss(inout float payload) {}
//       |                                        ^~~~~~~
// with -T lib_6_3 -fspv-target-env=vulkan1.2 -D DIRECTION
// ray_signatures.hlsl:13:36: error: 'payload' must be 'inout'
//    13 | [shader("miss")] void miss(Payload payload) {}
//       |                                    ^~~~~~~
