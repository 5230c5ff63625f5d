// flags: -T ps_6_0 -ferror-limit=0
namespace shapes {}
struct Light { float range; };
static unsigned float scale;
static row_major column_major float2x2 basis;
static unorm int level;
static shapes shape;
static void nothing[2];
static float ragged[2][] = {1, 2};
static float none[0];
static int count = 2;
static float counted[count];
typedef int Number;
static Number::type member;
static shapes::Circle circle;
typedef float Weight = 1;
namespace ::rooted {}
struct Holder { typedef int Inner; };
template <typename T> struct User { typename T::template Inner<int> member; };
static User<Holder> user;

void main() {}
// ---- expected ----
// type_names.hlsl:4:1: error: 'float' cannot be signed or unsigned
//     4 | static unsigned float scale;
//       | ^~~~~~~~~~~~~~~~~~~~~
// type_names.hlsl:5:1: error: a matrix cannot be both row_major and column_major
//     5 | static row_major column_major float2x2 basis;
//       | ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// type_names.hlsl:6:1: error: only floating-point types can be unorm or snorm
//     6 | static unorm int level;
//       | ^~~~~~~~~~~~~~~~
// type_names.hlsl:7:8: error: 'shapes' is a namespace, not a type
//     7 | static shapes shape;
//       |        ^~~~~~
// type_names.hlsl:8:20: error: an array cannot hold 'void'
//     8 | static void nothing[2];
//       |                    ^~~
// type_names.hlsl:9:20: error: only an array's first dimension can be left open
//     9 | static float ragged[2][] = {1, 2};
//       |                    ^~~
// type_names.hlsl:10:18: error: an array's size must be positive, not 0
//    10 | static float none[0];
//       |                  ^~~
// type_names.hlsl:12:22: error: an array's size must be a constant integer
//    12 | static float counted[count];
//       |                      ^~~~~
// type_names.hlsl:14:8: error: 'int' has no members to name with '::'
//    14 | static Number::type member;
//       |        ^~~~~~
// type_names.hlsl:15:16: error: 'shapes' has no type named 'Circle'
//    15 | static shapes::Circle circle;
//       |                ^~~~~~
// type_names.hlsl:16:15: error: a typedef takes a name and perhaps array sizes, and nothing else
//    16 | typedef float Weight = 1;
//       |               ^~~~~~
// type_names.hlsl:17:13: error: a namespace is declared by plain names, as in 'outer::inner'
//    17 | namespace ::rooted {}
//       |             ^~~~~~
// type_names.hlsl:19:58: error: 'Inner' is not a template
//    19 | template <typename T> struct User { typename T::template Inner<int> member; };
//       |                                                          ^~~~~
// type_names.hlsl:20:21: note: in 'User<Holder>', needed here
//    20 | static User<Holder> user;
//       |                     ^~~~
