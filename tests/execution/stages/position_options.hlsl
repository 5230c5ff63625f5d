// The triangle covers one row of the two, and its w is 2.
// flags: -fvk-invert-y -fvk-use-dx-position-w
// stage: -T vs_6_0 -E vertex
// stage: -T ps_6_0 -E pixel
// texture target: rgba32f 1 2
// data target: 0*8
// expect target: 0.5 0.5 0 2  0 0 0 0
float4 vertex(uint id : SV_VertexID) : SV_Position { return 2 * float4(id == 1 ? 9 : -1, id == 2 ? 9 : 0, 0, 1); }

float4 pixel(float4 position : SV_Position) : SV_Target { return position; }
