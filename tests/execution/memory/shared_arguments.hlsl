// Shared memory is passed by reference, however the argument reaches the function; private memory is copied.
// expect output: uint 28 28 28 28 28 42 42 28 36 7 10 4
// expect slots: uint 28
// data slots: uint 0
RWStructuredBuffer<uint> output;
globallycoherent RWStructuredBuffer<uint> slots;

void add_in_turn(inout uint sum, uint lane) {
  for (uint turn = 0; turn < 8; ++turn) {
    if (turn == lane) sum += lane;
    AllMemoryBarrierWithGroupSync();
  }
}
[noinline] void add_apart(inout uint sum, uint lane) { add_in_turn(sum, lane); }
void add_both(inout uint2 pair, uint lane) {
  add_in_turn(pair.x, lane);
  add_in_turn(pair.y, lane++ + 0);
}
void publish(out uint slot, bool is_chosen) {
  if (is_chosen) slot = 42;
}
void publish_vector(inout uint2 slot, bool is_chosen) {
  if (is_chosen) slot.y = 42;
}
void count(inout uint sum, uint amount);
void count_later(inout uint sum, uint amount) { count(sum, amount); }
void count(inout uint sum, uint amount) { InterlockedAdd(sum, amount); }

struct Tile {
  uint total;
  uint counted;
  [noinline] void gather(uint lane) { add_in_turn(total, lane); }
};

groupshared uint scalar;
groupshared uint4 lanes;
groupshared uint2 pair;
groupshared uint2 published;
groupshared Tile tile;
static uint own = 7;

uint bump(inout uint a, inout uint b) {
  a += 3;
  b += 1;
  return own;
}
struct Holder {
  uint forward(inout uint a, inout uint b) { return bump(a, b); }
};

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  if (lane == 0) {
    scalar = 0;
    lanes = 0;
    pair = published = 0;
    tile = (Tile)0;
  }
  GroupMemoryBarrierWithGroupSync();
  add_apart(scalar, lane);
  add_in_turn(lanes.zw[slots[0] > 100], lane);
  add_both(pair, lane);
  tile.gather(lane);
  publish(lanes.x, lane == 3);
  publish_vector(published.xy, lane == 5);
  count_later(tile.counted, lane + 1);
  AllMemoryBarrierWithGroupSync();
  add_in_turn(slots[0], lane);
  if (lane != 0) return;
  output[0] = scalar;
  output[1] = lanes.z;
  output[2] = pair.x;
  output[3] = pair.y;
  output[4] = tile.total;
  output[5] = lanes.x;
  output[6] = published.y;
  output[7] = slots[0];
  output[8] = tile.counted;
  uint local = 3;
  Holder holder;
  output[9] = holder.forward(own, local);
  output[10] = own;
  output[11] = local;
}
