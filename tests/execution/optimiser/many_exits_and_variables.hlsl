// With 300 exits from a loop that writes 300 variables, those stay in memory. A thread leaves at its own step of the
// second round, so the variables up to that step have counted two rounds and the others one.
// data stops: uint 0 150 299
// dispatch: 3
// expect output: uint 301 451 600
StructuredBuffer<uint> stops;
RWStructuredBuffer<uint> output;

#define TEN(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) f(n##9)
#define HUNDRED(f, n) \
  TEN(f, n##0) TEN(f, n##1) TEN(f, n##2) TEN(f, n##3) TEN(f, n##4) \
  TEN(f, n##5) TEN(f, n##6) TEN(f, n##7) TEN(f, n##8) TEN(f, n##9)
#define EACH(f) HUNDRED(f, 1) HUNDRED(f, 2) HUNDRED(f, 3)

#define DECLARE(n) uint v##n = 0;
#define STEP(n) if (++v##n == 2 && stop == n - 100) break;
#define ADD(n) +v##n

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  const uint stop = stops[id];
  EACH(DECLARE)
  for (;;) {
    EACH(STEP)
  }
  output[id] = EACH(ADD);
}
