// flags: -T ps_6_0 -ferror-limit=0
struct Light { float range; };
StructuredBuffer<> too_few;
Texture2D<float, 1, 2> too_many;
StructuredBuffer<4> value;
static vector<Light, 2> lights;
ConstantBuffer<float> number;
typedef vk::BufferPointer<Light, 12> Misaligned;
typedef vk::Literal<int> NotConstant;
typedef vk::integral_constant<float, 1> NotInteger;
typedef vk::ext_type<7> Undeclared;

void main() {}
// ---- expected ----
// built_in_type_arguments.hlsl:3:1: error: 'StructuredBuffer' takes at least 1 template argument
//     3 | StructuredBuffer<> too_few;
//       | ^~~~~~~~~~~~~~~~
// built_in_type_arguments.hlsl:4:1: error: 'Texture2D' takes at most 1 template argument
//     4 | Texture2D<float, 1, 2> too_many;
//       | ^~~~~~~~~
// built_in_type_arguments.hlsl:5:1: error: template argument 1 of 'StructuredBuffer' must be a type
//     5 | StructuredBuffer<4> value;
//       | ^~~~~~~~~~~~~~~~
// built_in_type_arguments.hlsl:6:8: error: a vector holds scalars, not 'Light'
//     6 | static vector<Light, 2> lights;
//       |        ^~~~~~
// built_in_type_arguments.hlsl:7:1: error: 'ConstantBuffer' holds a struct, not 'float'
//     7 | ConstantBuffer<float> number;
//       | ^~~~~~~~~~~~~~
// built_in_type_arguments.hlsl:8:13: error: an alignment must be a power of two, not 12
//     8 | typedef vk::BufferPointer<Light, 12> Misaligned;
//       |             ^~~~~~~~~~~~~
// built_in_type_arguments.hlsl:9:13: error: vk::Literal takes a vk::integral_constant
//     9 | typedef vk::Literal<int> NotConstant;
//       |             ^~~~~~~
// built_in_type_arguments.hlsl:10:13: error: vk::integral_constant takes an integer type and a value
//    10 | typedef vk::integral_constant<float, 1> NotInteger;
//       |             ^~~~~~~~~~~~~~~~~
// built_in_type_arguments.hlsl:11:13: error: no function is declared with [[vk::ext_type_def(7, ...)]]
//    11 | typedef vk::ext_type<7> Undeclared;
//       |             ^~~~~~~~
