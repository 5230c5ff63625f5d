// put() appends each lane of a scalar or vector to the buffer `output`, whose element type is LANE.
#ifndef LANE
#define LANE float
#endif
RWStructuredBuffer<LANE> output;
static uint next;

template <typename T> void put(T x) { output[next++] = (LANE)x; }
template <typename T, int N> void put(vector<T, N> lanes) {
  for (int i = 0; i < N; ++i) output[next++] = (LANE)lanes[i];
}
template <typename T, int R, int C> void put(matrix<T, R, C> rows) {
  for (int i = 0; i < R; ++i) put(rows[i]);
}
