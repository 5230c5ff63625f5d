// flags: -T cs_6_6 -DX=2 -DY=2 -fspv-extension=SPV_NV_compute_shader_derivatives
// has: OpExecutionMode %main DerivativeGroupQuads*
// flags: -T cs_6_6 -DX=8 -DY=1 -fspv-extension=SPV_NV_compute_shader_derivatives
// has: OpExecutionMode %main DerivativeGroupLinear*
RWStructuredBuffer<float> values;

[numthreads(X, Y, 1)]
void main(uint index : SV_GroupIndex) { values[index] = ddx(values[index]); }
