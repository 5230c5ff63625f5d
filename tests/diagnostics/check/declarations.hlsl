struct Later;
struct Fields {
  float a = 1;
  float b : 3;
  uint c : 40;
  Later later;
  operator float() { return a; }
  void operator+=(Fields other) {}
};
float twice(float x) { return x; }
float twice(float x) { return x; }
int twice(float x);
float open[];
row_major float4 not_a_matrix;
Texture2D<Fields> wrong_texel : register(x0);
int16_t small;
float4 main() : SV_Target8 {
  int x;
  float x;
  break;
  switch (x) { case 1: case 1: default: default: break; }
  return;
}
