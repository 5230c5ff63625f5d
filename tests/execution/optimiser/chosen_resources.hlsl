// Buffers are chosen at run time through a struct, a return value, a local array and a loop.
// data odd: uint 1 3 5 7
// data even: uint 2 4 6 8
// expect output: uint 2 3 6 7   1 4 5 8   11 22 33 44
StructuredBuffer<uint> odd;
StructuredBuffer<uint> even;
RWStructuredBuffer<uint> output;

struct View {
  StructuredBuffer<uint> buffer;
  uint index;
};

View Pick(uint id) {
  View view = {even, id};
  if (id & 1) view.buffer = odd;
  return view;
}

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  View view = Pick(id);
  output[id] = view.buffer[view.index];

  StructuredBuffer<uint> both[2] = {odd, even};
  output[4 + id] = both[id & 1][id];

  StructuredBuffer<uint> current = odd;
  StructuredBuffer<uint> next = even;
  for (uint i = 0; i < id; ++i) {
    StructuredBuffer<uint> previous = current;
    current = next;
    next = previous;
  }
  output[8 + id] = 11 * current[id / 2];
}
