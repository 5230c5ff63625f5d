// flags: --compat=glslc -x hlsl -fshader-stage=vert -fauto-bind-uniforms
// has: OpTypeImage * Rgba8
// has: OpTypeImage * R11fG11fB10f
// has: OpDecorate %written NonReadable
// has: OpDecorate %read NonWritable
// has: OpImageSampleExplicitLod * Lod %float_0
// has: OpImageSampleExplicitLod * Lod %float_2
// has: OpImageGather %v4float
#define PASTE(name) name##_sampler
#define MAP surfaces
struct Surface {
  float roughness;
  float2 slope;
};
[[spv::format_rgba8]] [[spv::nonwritable]] RWTexture2D<float4> read;
[[spv::format_r11fg11fb10f]] [[spv::nonreadable]] RWTexture2D<float3> written;
Texture2D<Surface> surfaces;
SamplerState surfaces_sampler;

float4 main(float2 uv) : SV_Position {
  written[uint2(0, 0)] = read[uint2(0, 0)].rgb;
  return surfaces.Sample(PASTE(MAP), uv).roughness + surfaces.SampleBias(surfaces_sampler, uv, 2).slope.y +
         surfaces.Gather(surfaces_sampler, uv);
}
