// data input: float 1 2 3 4 5 6
// expect output: float 1 2 3 4 5 6  7 7 7  1 2 4 5  3  2 6 
StructuredBuffer<float> input;
RWStructuredBuffer<float> output;

struct Base { float a; };
struct Mixed : Base {
  int2 b;
  float c[3];
};

[numthreads(1, 1, 1)]
void main() {
  float3 low = float3(input[0], input[1], input[2]);
  Mixed mixed = {low, {input[3], float2(input[4], input[5])}};
  float flat[6] = (float[6])mixed;
  for (int i = 0; i < 6; ++i) output[i] = flat[i];

  Mixed filled = (Mixed)7;
  output[6] = filled.a;
  output[7] = filled.b.y;
  output[8] = filled.c[2];

  float2x2 corner = (float2x2)(float2x3)flat;
  output[9] = corner._11;
  output[10] = corner._12;
  output[11] = corner._21;
  output[12] = corner._22;

  float2 pairs[] = {flat};
  output[13] = sizeof(pairs) / sizeof(float2);
  ((Base)mixed).a = 2;
  output[14] = mixed.a;
  output[15] = pairs[2].y;
}
