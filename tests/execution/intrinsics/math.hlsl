// data input: float -7.5 2 8 100
// tolerance: 1e-4
// expect output: float -1.5 -0.5 -7 0.5 4 2 32 -1 0.5 1  1 2 16 1  -13 0 1  2 -2
StructuredBuffer<float> input;
RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main() {
  float negative = input[0], two = input[1], eight = input[2];
  output[0] = fmod(negative, two);
  float whole, exponent, sine, cosine;
  output[1] = modf(negative, whole);
  output[2] = whole;
  output[3] = frexp(eight, exponent);
  output[4] = exponent;
  output[5] = log10(input[3]);
  output[6] = ldexp(eight, two);
  output[7] = sign(negative);
  output[8] = rcp(two);
  sincos(two - 2, sine, cosine);
  output[9] = cosine + sine;
  float4 lighting = lit(two, 4, two);
  for (int i = 0; i < 4; ++i) output[10 + i] = lighting[i];
  output[14] = mad(negative, two, two);
  output[15] = isfinite(1.#INF * two);
  output[16] = isnormal(two);
  float2x2 clamped = clamp(float2x2(eight, 0, 0, negative), -two, two);
  output[17] = clamped._11;
  output[18] = clamped._22;
}
