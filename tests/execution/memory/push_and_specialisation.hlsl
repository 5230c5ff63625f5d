// data constants: 2 0 0 0  3
// specialise 4: 10
// expect output: 32
struct Constants {
  float offset;
  [[vk::offset(16)]] float scale;
};
[[vk::push_constant]] Constants constants;
[[vk::constant_id(4)]] const float factor = 1;
[[vk::constant_id(5)]] const bool is_enabled = true;
RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main() { output[0] = is_enabled ? constants.offset + factor * constants.scale : 0; }
