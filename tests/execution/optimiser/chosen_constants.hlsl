// Integer constants that meet after a branch that stays. Only some are chosen by its condition alone.
// data input: uint 0 1 2 3
// dispatch: 4
// expect output: uint 5 20 7 3 41   7 10 7 2 50   5 20 8 9 41   7 10 9 1 50
StructuredBuffer<uint> input;
RWStructuredBuffer<uint> output;
RWStructuredBuffer<uint> marks;

uint both_exits_in_one_arm(uint x) {
  if (x < 2) return 7;
  marks[x] = 1;
  if (x == 2) return 8;
  marks[x] = 2;
  return 9;
}

uint chosen_in_a_loop(uint x) {
  uint result = 9;
  for (uint i = 0; i < 2; ++i) {
    if (x & 1) {
      marks[x] = 3;
      result = x == 1 ? 2 : 1;
    } else {
      if (x == 2) break;
      result = 3;
    }
  }
  return result;
}

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  const uint x = input[id];
  const bool is_odd = x & 1;
  uint count = 4;
  if (is_odd) {
    marks[id] = 4;
    count += 2;
  }
  int step = 10;
  if (!is_odd) {
    marks[id] = 5;
    step = 20;
  }
  const uint2 digits = float2(is_odd ? 5.5 : 4.0, is_odd ? 0.25 : 1.75);
  output[5 * id] = count + 1;
  output[5 * id + 1] = step;
  output[5 * id + 2] = both_exits_in_one_arm(x);
  output[5 * id + 3] = chosen_in_a_loop(x);
  output[5 * id + 4] = 10 * digits.x + digits.y;
}
