// expect output: uint 0x3F7FFFFF 0x2F800000 0x41C00000 0x3F000000 1
RWStructuredBuffer<uint> output;

[numthreads(1, 1, 1)]
void main() {
  output[0] = asuint(0x1.fffffep-1f);
  output[1] = asuint(0x1p-32);
  output[2] = asuint(0X1.8P+4F);
  output[3] = asuint(0x.8p0f);
  output[4] = 0x1.fffffffffffffp-1 < 1.0;
}
