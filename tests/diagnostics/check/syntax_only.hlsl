// flags: -fsyntax-only
// flags: -fsyntax-only -T ps_6_0
// flags: -fsyntax-only -DMISTAKE --check-reachable-only -T ps_6_0
// flags: -fsyntax-only -T ps_6_0 -E main
// flags: -fsyntax-only -T ps_6_0 -E shade
// flags: -fsyntax-only -T ps_6_0 -DHEAP
// flags: -fsyntax-only -DHEAP -enable-16bit-types
float4 shade(float3 normal) {
#ifdef MISTAKE
  normal.w = 1;
#endif
#ifdef HEAP
  Texture2D picked = ResourceDescriptorHeap[0];
#endif
  return normal.xyzz;
}
// ---- expected ----
// with -fsyntax-only
// compiles
// with -fsyntax-only -T ps_6_0
// compiles
// with -fsyntax-only -DMISTAKE --check-reachable-only -T ps_6_0
// syntax_only.hlsl:10:10: error: 'float3' has no component 'w'
//    10 |   normal.w = 1;
//       |          ^
// with -fsyntax-only -T ps_6_0 -E main
// hlslc: error: the entry point 'main' is not defined
// with -fsyntax-only -T ps_6_0 -E shade
// compiles
// with -fsyntax-only -T ps_6_0 -DHEAP
// syntax_only.hlsl:13:22: error: 'ResourceDescriptorHeap' needs shader model 6.6
//    13 |   Texture2D picked = ResourceDescriptorHeap[0];
//       |                      ^~~~~~~~~~~~~~~~~~~~~~
// with -fsyntax-only -DHEAP -enable-16bit-types
// compiles
