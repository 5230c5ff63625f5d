// flags: -T gs_6_0 -E two_streams
// flags: -T gs_6_0 -E two_primitives
// flags: -T gs_6_0 -E no_input
// flags: -T gs_6_0 -E other_stream
// flags: -T vs_6_0 -E not_geometry
struct Point { float4 position : SV_Position; };
[maxvertexcount(3)] void two_streams(point Point p[1], inout LineStream<Point> a, inout LineStream<Point> b) {}
[maxvertexcount(3)] void two_primitives(point Point p[1], line float w[2] : W, inout PointStream<Point> a) {}
[maxvertexcount(3)] void no_input(inout PointStream<Point> a) {}
[maxvertexcount(3)] void other_stream(point Point p[1], inout PointStream<Point> a) {
  PointStream<Point> local;
  local.Append(p[0]);
}
void not_geometry(inout PointStream<Point> a) {}
// ---- expected ----
// with -T gs_6_0 -E two_streams
// geometry_signatures.hlsl:7:80: error: a geometry shader has one stream, or up to 4 PointStreams
//     7 | [maxvertexcount(3)] void two_streams(point Point p[1], inout LineStream<Point> a, inout LineStream<Point> b) {}
//       |                                                                                ^
// geometry_signatures.hlsl:7:107: error: a geometry shader has one stream, or up to 4 PointStreams
//     7 | [maxvertexcount(3)] void two_streams(point Point p[1], inout LineStream<Point> a, inout LineStream<Point> b) {}
//       |                                                                                                           ^
// with -T gs_6_0 -E two_primitives
// geometry_signatures.hlsl:8:70: error: 'w' has a different primitive type from an earlier parameter
//     8 | [maxvertexcount(3)] void two_primitives(point Point p[1], line float w[2] : W, inout PointStream<Point> a) {}
//       |                                                                      ^
// with -T gs_6_0 -E no_input
// geometry_signatures.hlsl:9:26: error: the geometry shader 'no_input' needs a point, line or triangle parameter
//     9 | [maxvertexcount(3)] void no_input(inout PointStream<Point> a) {}
//       |                          ^~~~~~~~
// with -T gs_6_0 -E other_stream
// geometry_signatures.hlsl:12:9: error: this stream is not a parameter of the geometry shader
//    12 |   local.Append(p[0]);
//       |         ^~~~~~
// with -T vs_6_0 -E not_geometry
// geometry_signatures.hlsl:14:44: error: a vertex shader cannot have a parameter such as 'a'
//    14 | void not_geometry(inout PointStream<Point> a) {}
//       |                                            ^
