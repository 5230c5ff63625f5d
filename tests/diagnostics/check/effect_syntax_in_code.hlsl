// flags: -T ps_6_0 -ferror-limit=0
float4 shade() : SV_Target { return 1; }
void blur(float radius = sampler_state { Filter = LINEAR; }) {}

void main() {
  float a = 1 + (compile ps_3_0 shade());
  blur();
}
// ---- expected ----
// effect_syntax_in_code.hlsl:3:26: error: 'sampler_state' can only initialise a sampler
//     3 | void blur(float radius = sampler_state { Filter = LINEAR; }) {}
//       |                          ^~~~~~~~~~~~~
// effect_syntax_in_code.hlsl:6:26: error: 'compile' can be used only in an effect's states
//     6 |   float a = 1 + (compile ps_3_0 shade());
//       |                          ^~~~~~
