// Matrices of integers and bools follow their declared order in every buffer, when written as when read.
// flags: -fvk-use-dx-layout
// data input: int 0 1 2 3 4 5
// expect output: int 0 2 4 1 3 5
// data records: int 0*16
// expect records: int 10 1 2 20 30 40  0 2 4 1 3 5  0 1 0 0
struct Record {
  int2x3 by_columns;
  row_major int2x3 by_rows;
  bool2x2 flags;
};
StructuredBuffer<int2x3> input;
RWStructuredBuffer<int> output;
RWStructuredBuffer<Record> records;

void set_row(inout int3 row) { row.yz = int2(20, 40); }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  for (uint i = 0; i < 6; ++i) output[i] = input[0][i / 3][i % 3];
  const Record record = {input[0], input[0], false, false, true, false};
  records[0] = record;
  records[0].by_columns[zero] = int3(0, 2, 30);
  set_row(records[0].by_columns[zero + 1]);
  InterlockedAdd(records[0].by_columns[0][zero], 10);
}
