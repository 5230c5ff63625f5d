// flags: -T cs_6_2 -enable-16bit-types
// data input: half 1 2 3 4
// data input: float 5 6 7 8
// data input: int -9
// expect output: float 2 3 7 6
// expect output: half 4 1
// expect output: int -9 0 -1
ByteAddressBuffer input;
RWByteAddressBuffer output;

struct Record {
  half4 small;
  float2x2 columns;
  int last;
};

[numthreads(1, 1, 1)]
void main() {
  Record record = input.Load<Record>(0);
  output.Store<float2>(0, input.Load<half2>(2));
  output.Store(8, float2(record.columns._12, record.columns._21));
  output.Store<half2>(16, record.small.wx);
  output.Store2(20, 0);
  output.InterlockedMin(20, record.last);
  output.InterlockedMin(24, (uint)record.last);
  output.Store(28, -1);
  output.InterlockedMax(28, 42);
}
