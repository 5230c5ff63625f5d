// flags: -T ps_4_0
// flags: -T ps_6_0
float4 String;
float4 technique10;
float4 main() : SV_Target { return String + technique10; }
// ---- expected ----
// with -T ps_4_0
// reserved_words.hlsl:3:8: error: 'String' is a reserved word before shader model 6
//     3 | float4 String;
//       |        ^~~~~~
// reserved_words.hlsl:4:8: error: expected a name, found 'technique10'
//     4 | float4 technique10;
//       |        ^~~~~~~~~~~
// reserved_words.hlsl:5:45: error: expected an expression, found 'technique10'
//     5 | float4 main() : SV_Target { return String + technique10; }
//       |                                             ^~~~~~~~~~~
// with -T ps_6_0
// compiles
