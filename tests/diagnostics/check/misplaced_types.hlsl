// Types and attributes where Vulkan has no place for them.
// flags: -T ps_6_0 -D CHECKER
// flags: -T ps_6_0 -E shared_input
// flags: -T ps_6_0 -E effect_object
// flags: -T ps_6_0 -E print_resource
// flags: -T ps_6_0 -E compare_integers
// flags: -T ps_6_0 -D ATTRIBUTES
// flags: -T ps_6_0 -D STREAM -fspv-preserve-bindings
// flags: -T ps_6_0 -D HANDLE_IN_BUFFER -fspv-preserve-bindings
// flags: -T ps_6_0 -E shader_record -fspv-target-env=vulkan1.2
// flags: -T ps_6_0 -E clock
// flags: -T ps_3_0 -E shared_sampler -D LEGACY
// flags: -T lib_6_3
Texture2D<int> integers;
SamplerComparisonState comparison;

#ifdef CHECKER
struct Point { float4 position; };
typedef float Open[];
StructuredBuffer<Open> rows;
RWTexture2D<float4> images[];
void tessellate(OutputPatch<Point, 0> patch);
void take(Texture2D textures[]);
void give() {
  take(images);
  vk::RawBufferLoad<Open>(0);
}
#endif

#ifdef ATTRIBUTES
[[vk::input_attachment_index(0)]] ByteAddressBuffer raw;
[[vk::input_attachment_index(1), vk::image_format("r32f")]] SubpassInput attachment;
[[vk::combinedImageSampler]] RWBuffer<uint> texels;
#endif

#ifdef STREAM
PointStream<float4> stream;
#endif

#ifdef HANDLE_IN_BUFFER
struct Material { Texture2D albedo; };
TextureBuffer<Material> material;
#endif

void main() {}

void shared_input(groupshared float x : X) {}

struct Blending { BlendState state; };
void use(Blending blending) {}
void effect_object() { use((Blending)0); }

void print_resource() { printf("%d", integers); }

float compare_integers(float2 uv : UV) : SV_Target { return integers.SampleCmp(comparison, uv, 0.5); }

struct Record { float value; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;
float shader_record() : SV_Target { return record.value; }

uint clock(uint scope : SCOPE) : SV_Target { return uint(vk::ReadClock(scope) + vk::ReadClock(0)); }

export void take_pointers(vk::BufferPointer<Record> records[2]) {}

#ifdef LEGACY
groupshared sampler unbound;
float4 shared_sampler() : COLOR { return tex2D(unbound, 0); }
#endif
// ---- expected ----
// with -T ps_6_0 -D CHECKER
// misplaced_types.hlsl:20:1: error: 'StructuredBuffer' cannot hold 'float[]'
//    20 | StructuredBuffer<Open> rows;
//       | ^~~~~~~~~~~~~~~~
// misplaced_types.hlsl:22:17: error: template argument 2 of 'OutputPatch' must be an integer from 1 to 32
//    22 | void tessellate(OutputPatch<Point, 0> patch);
//       |                 ^~~~~~~~~~~
// misplaced_types.hlsl:25:3: error: function 'take' cannot take the arguments (RWTexture2D<float4>[])
//    25 |   take(images);
//       |   ^~~~
// misplaced_types.hlsl:23:6: note: this one does not fit: argument 1 must be a 'Texture2D<float4>[]', not a 'RWTexture2D<float4>[]'
//    23 | void take(Texture2D textures[]);
//       |      ^~~~
// misplaced_types.hlsl:26:7: error: 'RawBufferLoad' cannot take the arguments (literal int)
//    26 |   vk::RawBufferLoad<Open>(0);
//       |       ^~~~~~~~~~~~~
// misplaced_types.hlsl:26:7: note: its template argument has no size
//    26 |   vk::RawBufferLoad<Open>(0);
//       |       ^~~~~~~~~~~~~
// with -T ps_6_0 -E shared_input
// misplaced_types.hlsl:47:37: error: an entry point's parameter cannot be groupshared, a reference, a RayQuery or an array without a size
//    47 | void shared_input(groupshared float x : X) {}
//       |                                     ^
// with -T ps_6_0 -E effect_object
// misplaced_types.hlsl:49:30: error: a shader cannot hold or pass a 'BlendState'
//    49 | struct Blending { BlendState state; };
//       |                              ^~~~~
// with -T ps_6_0 -E print_resource
// misplaced_types.hlsl:53:38: error: 'printf' can print only numbers
//    53 | void print_resource() { printf("%d", integers); }
//       |                                      ^~~~~~~~
// with -T ps_6_0 -E compare_integers
// misplaced_types.hlsl:55:70: error: 'SampleCmp' needs a texture of floats
//    55 | float compare_integers(float2 uv : UV) : SV_Target { return integers.SampleCmp(comparison, uv, 0.5); }
//       |                                                                      ^~~~~~~~~
// with -T ps_6_0 -D ATTRIBUTES
// misplaced_types.hlsl:31:7: error: only a SubpassInput has an input attachment index
//    31 | [[vk::input_attachment_index(0)]] ByteAddressBuffer raw;
//       |       ^~~~~~~~~~~~~~~~~~~~~~
// misplaced_types.hlsl:32:38: error: a SubpassInput takes its format from the attachment
//    32 | [[vk::input_attachment_index(1), vk::image_format("r32f")]] SubpassInput attachment;
//       |                                      ^~~~~~~~~~~~
// misplaced_types.hlsl:33:7: error: only a read-only texture can be combined with a sampler
//    33 | [[vk::combinedImageSampler]] RWBuffer<uint> texels;
//       |       ^~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 -D STREAM -fspv-preserve-bindings
// misplaced_types.hlsl:37:21: error: an output stream can only be a parameter
//    37 | PointStream<float4> stream;
//       |                     ^~~~~~
// with -T ps_6_0 -D HANDLE_IN_BUFFER -fspv-preserve-bindings
// misplaced_types.hlsl:42:25: error: a buffer cannot hold a resource or a RayQuery in Vulkan
//    42 | TextureBuffer<Material> material;
//       |                         ^~~~~~~~
// with -T ps_6_0 -E shader_record -fspv-target-env=vulkan1.2
// misplaced_types.hlsl:59:44: error: the pixel shader 'shader_record' cannot read a shader record
//    59 | float shader_record() : SV_Target { return record.value; }
//       |                                            ^~~~~~
// with -T ps_6_0 -E clock
// misplaced_types.hlsl:61:62: error: a clock's scope must be the constant vk::DeviceScope or vk::SubgroupScope
//    61 | uint clock(uint scope : SCOPE) : SV_Target { return uint(vk::ReadClock(scope) + vk::ReadClock(0)); }
//       |                                                              ^~~~~~~~~
// misplaced_types.hlsl:61:85: error: a clock's scope must be the constant vk::DeviceScope or vk::SubgroupScope
//    61 | uint clock(uint scope : SCOPE) : SV_Target { return uint(vk::ReadClock(scope) + vk::ReadClock(0)); }
//       |                                                                                     ^~~~~~~~~
// with -T ps_3_0 -E shared_sampler -D LEGACY
// misplaced_types.hlsl:67:42: error: this sampler was never assigned one of the shader's globals
//    67 | float4 shared_sampler() : COLOR { return tex2D(unbound, 0); }
//       |                                          ^~~~~
// with -T lib_6_3
// misplaced_types.hlsl:63:53: error: an exported function can take an array of buffer pointers only as 'inout'
//    63 | export void take_pointers(vk::BufferPointer<Record> records[2]) {}
//       |                                                     ^~~~~~~
