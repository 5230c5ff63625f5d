// flags: -T cs_6_6
cbuffer Frame { uint flags; uint64_t address; };
RWStructuredBuffer<float> values;

[numthreads(1, 1, 1)]
void main() {
  Barrier(flags, 0);
  values[0] = vk::RawBufferLoad<float>(address, 3);
  printf((flags, "after a comma"));
}
// ---- expected ----
// intrinsic_constants.hlsl:7:3: error: 'Barrier' needs shader model 6.8
//     7 |   Barrier(flags, 0);
//       |   ^~~~~~~
// intrinsic_constants.hlsl:7:3: error: argument 1 of 'Barrier' must be a constant
//     7 |   Barrier(flags, 0);
//       |   ^~~~~~~~~~~~~~~~~
// intrinsic_constants.hlsl:8:15: error: an alignment must be a power of two
//     8 |   values[0] = vk::RawBufferLoad<float>(address, 3);
//       |               ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// intrinsic_constants.hlsl:9:10: warning: a comma keeps only its last operand; is a constructor's name missing? [-Wcomma-in-init]
//     9 |   printf((flags, "after a comma"));
//       |          ^~~~~~~~~~~~~~~~~~~~~~~~
// intrinsic_constants.hlsl:9:11: error: the format of 'printf' must be a literal string
//     9 |   printf((flags, "after a comma"));
//       |           ^~~~~~~~~~~~~~~~~~~~~~
