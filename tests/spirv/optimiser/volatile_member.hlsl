// A volatile member is read each time.
// flags: -T cs_6_0
// has 2: OpLoad %uint
struct Flag {
  volatile uint is_set;
};
groupshared Flag flags[2];
RWStructuredBuffer<uint> output;
[numthreads(1, 1, 1)] void main() { output[0] = flags[1].is_set - flags[1].is_set; }
