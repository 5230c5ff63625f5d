// Bodies that nothing calls are checked and thrown away. What they leave behind must not disturb the rest, and every
// way of reaching a function must keep its body.
// flags: -HV 2021
// flags: -HV 2021 --check-reachable-only
// expect output: int 3 5 7 11 13 17 19 23 2
RWStructuredBuffer<int> output;

template <typename T>
struct Box {
  static const int kTwo = 2;
  T value;
  T get() { return value; }
};

template <typename T>
int through_template(T x) { return helper_of_template(x); }

int later();

float first_uncalled(float x) {
  Box<int> box = {1};
  RayDesc ray = (RayDesc)0;
  static const float kWeights[2] = {1, 2};
  return box.get() * kWeights[1] + ray.TMin + x;
}

float second_uncalled() {
  struct Local {
    int inner() { return 1; }
  };
  int declared_inside(int fallback = 20 + 3);
  Local local;
  Box<Local> boxed;
  return local.inner();
}

float third_uncalled() {
  float overwrite[4] = {9, 9, 9, 9};
  return overwrite[0] + overwrite[1] * overwrite[2];
}

int for_initialiser() { return 3; }
int for_default() { return 5; }
int for_operator() { return 7; }
static int initialised = for_initialiser();
int with_default(int x = for_default()) { return x; }
int declared_inside(int fallback) { return fallback; }

struct Number {
  int operator+(int) { return for_operator(); }
};
int helper_of_template(Number) { return 11; }

namespace space {
int nested() { return 13; }
}
using space::nested;

[numthreads(1, 1, 1)]
void main() {
  struct Near {
    int only_here() { return 17; }
  };
  Number number;
  Near near;
  Box<int> box = {2};
  output[0] = initialised;
  output[1] = with_default();
  output[2] = number + 1;
  output[3] = through_template(number);
  output[4] = nested();
  output[5] = near.only_here();
  output[6] = later();
  output[7] = declared_inside(23);
  output[8] = box.get();
}

int later() { return 19; }
