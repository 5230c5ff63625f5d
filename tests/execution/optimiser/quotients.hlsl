// Constants are regrouped across a division only where the new constant is in range.
// data input: float 4 1e-30 1e30
// expect output: float 4 -4 6 0.5 -2 -0.8 0.25 1e30 10
StructuredBuffer<float> input;
RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main() {
  const float x = input[0];
  output[0] = 1 / (1 / x);
  output[1] = 1 / -(1 / x);
  output[2] = 3 / (2 / x);
  output[3] = 6 / (x * 3);
  output[4] = 8 / -x;
  output[5] = -x / 5;
  output[6] = 1e-30f / (input[1] * x);
  output[7] = 1e30f / (input[2] * 1e-30f);
  output[8] = 1e30f * (1e-29f / (input[1] * 1e30f));
}
