// A buffer is padded only if the relaxed rules would put a vector across 16 bytes. `Outer` needs that on its own, but
// not where `Shifted` holds it.
// data outers: 1 0 0 0 2 3 4 0   5 0 0 0 6 7 8 0
// data shifted: 1 2 3 0 4 5 6 0
// data rows: 1 2 3 0 4 5 0 0   6 7 8 0 9 10 0 0
// data texels: 1 0 0 0 2 3 4 0
// data pushed: 1 0 0 0 2 3 4 0
// expect output: 5 6 7 8   3 4 5 6   7 8 9 10   1 2 3 4   1 2 3 4   32 32 64 0
// expect copies: 3 _ _ _ 4 5 6
struct Inner { float weight; float2 place; };
struct Outer { float id; Inner inner; };
struct Shifted { float2 first; Outer outer; };
struct Cell { float weight; float2 place; float2 size; };
struct Row { Cell cells[2]; };

StructuredBuffer<Outer> outers;
StructuredBuffer<Shifted> shifted;
StructuredBuffer<Row> rows;
TextureBuffer<Outer> texels;
[[vk::push_constant]] Outer pushed;
RWStructuredBuffer<Outer> copies;
RWStructuredBuffer<float4> output;

float4 flatten(Outer outer) { return float4(outer.id, outer.inner.weight, outer.inner.place); }

[numthreads(1, 1, 1)]
void main() {
  output[0] = flatten(outers[1]);
  output[1] = flatten(shifted[0].outer);
  output[2] = float4(rows[0].cells[1].place, rows[0].cells[1].size);
  output[3] = flatten(texels);
  output[4] = flatten(pushed);
  uint count;
  uint3 strides;
  outers.GetDimensions(count, strides.x);
  shifted.GetDimensions(count, strides.y);
  rows.GetDimensions(count, strides.z);
  output[5] = float4(strides, 0);
  copies[0] = shifted[0].outer;
}
