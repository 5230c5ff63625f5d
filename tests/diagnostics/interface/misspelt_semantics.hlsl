struct Outputs { float4 colour : SV_Targte1; };
Outputs main(float4 position : SV_Positon) { return (Outputs)0; }
// ---- expected ----
// misspelt_semantics.hlsl:1:34: error: 'SV_Targte1' is not a known system value; did you mean 'SV_Target'?
//     1 | struct Outputs { float4 colour : SV_Targte1; };
//       |                                  ^~~~~~~~~~
//   fix | struct Outputs { float4 colour : SV_Target1; };
// misspelt_semantics.hlsl:2:32: error: 'SV_Positon' is not a known system value; did you mean 'SV_Position'?
//     2 | Outputs main(float4 position : SV_Positon) { return (Outputs)0; }
//       |                                ^~~~~~~~~~
//   fix | Outputs main(float4 position : SV_Position) { return (Outputs)0; }
