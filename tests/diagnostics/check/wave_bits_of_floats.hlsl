// flags: -T ps_6_0 -fspv-target-env=vulkan1.1
uint main(float level : LEVEL) : SV_Target { return countbits(level) + WaveActiveBitOr(level); }
// ---- expected ----
// wave_bits_of_floats.hlsl:2:72: error: 'WaveActiveBitOr' cannot take the arguments (float)
//     2 | uint main(float level : LEVEL) : SV_Target { return countbits(level) + WaveActiveBitOr(level); }
//       |                                                                        ^~~~~~~~~~~~~~~
// wave_bits_of_floats.hlsl:2:72: note: it does not work on 'float'
//     2 | uint main(float level : LEVEL) : SV_Target { return countbits(level) + WaveActiveBitOr(level); }
//       |                                                                        ^~~~~~~~~~~~~~~
