// flags: -T ps_6_0
// has 1: OpTypeForwardPointer
// has: OpMemoryModel PhysicalStorageBuffer64 GLSL450
// has: OpLoad %v4float %* Aligned
struct Node;
struct Node {
  float4 colour;
  vk::BufferPointer<Node> next;
};
struct Root { vk::BufferPointer<Node> first; };
[[vk::push_constant]] Root root;

float4 main() : SV_Target { return root.first.Get().next.Get().colour; }
