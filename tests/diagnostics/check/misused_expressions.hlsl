// flags: -T ps_6_6 -ferror-limit=0
namespace a { static float shared_name; }
namespace b { static float shared_name; }
using namespace a;
using namespace b;
struct Light { float range; };
Texture2D albedo;
void nothing() {}
float twice(float x) { return 2 * x; }
void by_reference([[vk::ext_reference]] float x) {}

void main(float x : X, float2 pair : PAIR, float3x3 basis : BASIS) {
  Light light = (Light)0;
  x = shared_name;
  x = twice;
  x = sqrt;
  x = sizeof(albedo);
  x = light;
  x = (float)albedo;
  x = twice(1, 2);
  x = ~x;
  x = pair > 0 ? 1 : 2;
  x = select(pair > 0, light, light).range;
  x = 99999999999999999999;
  x = 'ab';
  light = Light(1, 2);
  Light from_texture = {albedo};
  float2 from_nothing = {1, nothing()};
  by_reference(x + 1);
  albedo = x > 0 ? ResourceDescriptorHeap[0] : ResourceDescriptorHeap[1];
  float huge[2000000] = (float[2000000])1;
  float copy[2000000] = {huge};
}
// ---- expected ----
// misused_expressions.hlsl:14:7: error: 'shared_name' is ambiguous
//    14 |   x = shared_name;
//       |       ^~~~~~~~~~~
// misused_expressions.hlsl:3:28: note: it could be this one
//     3 | namespace b { static float shared_name; }
//       |                            ^~~~~~~~~~~
// misused_expressions.hlsl:2:28: note: it could be this one
//     2 | namespace a { static float shared_name; }
//       |                            ^~~~~~~~~~~
// misused_expressions.hlsl:15:7: error: 'twice' is a function; call it
//    15 |   x = twice;
//       |       ^~~~~
// misused_expressions.hlsl:16:7: error: 'sqrt' is a function; call it
//    16 |   x = sqrt;
//       |       ^~~~
// misused_expressions.hlsl:17:7: error: 'Texture2D<float4>' has no size
//    17 |   x = sizeof(albedo);
//       |       ^~~~~~~~~~~~~~
// misused_expressions.hlsl:18:7: error: cannot convert 'Light' to 'float' without a cast
//    18 |   x = light;
//       |       ^~~~~
// misused_expressions.hlsl:19:7: error: cannot cast 'Texture2D<float4>' to 'float'
//    19 |   x = (float)albedo;
//       |       ^~~~~~~~~~~~~
// misused_expressions.hlsl:20:7: error: function 'twice' cannot take the arguments (literal int, literal int)
//    20 |   x = twice(1, 2);
//       |       ^~~~~
// misused_expressions.hlsl:9:7: note: this one does not fit: it takes 1 argument
//     9 | float twice(float x) { return 2 * x; }
//       |       ^~~~~
// misused_expressions.hlsl:21:7: error: '~' cannot be applied to 'float'
//    21 |   x = ~x;
//       |       ^
// misused_expressions.hlsl:22:7: error: since HLSL 2021 '?:' takes only a scalar condition; use select() for 'bool2'
//    22 |   x = pair > 0 ? 1 : 2;
//       |       ^~~~~~~~
//   fix |   x = select(pair > 0, 1, 2);
// misused_expressions.hlsl:23:7: error: a 'bool2' cannot choose between two of 'Light'
//    23 |   x = select(pair > 0, light, light).range;
//       |       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// misused_expressions.hlsl:24:7: error: '99999999999999999999' does not fit in 64 bits
//    24 |   x = 99999999999999999999;
//       |       ^~~~~~~~~~~~~~~~~~~~
// misused_expressions.hlsl:25:7: error: a character literal holds exactly one character
//    25 |   x = 'ab';
//       |       ^~~~
// misused_expressions.hlsl:26:11: error: 'Light' has no constructor; initialise it from a list in braces
//    26 |   light = Light(1, 2);
//       |           ^~~~~~~~~~~
// misused_expressions.hlsl:27:25: error: cannot convert 'Texture2D<float4>' to 'float'
//    27 |   Light from_texture = {albedo};
//       |                         ^~~~~~
// misused_expressions.hlsl:28:29: error: this has no value to initialise with
//    28 |   float2 from_nothing = {1, nothing()};
//       |                             ^~~~~~~~~
// misused_expressions.hlsl:29:16: error: this argument is passed by reference, so it must be a variable
//    29 |   by_reference(x + 1);
//       |                ^~~~~
// misused_expressions.hlsl:30:12: error: give a descriptor from the heap its type before choosing it
//    30 |   albedo = x > 0 ? ResourceDescriptorHeap[0] : ResourceDescriptorHeap[1];
//       |            ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// misused_expressions.hlsl:31:25: error: 'float[2000000]' is too large to build by a cast; the limit is 1048576 scalars
//    31 |   float huge[2000000] = (float[2000000])1;
//       |                         ^~~~~~~~~~~~~~~~~
// misused_expressions.hlsl:32:25: error: an initialiser may hold at most 1048576 scalars
//    32 |   float copy[2000000] = {huge};
//       |                         ^~~~~~
