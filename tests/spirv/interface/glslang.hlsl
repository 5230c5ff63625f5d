// Only resources in use take automatic bindings, but every register is reserved. Semantics are optional.
// flags: --compat=glslc -fshader-stage=frag -fauto-bind-uniforms -ftexture-binding-base 4
// has: OpDecorate %first Binding 4
// has: OpDecorate %second Binding 6
// has: OpDecorate %smooth Binding 0
// has: OpDecorate %uv Location 1
Texture2D first;
Texture2D unused;
Texture2D reserved : register(t1);
Texture2D second;
SamplerState smooth;

float4 main(float ignored, float2 uv) : COLOR { return second.Sample(smooth, uv) + first.Sample(smooth, uv); }
