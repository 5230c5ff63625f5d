// A swizzle of shared memory is passed by reference, so a callee stores only the lanes that it names.
// data cells: uint 9*12
// expect cells: uint 9 11 9 10  22 21 20 9  9 9 13 9
// expect own: uint 1 6 3 5
RWStructuredBuffer<uint4> cells;
RWStructuredBuffer<uint4> own;

void set_lane(inout uint2 pair, uint lane, uint value) {
  if (lane < 2) pair[lane] = value + lane;
}
void set_three(inout uint3 three, uint lane) {
  set_lane(three.xy, lane, 20);
  if (lane == 2) three.z = 22;
}
void count(inout uint total) { InterlockedAdd(total, 1); }
[noinline] void add_four(inout uint2 pair) { pair += uint2(1, 4); }
void through(inout uint4 whole) { add_four(whole.wy); }

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  set_lane(cells[0].wy, lane, 10);
  set_three(cells[1].zyx, lane);
  count(cells[2].zw.x);
  uint4 local = {1, 2, 3, 4};
  through(local);
  own[0] = local;
}
