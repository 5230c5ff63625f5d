// SPIR-V has no null constant of a buffer pointer, and no valid way to pass an array of them to a function.
// flags: -T cs_6_0 -O0 -fspv-target-env=vulkan1.2
// has: OpConvertUToPtr
// has: OpUndef
// lacks: OpFunctionCall
// lacks: OpConstantNull
struct Node { float value; };
struct Link { float weight; vk::BufferPointer<Node> node; };
static Link unset;
RWStructuredBuffer<uint64_t> output;

[noinline] uint64_t address_of(vk::BufferPointer<Node> nodes[2]) { return (uint64_t)nodes[1]; }

[numthreads(1, 1, 1)]
void main() {
  Link empty = (Link)0;
  vk::BufferPointer<Node> nodes[2] = {unset.node, empty.node};
  output[0] = address_of(nodes);
}
