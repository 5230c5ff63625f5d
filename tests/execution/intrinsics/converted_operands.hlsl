// data input: float 0.15 0.05 6.9
// expect bits: int 2 1 2 0x60000000
// expect remainders: float 0 0 -1.5
// expect signs: int 0 1
// tolerance: 0
StructuredBuffer<float> input;
RWStructuredBuffer<int> bits;
RWStructuredBuffer<float> remainders;
RWStructuredBuffer<int> signs;

[numthreads(1, 1, 1)]
void main() {
  const float six = input[2];
  bits[0] = countbits(six);
  bits[1] = firstbitlow(six);
  bits[2] = firstbithigh(six);
  bits[3] = reversebits(six);

  // Folding gives what the device computes.
  remainders[0] = input[0] % input[1];
  remainders[1] = 0.15f % 0.05f;
  remainders[2] = -5.5f % 2.0f;

  const min16uint small = six;
  signs[0] = small + int(-7) < 0;
  signs[1] = small + int64_t(-7) < 0;
}
