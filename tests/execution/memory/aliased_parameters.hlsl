// Parameters that are decorated Aliased are references, so both additions reach the one variable.
// expect output: 46
RWStructuredBuffer<float> output;

void add([[vk::ext_decorate(20)]] inout float a, [[vk::ext_decorate(20)]] inout float b) {
  a += 1;
  b += 2;
}

[numthreads(1, 1, 1)]
void main() {
  float x = 43;
  add(x, x);
  output[0] = x;
}
