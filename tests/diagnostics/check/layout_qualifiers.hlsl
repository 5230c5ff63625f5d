// flags: --compat=glslc -fshader-stage=fragment
layout(set = 1) Texture2D no_binding;
layout(triangles) Texture2D unknown;

void main() {}
// ---- expected ----
// layout_qualifiers.hlsl:2:1: error: a layout with a 'set' needs a 'binding' too
//     2 | layout(set = 1) Texture2D no_binding;
//       | ^~~~~~
// layout_qualifiers.hlsl:3:8: error: this layout qualifier is unsupported
//     3 | layout(triangles) Texture2D unknown;
//       |        ^~~~~~~~~
