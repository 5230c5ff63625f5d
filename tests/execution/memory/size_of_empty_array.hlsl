// expect output: uint 0 4
struct Empty {};
struct Tagged { Empty tags[3]; uint value; };
RWStructuredBuffer<uint> output;

[numthreads(1, 1, 1)]
void main() {
  Tagged tagged;
  output[0] = sizeof(tagged.tags);
  output[1] = sizeof(Tagged);
}
