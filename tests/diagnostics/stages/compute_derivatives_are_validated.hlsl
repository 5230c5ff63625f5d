// No warning says that validation was skipped, however old SPIRV-Tools is.
// flags: -T cs_6_6
RWStructuredBuffer<float> slopes;

[numthreads(2, 2, 1)]
void main(uint index : SV_GroupIndex) { slopes[index] = ddx(slopes[index]); }
// ---- expected ----
// compiles
