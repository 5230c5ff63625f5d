// A default argument is checked only for the instances that use it.
// expect output: 3 6 5 8 1
struct Same { static Same make() { return (Same)0; } float apply(float x) { return x; } };
struct Scaled { float factor; float apply(float x) { return factor * x; } };

template <typename Map>
float mapped(float x, Map map = Same::make()) { return map.apply(x); }

template <typename T>
struct Box {
  T held;
  void fill(T value = T::make()) { held = value; }
  static uint size(uint count = sizeof(T) / 4) { return count; }
};

RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main() {
  const Scaled twice = {2};
  output[0] = mapped<Same>(3);
  output[1] = mapped(3, twice);
  Box<float> number;
  number.fill(5);
  output[2] = number.held;
  Box<Same> same;
  same.fill();
  output[3] = same.held.apply(8);
  output[4] = Box<float>::size();
}
