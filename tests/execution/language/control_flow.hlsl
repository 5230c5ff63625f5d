// data input: int 0 1 2 9
// dispatch: 4
// expect output: int 111 9 1 100  100 9 2 101  1000 9 3 102  110 9 10 103
StructuredBuffer<int> input;
RWStructuredBuffer<int4> output;

int step(inout int calls) { return ++calls; }
int remembered(int first) {
  static int kept = first;
  return kept++;
}

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  int score = 0;
  switch (input[id]) {
    case 0: score += 1;
    default: score += 10;
    case 1: {
      score += 100;
      break;
    }
    case 2:
      int bonus;
      bonus = 1000;
      score = bonus;
  }

  int odd = 0, calls = 0;
  for (int i = 0; i < 6; i = step(calls)) {
    if (i % 2 == 0) continue;
    odd += i;
  }

  int laps = 0;
  do {
    if (++laps < 2) continue;
  } while (laps <= input[id]);

  int last = remembered(100);
  for (uint n = 0; n < id; ++n) last = remembered(0);
  output[id] = int4(score, odd, laps, last);
}
