// A compute shader may take one system value several times, as different types.
// dispatch: 2
// expect output: int 0 0 0  1 -1 1  2 -2 0  3 -3 1
RWStructuredBuffer<int> output;

struct Thread {
  int x : SV_DispatchThreadID;
  uint index : SV_GroupIndex;
};

[numthreads(2, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, Thread thread, uint2 again : SV_DispatchThreadID, uint index : SV_GroupIndex) {
  output[3 * id.x] = again.x;
  output[3 * id.x + 1] = -thread.x;
  output[3 * id.x + 2] = thread.index * index;
}
