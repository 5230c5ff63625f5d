// flags: -T cs_6_6
// data input: uint 0 0x500 0x80FF7F01
// expect output: int 42 40 2 -1  1 127 -1 -128  0x00FF7F00  0x3C00 -124 0x00A00000 1
StructuredBuffer<uint> input;
RWStructuredBuffer<int> output;

[numthreads(1, 1, 1)]
void main() {
  uint64_t wide = (uint64_t)input[1] << 32 | input[0];
  output[0] = firstbithigh(wide);
  output[1] = firstbitlow(wide);
  output[2] = countbits(wide);
  output[3] = firstbithigh(wide & 1);
  int4 bytes = unpack_s8s32(input[2]);
  for (int i = 0; i < 4; ++i) output[4 + i] = bytes[i];
  output[8] = pack_clamp_u8(int4(-5, bytes.y, 300, bytes.w));
  output[9] = f32tof16(bytes.x);
  output[10] = dot4add_i8packed(input[2], 0x01000001, 3);
  output[11] = (uint)reversebits(wide);
  output[12] = AddUint64(uint2(0xFFFFFFFF, 0), uint2(bytes.x, 0)).y;
}
