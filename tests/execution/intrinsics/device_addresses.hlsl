// flags: -fspv-target-env=vulkan1.2
// address root: heap
// data heap: float 1 2 3 4  0 0
// expect heap: float 1 2 3 4  30 40
#include "output.hlsli"
StructuredBuffer<uint64_t> root;
struct Base { float first; };
struct Derived : Base { float second; };
struct Quartet { float4 lanes; };

[numthreads(1, 1, 1)]
void main() {
  const uint64_t address = root[0];
  // expect output: 2 3
  put(vk::RawBufferLoad<float2>(address + 4));
  vk::RawBufferStore<float2>(address + 16, 10 * vk::RawBufferLoad<float2>(address + 8, 8), 8);
  const vk::BufferPointer<Derived, 16> derived = vk::BufferPointer<Derived, 16>(address);
  // expect output: 1
  put(vk::static_pointer_cast<Base, 16>(derived).Get().first);
  // expect output: 1 2 3 4
  put(vk::reinterpret_pointer_cast<Quartet, 16>(derived).Get().lanes);
}
