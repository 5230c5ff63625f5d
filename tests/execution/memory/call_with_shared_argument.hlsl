// A function that is not inlined takes only whole local variables, so other pointers are copied.
// data totals: int 5 6
// expect totals: int 5 9
struct Total {
  int value;
  [noinline] void add(int amount) { value += amount; }
};
RWStructuredBuffer<Total> totals;

[numthreads(1, 1, 1)]
void main() { totals[1].add(3); }
