// data limit: int 6
// expect output: int 6 8 4 39 3 106
StructuredBuffer<int> limit;
RWStructuredBuffer<int> output;

int step(inout int i) { return ++i; }

[numthreads(1, 1, 1)]
void main() {
  int even = 0;
  for (int a = 0; a < limit[0]; ++a) {
    if (a & 1) continue;
    even += a;
  }
  output[0] = even;

  int both = 0;
  [unroll] for (int b = 0; b < 8; ++b) {
    if (b >= limit[0]) { both += 1; continue; } else { both += 2; }
    if (b < 3) continue;
    both -= 2;
  }
  output[1] = both;

  int tested = 0;
  do {
    if (++tested < 4) continue;
    break;
  } while (tested < limit[0]);
  output[2] = tested;

  int nested = 0;
  for (int c = 0; c < limit[0]; step(c)) {
    switch (c) { case 0: continue; default: nested += 1; }
    if (c > 2) {
      if (c == 4) continue;
      nested += 16;
    } else {
      nested += 1;
    }
  }
  output[3] = nested;

  int count = 0;
  [unroll] while (true) {
    if (++count < 3) continue; else break;
  }
  output[4] = count;

  int left = 0;
  for (;; ++left) {
    if (left == limit[0]) break; else if (left > 99) return; else output[5] = 101 + left;
  }
}
