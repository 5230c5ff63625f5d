// A static that a function which is not inlined also uses stays a global, and still starts as zero.
// data input: uint 5
// expect output: uint 5 10 0
StructuredBuffer<uint> input;
RWStructuredBuffer<uint> output;
static uint total;
static uint history[2];

[noinline] void Add(uint amount) {
  total += amount;
  history[amount & 1] += total;
}

[numthreads(1, 1, 1)]
void main() {
  Add(input[0]);
  output[0] = total;
  output[1] = history[1] + total;
  output[2] = history[0];
}
