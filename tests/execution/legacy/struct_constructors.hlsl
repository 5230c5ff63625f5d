// flags: --compat=glslc -fshader-stage=comp -fauto-bind-uniforms
// expect output: 1 2 3
struct Sample { float2 place; int weight; };
RWStructuredBuffer<float> output;

void main() {
  const Sample made = Sample(float2(1, 2), 3.5);
  output[0] = made.place.x;
  output[1] = made.place.y;
  output[2] = made.weight;
}
