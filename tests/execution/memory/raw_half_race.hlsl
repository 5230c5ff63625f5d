// Invocations that store to one half leave one of their values, and no mixture.
// flags: -T cs_6_2 -enable-16bit-types
// data halves: uint 0
// expect bits: uint 1
RWByteAddressBuffer halves;
RWStructuredBuffer<uint> bits;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  halves.Store(2, uint16_t(1u << lane));
  DeviceMemoryBarrierWithGroupSync();
  bits[0] = countbits(uint(halves.Load<uint16_t>(2)));
}
