// Draws any mesh with any material in any pass. core/config.hlsli lists the switches.

#include "core/common.hlsli"
#include "passes/varyings.hlsli"

#if VERTEX_SHADER
#include "passes/vertex.hlsli"
#elif PASS == PASS_DEPTH || PASS == PASS_VELOCITY
#include "passes/depth.hlsli"
#elif PASS == PASS_GBUFFER
#include "passes/gbuffer.hlsli"
#elif PASS == PASS_FORWARD
#include "passes/forward.hlsli"
#else
#error "PASS names no pass"
#endif
