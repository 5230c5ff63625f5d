// data input: float -1 0.5  0.75 0.5  2 0.5  0.25 3  -2 -3
// dispatch: 5
// expect output: 0.5 0.75 1 1 0
StructuredBuffer<float2> input;
RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) { output[id] = clamp(input[id].x, saturate(input[id].y), 1); }
