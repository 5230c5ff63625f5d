// flags: -T ps_6_0 -E other_stage
// flags: -T cs_6_0 -E no_threads
// flags: -T ps_6_0 -E two_promises
[shader("vertex")] void other_stage() {}
[numthreads(4, 0, 1)] void no_threads() {}
[[vk::early_and_late_tests]] [[vk::stencil_ref_less_equal_front]] [[vk::stencil_ref_unchanged_front]]
void two_promises() {}
// ---- expected ----
// with -T ps_6_0 -E other_stage
// execution_modes.hlsl:4:2: error: 'other_stage' is marked as another stage than the profile's
//     4 | [shader("vertex")] void other_stage() {}
//       |  ^~~~~~
// with -T cs_6_0 -E no_threads
// execution_modes.hlsl:5:28: error: each argument of the [numthreads] of 'no_threads' must be at least 1
//     5 | [numthreads(4, 0, 1)] void no_threads() {}
//       |                            ^~~~~~~~~~
// with -T ps_6_0 -E two_promises
// execution_modes.hlsl:6:36: error: each face can have only one vk::stencil_ref attribute
//     6 | [[vk::early_and_late_tests]] [[vk::stencil_ref_less_equal_front]] [[vk::stencil_ref_unchanged_front]]
//       |                                    ^~~~~~~~~~~~~~~~~~~~~~~~~~~~
