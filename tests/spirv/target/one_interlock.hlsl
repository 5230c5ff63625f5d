// Every way through the shader begins and ends the interlock once, whatever functions and returns lie between.
// flags: -T ps_6_0
// has 1: OpBeginInvocationInterlockEXT
// has 1: OpEndInvocationInterlockEXT
// has 1: OpReturn
// lacks: OpFunctionCall
// flags: -T ps_6_0 -D DISCARDS
// has 1: OpBeginInvocationInterlockEXT
// has 2: OpEndInvocationInterlockEXT
RasterizerOrderedTexture2D<float4> blended;

[noinline] void blend(uint2 pixel, float4 colour) { blended[pixel] += colour; }
[noinline] void blend_twice(uint2 pixel, float4 colour) {
  blend(pixel, colour);
  blend(pixel, colour);
}

void main(float4 position : SV_Position, float4 colour : COLOR) {
  for (int i = 0; i < colour.r; ++i) {
    blend_twice(position.xy, colour);
    if (blended[position.xy].a > 1) return;
  }
#ifdef DISCARDS
  clip(colour.a);
#endif
  blend(position.xy, 1);
}
