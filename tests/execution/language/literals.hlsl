// flags: -T cs_6_0
// data input: int 1
// expect wide: double 0.1 1.4142135623730951 0.2
// tolerance: 1e-15
// expect output: uint 0x80000000 1 8 3 97 10 5 0xFFFFFFFE 8 4
StructuredBuffer<int> input;
RWStructuredBuffer<double> wide;
RWStructuredBuffer<uint> output;

[numthreads(1, 1, 1)]
void main() {
  wide[0] = 0.1;
  wide[1] = sqrt(2.0);
  wide[2] = input[0] ? 0.2 : 0.3;
  output[0] = 1 << (30 + input[0]);
  output[1] = (1 << 40) >> 40;
  output[2] = 010;
  output[3] = 1.xxx.x + 2.0.xx.y;
  output[4] = 'a';
  output[5] = 5u << (32 + input[0]);
  output[6] = 0b101;
  output[7] = -2;
  output[8] = 1L << 35;
  output[9] = sizeof(1UL);
}
