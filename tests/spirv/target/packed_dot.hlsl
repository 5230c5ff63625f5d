// flags: -T ps_6_4
// lacks: OpCapability DotProduct*
// flags: -T ps_6_4 -fspv-target-env=vulkan1.3
// has: OpSDot*
// flags: -T ps_6_4 -fspv-extension=SPV_KHR_integer_dot_product
// has: OpExtension "SPV_KHR_integer_dot_product"
int main(uint2 words : WORDS) : SV_Target { return dot4add_i8packed(words.x, words.y, 0); }
