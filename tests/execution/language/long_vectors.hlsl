// flags: -T cs_6_9
// data raw: 1 2 3 4 5 6 7 8
// data rows: 1 1 1 1 1  10 20 30 40 50
// data choice: uint 5
#include <vector_utils>
#include "../intrinsics/output.hlsli"

typedef vector<float, 6> Six;
RWByteAddressBuffer raw;
RWStructuredBuffer<vector<float, 5> > rows;
StructuredBuffer<uint> choice;
groupshared Six shared_six;
static const Six kRamp = {0, 1, 2, 3, 4, 5};

Six twice(Six x) { return 2 * x; }

[numthreads(1, 1, 1)]
void main() {
  const Six loaded = raw.Load<Six>(4);
  // expect output: 4 7 10 13 16 19
  put(twice(loaded) + kRamp);
  // expect output: 2 3 4 -5 -6 -7
  put(select(loaded > 4, -loaded, loaded));
  // expect output: 3 3 4 5 5 5  85 1 0
  put(clamp(loaded, 3, 5));
  put(float3(dot(loaded, kRamp), any(loaded == 7), all(loaded > 2)));
  // expect output: 8 12 16 4 8 12
  put((vector<uint, 6>)loaded << vector<uint, 6>(2, 2, 2, 0, 1, 2) & 31 ^ vector<uint, 6>(uint3(0, 0, 0), 1, 4, 16));
  // expect output: 3 4 5  2 3  24
  put(hlsl::slice<1, 3>(loaded));
  put((float2)loaded);
  put(sizeof(Six));
  // expect output: 1 1.5 2 2.5 3 3.5  1 1 2 2 3 3  0 0.5 0 0.5 0 0.5
  Six whole;
  const Six fraction = modf(loaded / 2, whole);
  put(whole + fraction);
  put(whole);
  put(fraction);

  // expect output: 7 1 2 3 4 5 100
  put(loaded[choice[0]]);
  shared_six = kRamp;
  ++shared_six;
  shared_six[choice[0]] = 100;
  put(shared_six);

  // expect rows: 13 24 35 46 57  10 20 30 40 50
  rows[0] += rows[1] + (vector<float, 5>)loaded;
  // expect raw: 1 9 9 9 9 9 7 8
  const vector<float, 5> nines = 9;
  raw.Store(4, nines);
}
