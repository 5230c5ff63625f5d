// flags: -T ps_6_5 -fspv-target-env=vulkan1.2
// has: BuiltIn SamplePosition
// has: OpCapability SampleRateShading
// has: OpCapability InterpolationFunction
// has: InterpolateAtSample %in_var_UV
// lacks: CullPrimitiveEXT
[[vk::ext_instruction(77, "GLSL.std.450")]] float2 at_sample([[vk::ext_reference]] float2 varying, uint index);

float4 main(sample float4 position : SV_Position, bool is_culled : SV_CullPrimitive, float2 uv : UV) : SV_Target {
  return is_culled ? 0 : position + at_sample(uv, 1).xyxy;
}
