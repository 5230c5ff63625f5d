// A header that no code comes from is in the debug information too.
// flags: -T ps_6_0 -fspv-debug=vulkan-with-source
// has 2: DebugSource
#include "macro_header_source.hlsli"

float4 main(float4 colour : COLOR) : SV_Target { return colour * GAIN; }
