// flags: -T ps_6_0 -fvk-bind-register t0 0 4 1
Texture2D mapped : register(t0);
Texture2D unmapped : register(t1, space2);
SamplerState anywhere;
float loose;
void main() {}
// ---- expected ----
// bind_register.hlsl:3:11: error: 'unmapped' has no binding; add -fvk-bind-register t1 2 <binding> <set>
//     3 | Texture2D unmapped : register(t1, space2);
//       |           ^~~~~~~~
// bind_register.hlsl:4:14: error: 'anywhere' needs a register, because -fvk-bind-register is given
//     4 | SamplerState anywhere;
//       |              ^~~~~~~~
// hlslc: error: -fvk-bind-register needs -fvk-bind-globals to place $Globals
