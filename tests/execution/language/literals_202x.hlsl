// flags: -HV 202x
// expect output: int 1 -1 4 8 4 4 8 8 8 1
RWStructuredBuffer<int> output;

[numthreads(1, 1, 1)]
void main() {
  output[0] = -2147483648 < 0;
  output[1] = (int64_t)-2147483648 >> 32;
  output[2] = sizeof(2147483647);
  output[3] = sizeof(2147483648);
  output[4] = sizeof(0x80000000);
  output[5] = sizeof(4294967295u);
  output[6] = sizeof(4294967296u);
  output[7] = sizeof(1l);
  output[8] = sizeof(1ul);
  output[9] = 0x8000000000000000 > 0;
}
