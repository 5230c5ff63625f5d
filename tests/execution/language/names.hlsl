// Words that are types, templates or modifiers elsewhere can still be names.
// expect output: int 3 5 1 9 6 4
RWStructuredBuffer<int> output;

struct Light { int power; };
namespace outer {
static const int depth = 1;
namespace inner {
static const int depth = 2;
int both() { return depth + outer::depth + ::outer::depth * 3; }
}
}

struct Late {
  int get() {
    Inner value = {4};
    return value.x;
  }
  struct Inner { int x; };
};

[numthreads(1, 1, 1)]
void main() {
  int sample = 1, point = 2, matrix = 5, technique = 0;
  output[0] = sample + point + technique;
  output[1] = matrix < 6 ? matrix : 0;
  for (int Light = 0; Light < 2; ++Light) output[2] = Light;
  Light light = {9};
  output[3] = light.power;
  using namespace outer::inner;
  output[4] = both();
  Late late;
  output[5] = late.get();
}
