// flags: -T cs_6_2
// flags: -T cs_6_2 -enable-16bit-types
// expect output: int 1 2 3 3 4 1 11 21 30 31 41 40
RWStructuredBuffer<int> output;

int kind(int x) { return 1; }
int kind(uint x) { return 2; }
int kind(float x) { return 3; }
int kind(float3 x) { return 4; }

int nearest(min16int x) { return 10; }
int nearest(uint x) { return 11; }

int precision(half x) { return 20; }
int precision(min16float x) { return 21; }

int defaulted(int a, int b = 1) { return a + b; }

namespace geometry {
struct Point { int x; };
int describe(Point p) { return 40 + p.x; }
}

[numthreads(1, 1, 1)]
void main() {
  output[0] = kind(1);
  output[1] = kind(1u);
  output[2] = kind(1.5);
  output[3] = kind((half)1);
  output[4] = kind(int3(1, 2, 3));
  output[5] = kind(true);
  output[6] = nearest(int(0));
  output[7] = precision((min16float)1);
  output[8] = defaulted(30, 0);
  output[9] = defaulted(30);
  geometry::Point p = {1};
  output[10] = describe(p);
  output[11] = geometry::describe((geometry::Point)0);
}
