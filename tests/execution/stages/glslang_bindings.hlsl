// flags: --compat=glslc -fshader-stage=comp -fauto-bind-uniforms
// data input: 3
// expect output: 6
// With no [numthreads], and with resources that collide unless each is given a binding.
StructuredBuffer<float> input;
RWStructuredBuffer<float> output : register(u0);

void main() { output[0] = 2 * input[0]; }
