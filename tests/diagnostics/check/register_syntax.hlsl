// flags: -T ps_6_0 -ferror-limit=0
Texture2D empty : register();
Texture2D no_space : register(t0, room1);
Texture2D two : register(t1) : register(t2);
cbuffer Frame { float lane : packoffset(c0.q); };

void main() {}
// ---- expected ----
// register_syntax.hlsl:2:19: error: 'register' needs a register or a space, as in 'register(t0, space1)'
//     2 | Texture2D empty : register();
//       |                   ^~~~~~~~
// register_syntax.hlsl:3:35: error: expected a register space, as in 'space1'
//     3 | Texture2D no_space : register(t0, room1);
//       |                                   ^~~~~
// register_syntax.hlsl:4:32: error: this register contradicts the one before it
//     4 | Texture2D two : register(t1) : register(t2);
//       |                                ^~~~~~~~
// register_syntax.hlsl:5:30: error: 'packoffset' takes a constant register and perhaps a lane, as in 'c1.y'
//     5 | cbuffer Frame { float lane : packoffset(c0.q); };
//       |                              ^~~~~~~~~~
