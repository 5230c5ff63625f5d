// As in DXC, an enum passes between stages as a signed integer.
// flags: -T vs_6_0
// has: %in_var_KIND = OpVariable %_ptr_Input_int Input
// has: %out_var_KIND = OpVariable %_ptr_Output_int Output
// has: OpConvertUToF
enum Kind : uint { Opaque, Masked };
float4 main(inout Kind kind : KIND) : SV_Position { return float(kind); }
