// Direct3D packs a scalar into what a matrix leaves of its last register, even from outside the matrix's struct.
// flags: -fvk-use-dx-layout -Zpr
// data Input: 1 2 0 0  3 4 5 0  6 7 8 0  9 10 11 12
// expect output: 3 7 5 30 12
struct Wrapped { float2x3 affine; };
cbuffer Input {
  float2x2 rotation;
  float bias;
  Wrapped wrapped;
  float gain;
};
RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main() {
  float2 sums = mul(rotation, float2(1, 1));
  output[0] = sums.x;
  output[1] = sums.y;
  output[2] = bias;
  output[3] = dot(wrapped.affine[1], 1);
  output[4] = gain;
}
