// flags: -T ps_6_0
// has: OpMemberDecorate %Outer 1 Offset 16
struct Inner { float weight; float2 place; };
struct Outer { uint id; Inner inner; };
vk::BufferPointer<Outer> pointer;
float2 main() : SV_Target { return pointer.Get().inner.place; }
