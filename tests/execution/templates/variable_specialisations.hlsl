// expect output: int 1 2 3
RWStructuredBuffer<int> output;

namespace sizes {
template <typename T> static const int of = 1;
}
template <> static const int sizes::of<float> = 2;
using sizes::of;
template <> static const int of<bool> = 3;

[numthreads(1, 1, 1)]
void main() {
  output[0] = sizes::of<int>;
  output[1] = sizes::of<float>;
  output[2] = sizes::of<bool>;
}
