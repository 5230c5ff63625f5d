// data input: uint 0xFFFFFFFF
// expect output: int 7 -1 5 0x5F7 8 2 1
StructuredBuffer<uint> input;
RWStructuredBuffer<int> output;

static const int kWidth = 4;
struct Packed {
  uint low : 3;
  uint gap : 1;
  uint middle : kWidth;
  uint high : 24;
};
struct Signed { int value : 5; };
struct Split {
  uint a : 30;
  uint b : 3;
};

[numthreads(1, 1, 1)]
void main() {
  Packed packed = (Packed)0;
  packed.low = input[0];
  output[0] = packed.low;
  Signed number = {input[0]};
  output[1] = number.value;
  packed.middle = 15;
  packed.high = 5;
  output[2] = packed.high;
  output[3] = packed.high << 8 | packed.middle << 4 | packed.gap << 3 | packed.low;
  output[4] = sizeof(Split);
  output[5] = (packed.low = 10);
  packed.gap++;
  output[6] = packed.gap;
}
