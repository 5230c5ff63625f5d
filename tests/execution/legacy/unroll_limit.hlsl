// In FXC's language the count of [unroll] is the most times that the loop runs.
// flags: -T cs_5_0
// data bounds: int 10 2
// expect output: int 4 2 4 3 2 6
StructuredBuffer<int> bounds;
RWStructuredBuffer<int> output;

int count_to(int bound, int most) {
  int count = 0;
  [unroll(most)] for (int i = 0; i < bound; ++i) ++count;
  return count;
}

[numthreads(1, 1, 1)]
void main() {
  output[0] = count_to(bounds[0], 4);
  output[1] = count_to(bounds[1], 4);
  int n = 0;
  [unroll(4)] while (true) ++n;
  output[2] = n;
  n = 0;
  [unroll(3)] do { ++n; } while (n < bounds[0]);
  output[3] = n;
  n = 0;
  [unroll(4)] for (int j = 0; j < bounds[0]; ++j) {
    if (j % 2) continue;
    ++n;
  }
  output[4] = n;
  n = 0;
  [unroll(2)] for (int y = 0; y < 5; ++y) {
    [unroll(3)] for (int x = 0; x < bounds[0]; ++x) ++n;
  }
  output[5] = n;
}
