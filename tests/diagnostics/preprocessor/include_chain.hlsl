// flags: -P
#include "include_chain.hlsli"
#line 100 "generated.hlsl"
#include "absent.hlsli"
#error never reached
// ---- expected ----
// In file included from include_chain.hlsl:2:
// In file included from include_chain.hlsli:3:
// include_chain.hlsli:5:2: error: #error two deep
//     5 | #error two deep
//       |  ^~~~~
// generated.hlsl:100:10: error: cannot find the included file 'absent.hlsli'
//   100 | #include "absent.hlsli"
//       |          ^~~~~~~~~~~~~~
