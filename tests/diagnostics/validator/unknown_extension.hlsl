// An unknown name does not stop validation, but an unknown instruction does. A listing cannot be made of it either.
// flags: -T cs_6_0 -D OPCODE=129
// flags: -T cs_6_0 -D OPCODE=60000
// flags: -T cs_6_0 -D OPCODE=60000 -Vd
[[vk::ext_extension("SPV_EXT_of_the_future")]] [[vk::ext_instruction(OPCODE)]] float combine(float a, float b);
RWStructuredBuffer<float> values;

[numthreads(1, 1, 1)]
void main() { values[0] = combine(values[1], values[2]); }
// ---- expected ----
// with -T cs_6_0 -D OPCODE=129
// compiles
// with -T cs_6_0 -D OPCODE=60000
// hlslc: error: the module cannot be validated, because the linked SPIRV-Tools does not know SPV_EXT_of_the_future
// hlslc: note: -Vd writes it without validation; the validator said: Invalid opcode: 60000
// with -T cs_6_0 -D OPCODE=60000 -Vd
// hlslc: error: the linked SPIRV-Tools cannot disassemble this module: Invalid opcode: 60000
