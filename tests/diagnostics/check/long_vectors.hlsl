// flags: -T lib_6_9
// flags: -T lib_6_8 -ferror-limit=1
typedef vector<float, 8> Eight;
struct Holder { Eight lanes; };
Eight uniform_lanes;
ConstantBuffer<Holder> block;
Texture2D<Eight> image;
vector<float, 1025> too_long;
RaytracingAccelerationStructure scene;

[shader("pixel")]
Eight pixel(Holder input : INPUT) : SV_Target {
  Eight lanes = input.lanes.xxyy;
  lanes = float4(1, 2, 3, 4);
  return normalize(lanes) + mul(lanes, lanes);
}

[shader("raygeneration")]
void rays() {
  Holder payload;
  TraceRay(scene, 0, 0, 0, 0, 0, (RayDesc)0, payload);
}
// ---- expected ----
// with -T lib_6_9
// long_vectors.hlsl:5:7: error: a constant buffer cannot hold a vector of more than 4 elements; use an array
//     5 | Eight uniform_lanes;
//       |       ^~~~~~~~~~~~~
// long_vectors.hlsl:6:1: error: a constant buffer cannot hold a vector of more than 4 elements; use an array
//     6 | ConstantBuffer<Holder> block;
//       | ^~~~~~~~~~~~~~
// long_vectors.hlsl:7:1: error: 'Texture2D' holds scalars or vectors, not 'vector<float, 8>'
//     7 | Texture2D<Eight> image;
//       | ^~~~~~~~~
// long_vectors.hlsl:8:1: error: template argument 2 of 'vector' must be an integer from 1 to 1024
//     8 | vector<float, 1025> too_long;
//       | ^~~~~~
// long_vectors.hlsl:12:7: error: an entry point's result cannot hold a vector of more than 4 elements; use an array
//    12 | Eight pixel(Holder input : INPUT) : SV_Target {
//       |       ^~~~~
// long_vectors.hlsl:12:20: error: an entry point's parameter cannot hold a vector of more than 4 elements; use an array
//    12 | Eight pixel(Holder input : INPUT) : SV_Target {
//       |                    ^~~~~
// long_vectors.hlsl:13:29: error: 'vector<float, 8>' is too long to have swizzles; index it, or use hlsl::slice
//    13 |   Eight lanes = input.lanes.xxyy;
//       |                             ^~~~
// long_vectors.hlsl:14:11: error: cannot convert 'float4' to 'vector<float, 8>'
//    14 |   lanes = float4(1, 2, 3, 4);
//       |           ^~~~~~~~~~~~~~~~~~
// long_vectors.hlsl:15:10: error: 'normalize' cannot take the arguments (vector<float, 8>)
//    15 |   return normalize(lanes) + mul(lanes, lanes);
//       |          ^~~~~~~~~
// long_vectors.hlsl:15:10: note: it does not work on vectors of more than 4 elements
//    15 |   return normalize(lanes) + mul(lanes, lanes);
//       |          ^~~~~~~~~
// long_vectors.hlsl:15:29: error: 'mul' cannot take the arguments (vector<float, 8>, vector<float, 8>)
//    15 |   return normalize(lanes) + mul(lanes, lanes);
//       |                             ^~~
// long_vectors.hlsl:15:29: note: it does not work on vectors of more than 4 elements
//    15 |   return normalize(lanes) + mul(lanes, lanes);
//       |                             ^~~
// long_vectors.hlsl:21:46: error: a payload cannot hold a vector of more than 4 elements; use an array
//    21 |   TraceRay(scene, 0, 0, 0, 0, 0, (RayDesc)0, payload);
//       |                                              ^~~~~~~
// with -T lib_6_8 -ferror-limit=1
// long_vectors.hlsl:3:9: error: template argument 2 of 'vector' must be an integer from 1 to 4
//     3 | typedef vector<float, 8> Eight;
//       |         ^~~~~~
// hlslc: note: only the first 1 errors are shown; -ferror-limit=0 shows all
