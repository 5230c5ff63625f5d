// expect output: 3 5
namespace scene { static const float kScale = 3; }
namespace scene::light {
struct Lamp { float power; };
float brightness(Lamp lamp) { return kScale * lamp.power; }
}
struct Lamp { float2 size; };
RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main() {
  const scene::light::Lamp inner = {1};
  const Lamp outer = {4, 5};
  output[0] = scene::light::brightness(inner);
  output[1] = outer.size.y;
}
