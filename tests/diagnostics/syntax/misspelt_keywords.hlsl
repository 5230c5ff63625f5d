strcut Light { float reach; };
cbufer Material : register(b0) { float tint; };
cbuffer Camera : register(b1
{ float exposure; };
float shade(Light light, float v) {
  retrun v;
  return light.reach * tint * exposure;
}
void main() {}
// ---- expected ----
// misspelt_keywords.hlsl:1:1: error: unknown type 'strcut'
//     1 | strcut Light { float reach; };
//       | ^~~~~~
// misspelt_keywords.hlsl:2:1: error: unknown type 'cbufer'; did you mean 'Buffer'?
//     2 | cbufer Material : register(b0) { float tint; };
//       | ^~~~~~
// misspelt_keywords.hlsl:3:27: error: expected ')', found '{'
//     3 | cbuffer Camera : register(b1
//       |                           ^~
// misspelt_keywords.hlsl:6:3: error: unknown type 'retrun'
//     6 |   retrun v;
//       |   ^~~~~~
