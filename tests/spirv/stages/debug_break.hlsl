// flags: -T ps_6_10
// has: OpExtension "SPV_KHR_non_semantic_info"
// has: OpExtInstImport "NonSemantic.DebugBreak"
// has 1: OpExtInst %void
float4 main(float depth : DEPTH) : SV_Target {
  if (depth < 0) DebugBreak();
  return depth;
}
