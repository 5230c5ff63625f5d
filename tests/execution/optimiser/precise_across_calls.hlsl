// `precise` reaches what feeds it through statics, shared memory and functions that are not inlined.
// data input: 2.75
// expect output: 3 3 3 3 3
StructuredBuffer<float> input;
RWStructuredBuffer<float> output;
static const float kRounder = 12582912.0;
static float written_inside, written_outside;
groupshared precise float kept;

struct Sample {
  precise float value;
};

[noinline] void write() { written_inside = (input[0] + kRounder) - kRounder; }
[noinline] float read() {
  precise float value = written_outside;
  return value;
}
void round_in_place(inout float x) { x = (x * 1.01 + kRounder) - kRounder; }
struct Plain {
  float value;
  void round_it() { value = (value * 1.02 + kRounder) - kRounder; }
};

[numthreads(1, 1, 1)]
void main() {
  write();
  precise float first = written_inside;
  output[0] = first;
  written_outside = (input[0] * 1.03 + kRounder) - kRounder;
  output[1] = read();
  kept = input[0];
  round_in_place(kept);
  output[2] = kept;
  precise Plain plain = {input[0]};
  plain.round_it();
  output[3] = plain.value;
  Sample samples[2] = {(input[0] * 1.04 + kRounder) - kRounder, 0};
  output[4] = samples[0].value;
}
