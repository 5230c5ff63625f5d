// Each wave marks its own slot, and the marks are counted.
// flags: -T cs_6_10
// data marks: uint 0*64
// expect verdict: uint 1 1 64
RWStructuredBuffer<uint> marks;
RWStructuredBuffer<uint> verdict;

[numthreads(16, 4, 1)]
void main(uint index : SV_GroupIndex) {
  InterlockedAdd(marks[GetGroupWaveIndex()], 1);
  Barrier(marks, GROUP_SCOPE | GROUP_SYNC);
  if (index != 0) return;
  verdict[0] = GetGroupWaveCount() * WaveGetLaneCount() == 64;
  verdict[1] = marks[GetGroupWaveCount() - 1] == WaveGetLaneCount();
  verdict[2] = 0;
  for (uint i = 0; i < GetGroupWaveCount(); ++i) verdict[2] += marks[i];
}
