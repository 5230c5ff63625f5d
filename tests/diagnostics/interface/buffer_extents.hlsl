// flags: -T ps_6_0 -E far_member
// flags: -T ps_6_0 -E long_array
// flags: -T ps_6_0 -E empty_array -fvk-use-scalar-layout
// flags: -T ps_6_0 -D CHECKER -E far_member
struct Far { [[vk::offset(4294967280)]] float4 value; };
StructuredBuffer<Far> far;
float4 far_member() : SV_Target { return far[0].value; }

struct Sparse { [[vk::offset(65536)]] float value; };
struct Many { Sparse items[65536]; };
StructuredBuffer<Many> many;
float long_array() : SV_Target { return many[0].items[1].value; }

struct Empty {};
struct Padded { Empty nothing[2]; float value; };
StructuredBuffer<Padded> padded;
float empty_array() : SV_Target { return padded[0].value; }

#ifdef CHECKER
float4 wrapped : register(c268435456);
void load_nothing() { vk::RawBufferLoad<void>(0); }
#endif
// ---- expected ----
// with -T ps_6_0 -E far_member
// buffer_extents.hlsl:7:42: error: a type in a buffer may take at most 2 GiB
//     7 | float4 far_member() : SV_Target { return far[0].value; }
//       |                                          ^~~
// with -T ps_6_0 -E long_array
// buffer_extents.hlsl:12:41: error: a type in a buffer may take at most 2 GiB
//    12 | float long_array() : SV_Target { return many[0].items[1].value; }
//       |                                         ^~~~
// with -T ps_6_0 -E empty_array -fvk-use-scalar-layout
// buffer_extents.hlsl:17:42: error: an array of empty structs has no room under this buffer's layout; give the struct a field
//    17 | float empty_array() : SV_Target { return padded[0].value; }
//       |                                          ^~~~~~
// with -T ps_6_0 -D CHECKER -E far_member
// buffer_extents.hlsl:20:27: error: there are at most 134217728 constant registers
//    20 | float4 wrapped : register(c268435456);
//       |                           ^~~~~~~~~~
// buffer_extents.hlsl:21:27: error: 'RawBufferLoad' cannot take the arguments (literal int)
//    21 | void load_nothing() { vk::RawBufferLoad<void>(0); }
//       |                           ^~~~~~~~~~~~~
// buffer_extents.hlsl:21:27: note: its template argument has no size
//    21 | void load_nothing() { vk::RawBufferLoad<void>(0); }
//       |                           ^~~~~~~~~~~~~
