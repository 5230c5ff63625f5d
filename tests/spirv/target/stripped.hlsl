// flags: --compat=glslang -V -S frag -g -g0
// lacks: OpName
// lacks: OpMemberName
// lacks: OpSource
// lacks: OpLine
// flags: -T ps_6_0 -Zi -Qstrip_debug -fspv-reflect -Qstrip_reflect
// has: OpMemberName %type_Frame 0 "tint"
// lacks: OpString
// lacks: OpLine
// lacks: UserSemantic
cbuffer Frame { float4 tint; };

float4 main() : SV_Target { return tint; }
