// Each of these is DXC's choice.
// expect output: int 2 2 2 3 2 42
int pick(float a, float b) { return 1; }
int pick(int a, int b) { return 2; }
int sign_of(uint a, uint b) { return 1; }
int sign_of(int a, int b) { return 2; }
int wide(float a) { return 1; }
int wide(bool a) { return 3; }
float sqrt(float x) { return 42; }
RWStructuredBuffer<int> output;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  output[0] = pick(1.5f, int(zero));
  output[1] = pick(1.5f, 1);
  output[2] = sign_of(zero, int(zero));
  output[3] = wide(int(zero));
  output[4] = sqrt(4.0f);
  output[5] = ::sqrt(4.0f);
}
