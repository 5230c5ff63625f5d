// flags: -T cs_6_6
// data input: int 6 -3 7 14
RWStructuredBuffer<int> output;
StructuredBuffer<int> input;
static uint lane, next;
// Appends the value of each of the four lanes.
void put(int x) { output[4 * next++ + lane] = x; }

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  lane = index;
  const int x = input[index];
  // expect output: int 0 1 2 3
  put(WaveGetLaneIndex());
  // expect output: int 1*4
  put(WaveGetLaneCount() >= 4 && countbits(WaveGetLaneCount()) == 1);
  // expect output: int 1 0 0 0
  put(WaveIsFirstLane());
  // expect output: int 1*4
  put(WaveActiveAnyTrue(x < 0) + 2 * WaveActiveAnyTrue(x > 14));
  // expect output: int 2*4
  put(WaveActiveAllTrue(x < 0) + 2 * WaveActiveAllTrue(x != 0));
  // expect output: int 2*4
  put(dot(WaveActiveAllEqual(int2(x, x & 4)), int2(1, 2)));
  // expect output: int 2*4
  put(WaveActiveAllEqualBool(x < 0) + 2 * WaveActiveAllEqualBool(x == 0));
  // expect output: int 12*4
  put(WaveActiveBallot(x > 6).x);
  // expect output: int 3*4
  put(WaveActiveCountBits(x > 0));
  // expect output: int 14 7 -3 6
  put(WaveReadLaneAt(x, 3 - index));
  // expect output: int 6*4
  put(WaveReadLaneFirst(x));
  // expect output: int -1764*4
  put(WaveActiveProduct(x));
  // expect output: int -441*4
  put(WaveActiveProduct(x * 0.5) * 4);
  // expect output: int 1 6 -18 -126
  put(WavePrefixProduct(x));
  // expect output: int -3*4
  put(WaveActiveMin(x));
  // expect output: int 6*4
  put(WaveActiveMin(uint(x)));
  // expect output: int -3*4
  put(WaveActiveMin(x * 0.5) * 2);
  // expect output: int 14*4
  put(WaveActiveMax(x));
  // expect output: int -3*4
  put(WaveActiveMax(uint(x)));
  // expect output: int 14*4
  put(WaveActiveMax(x * 0.5) * 2);
  // expect output: int 4*4
  put(WaveActiveBitAnd(uint(x)));
  // expect output: int -1*4
  put(WaveActiveBitOr(uint(x)));
  // expect output: int -14*4
  put(WaveActiveBitXor(uint(x)));
  // expect output: int 7 14 6 -3
  put(QuadReadAcrossY(x));
  // expect output: int 14 7 -3 6
  put(QuadReadAcrossDiagonal(x));
  // expect output: int 7*4
  put(QuadReadLaneAt(x, 2));
}
