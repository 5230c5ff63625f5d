// flags: -HV 2018
// data input: int 0
// expect output: int 7 3 5 8
StructuredBuffer<int> input;
RWStructuredBuffer<int> output;

static int visits;
static const int i = 9;
bool visit(int mark) {
  visits += mark;
  return true;
}

[numthreads(1, 1, 1)]
void main() {
  bool unused = input[0] && visit(1);
  unused = input[0] ? visit(4) : visit(2);
  output[0] = visits;
  for (int i = 0; i < 3; ++i) {}
  output[1] = i;
  for (int i = 0; i < 5; ++i) {}
  output[2] = i;
  int i = 8;
  output[3] = i;
}
