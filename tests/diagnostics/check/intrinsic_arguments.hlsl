// flags: -T ps_6_6
struct Base { float a; };
struct Other { float b; };
Texture2D albedo;
SamplerState nearest;
ByteAddressBuffer raw;

void main(float x : X, uint4 words : WORDS, float2x3 wide : WIDE, float4 lanes : LANES) {
  vk::BufferPointer<Base, 4> pointer = vk::BufferPointer<Base, 4>(0);
  albedo.Sample(nearest);
  CallShader(0, x);
  lerp(wide, lanes, 1);
  determinant(lanes);
  pack_clamp_s8(words);
  raw.Load<Texture2D>(0);
  vk::reinterpret_pointer_cast<Base>(x);
  vk::reinterpret_pointer_cast(pointer);
  vk::reinterpret_pointer_cast<Other, 16>(pointer);
  vk::static_pointer_cast<Other>(pointer);
}
// ---- expected ----
// intrinsic_arguments.hlsl:10:10: error: 'Sample' cannot take the arguments (SamplerState)
//    10 |   albedo.Sample(nearest);
//       |          ^~~~~~
// intrinsic_arguments.hlsl:10:10: note: it takes 2 to 5 arguments
//    10 |   albedo.Sample(nearest);
//       |          ^~~~~~
// intrinsic_arguments.hlsl:11:3: error: 'CallShader' cannot take the arguments (literal int, float)
//    11 |   CallShader(0, x);
//       |   ^~~~~~~~~~
// intrinsic_arguments.hlsl:11:3: note: argument 2 must be a struct
//    11 |   CallShader(0, x);
//       |   ^~~~~~~~~~
// intrinsic_arguments.hlsl:12:3: error: 'lerp' cannot take the arguments (float2x3, float4, literal int)
//    12 |   lerp(wide, lanes, 1);
//       |   ^~~~
// intrinsic_arguments.hlsl:12:3: note: the shape of argument 2 does not fit the others
//    12 |   lerp(wide, lanes, 1);
//       |   ^~~~
// intrinsic_arguments.hlsl:13:3: error: 'determinant' cannot take the arguments (float4)
//    13 |   determinant(lanes);
//       |   ^~~~~~~~~~~
// intrinsic_arguments.hlsl:13:3: note: its argument must be a square matrix
//    13 |   determinant(lanes);
//       |   ^~~~~~~~~~~
// intrinsic_arguments.hlsl:14:3: error: 'pack_clamp_s8' cannot take the arguments (uint4)
//    14 |   pack_clamp_s8(words);
//       |   ^~~~~~~~~~~~~
// intrinsic_arguments.hlsl:14:3: note: it takes signed integers
//    14 |   pack_clamp_s8(words);
//       |   ^~~~~~~~~~~~~
// intrinsic_arguments.hlsl:15:7: error: 'Load' cannot take the arguments (literal int)
//    15 |   raw.Load<Texture2D>(0);
//       |       ^~~~
// intrinsic_arguments.hlsl:15:7: note: its template argument must be a type without resources
//    15 |   raw.Load<Texture2D>(0);
//       |       ^~~~
// intrinsic_arguments.hlsl:16:7: error: 'reinterpret_pointer_cast' cannot take the arguments (float)
//    16 |   vk::reinterpret_pointer_cast<Base>(x);
//       |       ^~~~~~~~~~~~~~~~~~~~~~~~
// intrinsic_arguments.hlsl:16:7: note: its argument must be a vk::BufferPointer
//    16 |   vk::reinterpret_pointer_cast<Base>(x);
//       |       ^~~~~~~~~~~~~~~~~~~~~~~~
// intrinsic_arguments.hlsl:17:7: error: 'reinterpret_pointer_cast' cannot take the arguments (vk::BufferPointer<Base>)
//    17 |   vk::reinterpret_pointer_cast(pointer);
//       |       ^~~~~~~~~~~~~~~~~~~~~~~~
// intrinsic_arguments.hlsl:17:7: note: it needs a type, and perhaps an alignment
//    17 |   vk::reinterpret_pointer_cast(pointer);
//       |       ^~~~~~~~~~~~~~~~~~~~~~~~
// intrinsic_arguments.hlsl:18:7: error: 'reinterpret_pointer_cast' cannot take the arguments (vk::BufferPointer<Base>)
//    18 |   vk::reinterpret_pointer_cast<Other, 16>(pointer);
//       |       ^~~~~~~~~~~~~~~~~~~~~~~~
// intrinsic_arguments.hlsl:18:7: note: a cast cannot raise the alignment
//    18 |   vk::reinterpret_pointer_cast<Other, 16>(pointer);
//       |       ^~~~~~~~~~~~~~~~~~~~~~~~
// intrinsic_arguments.hlsl:19:7: error: 'static_pointer_cast' cannot take the arguments (vk::BufferPointer<Base>)
//    19 |   vk::static_pointer_cast<Other>(pointer);
//       |       ^~~~~~~~~~~~~~~~~~~
// intrinsic_arguments.hlsl:19:7: note: a static cast leads only to a base
//    19 |   vk::static_pointer_cast<Other>(pointer);
//       |       ^~~~~~~~~~~~~~~~~~~
