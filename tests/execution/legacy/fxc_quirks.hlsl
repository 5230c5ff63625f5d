// flags: -T cs_5_0 -fvk-use-dx-layout
// texture picture: rgba32f 3 2
// data list: 1 2 3 4 5
// data $Globals: 0 0 0 0  -2 0 0 0
// data Settings: 9
// expect output: 3 2 5 9  1 3 0 0  1 2 4 5  1.5 2.5 0 0  5 5 -8 20
Texture2D picture;
StructuredBuffer<float> list : register(t1, SPACE0);
RWStructuredBuffer<float4> output;
FLOAT negative : register(c2[-1]);
single cbuffer Settings { float single; };

float2 max(float2 a, float2 b) { return a + b; }
float unreached(float3 at) { return noise(at); }

[numthreads(1, 1, 1)]
void main() {
  output[0] = float4(picture.Length, list.Length, single);

  VECTOR v = 0;
  ((int4)v).xy = float2(1.5, 3.5);
  output[1] = v;

  MATRIX Matrix = 0;
  (float2x2)(float2x3)Matrix = float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9);
  output[2] = Matrix._11_12_21_22;

  v = 0;
  (float2)(int4)v = float2(1.5, 2.5);
  output[3] = v;

  DWORD chosen = 0;
  switch (list[1]) {
    case 2.5: chosen = 20; break;
  }
  output[4] = float4(max(2.0, 3.0), pow(negative, 3), chosen);
}
