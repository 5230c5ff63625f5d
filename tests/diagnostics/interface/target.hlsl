// flags: -T ps_6_0 -E wave
// flags: -T ps_6_1 -E view -fspv-extension=SPV_KHR_16bit_storage
// flags: -T ps_6_1 -E view -fspv-extension=SPV_made_up
float wave(float value : VALUE) : SV_Target { return WaveActiveSum(value); }
float view(uint id : SV_ViewID) : SV_Target { return id; }
// ---- expected ----
// with -T ps_6_0 -E wave
// target.hlsl:4:54: error: wave operations need SPIR-V 1.3; add -fspv-target-env=vulkan1.1
//     4 | float wave(float value : VALUE) : SV_Target { return WaveActiveSum(value); }
//       |                                                      ^~~~~~~~~~~~~
// with -T ps_6_1 -E view -fspv-extension=SPV_KHR_16bit_storage
// target.hlsl:5:17: error: this needs the extension SPV_KHR_multiview, which is not allowed; add -fspv-extension=SPV_KHR_multiview
//     5 | float view(uint id : SV_ViewID) : SV_Target { return id; }
//       |                 ^~
// with -T ps_6_1 -E view -fspv-extension=SPV_made_up
// hlslc: error: -fspv-extension names an unknown SPIR-V extension, 'SPV_made_up'
