// Offsets and strides are those that glslang 16 gives these declarations.
// flags: --compat=glslc -x hlsl -fshader-stage=comp -fauto-bind-uniforms
// has: OpMemberDecorate %Spark 1 Offset 4
// has: OpDecorate %_runtimearr_Spark ArrayStride 24
// has: OpMemberDecorate %type_Frame 1 Offset 4
// has: OpMemberDecorate %type_Frame 3 Offset 48
// has: OpMemberDecorate %type__Globals 1 Offset 16
// has: OpMemberDecorate %type__Globals 2 Offset 28
// lacks: OpMemberDecorate %type__Globals 3
// has: OpDecorate %_Globals Binding 6
// has: OpDecorate %_Globals DescriptorSet 1
// has: OpConstant %float 2.5
struct Spark {
  float age;
  float2 place;
  float size;
};
struct Ray {
  float length;
  float3 direction;
};
StructuredBuffer<Spark> sparks;
cbuffer Frame {
  float time;
  float3 eye;
  Ray ray;
  float fog;
};
float exposure;
const float gain = 2.5;
[[vk::global_cbuffer_binding(6, 1)]] float3 white;
float contrast;
RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main() { output[0] = (sparks[0].age + fog + contrast) * gain; }
