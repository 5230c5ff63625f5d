// A cast between one number and a struct of bit-fields moves a whole word. A plain enum's bit-field has no sign.
// expect output: int 5 1 13 3 -1 -1
enum Plain { kA, kB, kC, kD };
enum Signed { kMinus = -1, kZero };
enum Stated : int { kStatedThree = 3 };
struct Packed {
  uint low : 3;
  uint high : 3;
};
struct Kinds {
  Plain plain : 2;
  Signed negative : 2;
  Stated stated : 2;
};
RWStructuredBuffer<int> output;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  const Packed packed = (Packed)(13 + zero);
  output[0] = packed.low;
  output[1] = packed.high;
  output[2] = (uint)packed;
  const Kinds kinds = {kD, kMinus, kStatedThree};
  output[3] = kinds.plain;
  output[4] = kinds.negative;
  output[5] = kinds.stated;
}
