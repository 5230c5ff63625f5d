// flags: -T ps_6_0 -Zi
// has: OpLine %* 22
// has: ; *debug_information.hlsl:22: float scaled = 2 * value;
// lacks: DebugCompilationUnit
// flags: -T ps_6_0 -fspv-debug=vulkan-with-source -O0
// has: OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
// has: DebugLine
// has: DebugLocalVariable
// has: DebugInlinedAt
// has: DebugGlobalVariable
// has: DebugTypeMember
// flags: -T ps_6_0 -fspv-debug=vulkan-with-source
// has: DebugValue
// flags: -T ps_6_0 -fspv-debug=rich
// has: OpExtInstImport "OpenCL.DebugInfo.100"
// has: DebugScope
// lacks: OpExtension
cbuffer Settings { float3x3 basis; float bias; };

float brighten(float value) {
  // The listing quotes the next line.
  float scaled = 2 * value;
  return scaled + bias;
}

float4 main(float level : LEVEL) : SV_Target {
  float result = brighten(level);
  if (level > 1) {
    float extra = basis[0][1];
    result += extra;
  }
  return result;
}
