// The triangle covers only the first pixel of the quad.
// Debian 12's lavapipe, which lacks this extension, crashes on it.
// needs: VK_KHR_maintenance5
// flags: -fspv-target-env=vulkan1.3
// stage: -T vs_6_6 -E vertex
// stage: -T ps_6_6
// texture target: rgba32f 2 2
// expect target: 0 1 1 1  0*12
float4 vertex(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 0.25 : -1, id == 2 ? 0.25 : -1, 0, 1); }

float4 main() : SV_Target {
  const float is_helper = IsHelperLane();
  return float4(is_helper, ddx_fine(is_helper), ddy_fine(is_helper), 1);
}
