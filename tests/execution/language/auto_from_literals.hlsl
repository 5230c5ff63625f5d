// expect output: int 1 -1 -1 1 1
RWStructuredBuffer<int> output;

[numthreads(1, 1, 1)]
void main() {
  auto shifted = 1 << 31;
  auto top = 0x80000000;
  auto lanes = (1 << 31).xx;
  auto suffixed = 0x80000000u;
  auto wide = 0x100000000;
  output[0] = shifted < 0;
  output[1] = top >> 31;
  output[2] = lanes.y >> 31;
  output[3] = suffixed >> 31;
  output[4] = wide >> 32;
}
