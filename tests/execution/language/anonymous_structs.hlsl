// flags: -fvk-use-scalar-layout
// data items: uint 1 2 3 4 5
#define LANE uint
#include "../intrinsics/output.hlsli"

struct Item {
  uint first;
  struct {
    uint second;
    struct { uint2 third; };
  };
  uint last;
  uint sum() { return second + third.y; }
};
struct Derived : Item {};
RWStructuredBuffer<Derived> items;

[numthreads(1, 1, 1)]
void main() {
  // expect output: uint 20 2 3 4 5 6
  put(sizeof(Item));
  put(uint4(items[0].second, items[0].third, items[0].last));
  put(items[0].sum());
  // expect items: uint 1 2 9 4 5
  items[0].third.x = 9;
}
