// flags: -T hs_6_0 -E wrong_type
// flags: -T hs_6_0 -E wrong_count
// flags: -T hs_6_0 -E no_id
// flags: -T hs_6_0 -E calls
// flags: -T hs_6_0 -E too_many
struct Point { float4 position : POSITION; };
struct Wide { float4 position : POSITION; float4 colour : COLOR; };
struct Factors { float edges[2] : SV_TessFactor; };
Factors plain() { return (Factors)1; }
Factors other_type(OutputPatch<Wide, 2> patch) { return (Factors)1; }
Factors other_count(OutputPatch<Point, 3> patch) { return (Factors)1; }
#define HULL(count, function) \
  [domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(count)] \
  [patchconstantfunc(function)]

HULL(2, "other_type") Point wrong_type(uint id : SV_OutputControlPointID) { return (Point)0; }
HULL(2, "other_count") Point wrong_count(uint id : SV_OutputControlPointID) { return (Point)0; }
HULL(2, "plain") Point no_id() { return (Point)0; }
HULL(2, "plain") Point calls(uint id : SV_OutputControlPointID) { return (Point)plain().edges[0]; }
HULL(33, "plain") Point too_many(uint id : SV_OutputControlPointID) { return (Point)0; }
// ---- expected ----
// with -T hs_6_0 -E wrong_type
// hull_signatures.hlsl:10:41: error: 'patch' must hold the hull shader's type of control point
//    10 | Factors other_type(OutputPatch<Wide, 2> patch) { return (Factors)1; }
//       |                                         ^~~~~
// with -T hs_6_0 -E wrong_count
// hull_signatures.hlsl:11:43: error: 'patch' has 3 control points, but the hull shader has 2
//    11 | Factors other_count(OutputPatch<Point, 3> patch) { return (Factors)1; }
//       |                                           ^~~~~
// with -T hs_6_0 -E no_id
// hull_signatures.hlsl:18:24: error: the hull shader 'no_id' needs an SV_OutputControlPointID parameter
//    18 | HULL(2, "plain") Point no_id() { return (Point)0; }
//       |                        ^~~~~
// with -T hs_6_0 -E calls
// hull_signatures.hlsl:19:24: error: the hull shader 'calls' cannot call its patch constant function
//    19 | HULL(2, "plain") Point calls(uint id : SV_OutputControlPointID) { return (Point)plain().edges[0]; }
//       |                        ^~~~~
// with -T hs_6_0 -E too_many
// hull_signatures.hlsl:20:1: error: a patch has from 1 to 32 control points
//    20 | HULL(33, "plain") Point too_many(uint id : SV_OutputControlPointID) { return (Point)0; }
//       | ^~~~~~~~~~~~~~~~~
// hull_signatures.hlsl:13:75: note: expanded from macro 'HULL'
//    13 |   [domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(count)] \
//       |                                                                           ^~~~~~~~~~~~~~~~~~~
