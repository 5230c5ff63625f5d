// data counter.var.queue: int 0
// expect queue: int 20 10
// expect output: int 12 1
AppendStructuredBuffer<int> queue;
RWStructuredBuffer<int> output;

static int trail;
int mark(int digit) {
  trail = 10 * trail + digit;
  return digit;
}
int4 marked_vector(int digit) { return mark(digit) * int4(0, 1, 2, 3) / digit; }

int append_first() {
  queue.Append(10);
  return 20;
}

[numthreads(1, 1, 1)]
void main() {
  // Append claims its element before its argument runs.
  queue.Append(append_first());
  // An index is computed before a base that has effects.
  output[1] = marked_vector(2)[mark(1)];
  output[0] = trail;
}
