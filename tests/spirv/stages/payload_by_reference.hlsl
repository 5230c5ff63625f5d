// What a helper writes to the payload is there when it ends the shader.
// flags: -T lib_6_3 -fspv-target-env=vulkan1.2
// has: OpStore * %uint_48879
// has: OpStore * %uint_7
struct Payload {
  uint mark;
  uint other;
  void reject();
};
[noinline] void skip(inout uint mark, out uint other) {
  mark = 48879;
  other = 7;
  IgnoreHit();
}
void Payload::reject() { skip(mark, other); }

[shader("anyhit")]
void main(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) { payload.reject(); }
