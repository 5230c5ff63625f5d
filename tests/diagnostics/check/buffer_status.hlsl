// flags: -T ps_6_0 -WX
StructuredBuffer<float> levels;
float main() : SV_Target {
  uint status;
  return levels.Load(0, status);
}
// ---- expected ----
// buffer_status.hlsl:5:10: warning: Vulkan cannot tell whether a buffer's memory is mapped, so this status means nothing [-Wbuffer-status]
//     5 |   return levels.Load(0, status);
//       |          ^~~~~~~~~~~~~~~~~~~~~~
// compiles
