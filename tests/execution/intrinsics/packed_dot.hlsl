// Before SPIR-V 1.6 these are shifts and multiplies, and from it one instruction.
// flags: -T cs_6_4
// flags: -T cs_6_4 -fspv-target-env=vulkan1.3
// data words: uint 0x01FF0280 0x03020104
// expect output: int 1037 -499
StructuredBuffer<uint> words;
RWStructuredBuffer<int> output;

[numthreads(1, 1, 1)]
void main() {
  output[0] = dot4add_u8packed(words[0], words[1], 10);
  output[1] = dot4add_i8packed(words[0], words[1], 10);
}
