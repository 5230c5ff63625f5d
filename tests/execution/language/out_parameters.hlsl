// Arguments are copied in and written back, whatever kind of place they are.
// data input: int 7 3
// expect output: int 7 10 4  2 1  5 0 6  9  3
StructuredBuffer<int> input;
RWStructuredBuffer<int> output;

static int total;

int add_then_peek(inout int value, int amount) {
  value += amount;
  return total;
}
void exchange(inout int a, inout int b) {
  int kept = a;
  a = b;
  b = kept;
}
void pair(out int2 both) { both = int2(5, 6); }
void halve(inout float value) { value /= 2; }
void both(inout int a, inout int b) {
  a += 1;
  b += 1;
}

[numthreads(1, 1, 1)]
void main() {
  total = input[0];
  output[0] = add_then_peek(total, input[1]);
  output[1] = total;
  int twice = input[1];
  both(twice, twice);
  output[2] = twice;

  int2 v = int2(1, 2);
  exchange(v.x, v.y);
  output[3] = v.x;
  output[4] = v.y;

  int3 spread = 0;
  pair(spread.xz);
  output[5] = spread.x;
  output[6] = spread.y;
  output[7] = spread.z;

  output[8] = 19;
  halve(output[8]);
  int odd = input[0];
  halve(odd);
  output[9] = odd;
}
