// A descriptor that differs between invocations is marked so, whatever way its index came.
// texture maps[0]: r32f
// texture maps[1]: r32f
// texture maps[2]: r32f
// texture maps[3]: r32f
// data maps[0]: 10
// data maps[1]: 20
// data maps[2]: 30
// data maps[3]: 40
// data one: uint 1
// expect output: 10 40 10 40  10 20 30 40  40 30 20 10  10 10 30 30  10 20 30 40  10 20 30 40
Texture2D<float> maps[4];
StructuredBuffer<uint> one;
RWStructuredBuffer<float> output;
static uint remembered;

float first(Texture2D<float> map) { return map.Load(0); }
[noinline] float recall() { return first(maps[remembered]); }

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  output[lane] = first(lane & 1 ? maps[3] : maps[0]);

  Texture2D<float> last = maps[0];
  for (uint i = 1; i <= lane; ++i) last = maps[i];
  output[4 + lane] = first(last);

  const uint marked = NonUniformResourceIndex(lane);
  uint table[2] = {0, 3 - marked};
  output[8 + lane] = first(maps[table[one[0]]]);

  uint chosen = 0;
  [branch] if (marked > 1) chosen = 2;
  output[12 + lane] = first(maps[chosen]);

  uint older = 0, newer = 0;
  for (uint round = 0; round < 2 + one[0]; ++round) {
    output[16 + lane] = first(maps[older]);
    older = newer;
    newer = marked;
  }

  remembered = marked;
  output[20 + lane] = recall();
}
