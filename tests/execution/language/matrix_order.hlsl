// A matrix takes its order from the pragma in force where its type is named, unless a typedef has given it one.
// data Values: float 1 2 0 0 3 4 0 0  1 2 0 0 3 4 0 0  1 2 0 0 3 4 0 0  1 2 0 0 3 4 0 0
// expect output: float 2 2 2 3
typedef float2x2 Early;
#pragma pack_matrix(row_major)
typedef float2x2 Late;
cbuffer Values {
  Early early;
  float2x2 spelled;
#pragma pack_matrix(column_major)
  Late late;
  float2x2 plain;
};
RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main() {
  output[0] = early._12;
  output[1] = spelled._12;
  output[2] = late._12;
  output[3] = plain._12;
}
