RWTexture2D untyped;
[numthreads(1, 1, 1)
void first() {}
cbuffer Material : register(b0
{ float4 tint; }
void main() {
  float half_way = (1 { 2) / 2;
}
// ---- expected ----
// unclosed_on_line.hlsl:1:1: error: 'RWTexture2D' takes at least 1 template argument
//     1 | RWTexture2D untyped;
//       | ^~~~~~~~~~~
// unclosed_on_line.hlsl:2:20: error: expected ']' or ',', found 'void'
//     2 | [numthreads(1, 1, 1)
//       |                    ^
// unclosed_on_line.hlsl:4:29: error: expected ')', found '{'
//     4 | cbuffer Material : register(b0
//       |                             ^~
// unclosed_on_line.hlsl:7:23: error: unexpected '{'
//     7 |   float half_way = (1 { 2) / 2;
//       |                       ^
