// Hides the differences between graphics APIs and shader models.
#ifndef CORE_PLATFORM_HLSLI
#define CORE_PLATFORM_HLSLI

#define VERTEX_SHADER (__SHADER_TARGET_STAGE == __SHADER_STAGE_VERTEX)
#define PIXEL_SHADER (__SHADER_TARGET_STAGE == __SHADER_STAGE_PIXEL)
#define COMPUTE_SHADER (__SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE)

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)

// Descriptor sets, from the one that changes least.
#define SET_BINDLESS 0
#define SET_FRAME 1
#define SET_PASS 2

#if defined(__spirv__)
#define BINDING(slot, set) [[vk::binding(slot, set)]]
#define REGISTER(kind, slot, set)
#define LOCATION(index) [[vk::location(index)]]
#define PUSH_CONSTANTS(Type, name) [[vk::push_constant]] Type name
#else
#define BINDING(slot, set)
#define REGISTER(kind, slot, set) : register(JOIN(kind, slot), JOIN(space, set))
#define LOCATION(index)
#define PUSH_CONSTANTS(Type, name) ConstantBuffer<Type> name : register(b0, space99)
#endif

#define CONSTANTS(name, slot, set) BINDING(slot, set) cbuffer name REGISTER(b, slot, set)
#define RESOURCE(Type, name, slot, set) BINDING(slot, set) Type name REGISTER(t, slot, set)
#define WRITABLE(Type, name, slot, set) BINDING(slot, set) Type name REGISTER(u, slot, set)
#define SAMPLER(Type, name, slot) BINDING(slot, SET_FRAME) Type name REGISTER(s, slot, SET_FRAME)

// For colours and weights, which need little precision.
#if defined(__HLSL_ENABLE_16_BIT)
typedef float16_t real;
typedef float16_t2 real2;
typedef float16_t3 real3;
typedef float16_t4 real4;
#define REAL_MIN 6.103515625e-5
#define REAL_MAX 65504.0
#else
typedef float real;
typedef float2 real2;
typedef float3 real3;
typedef float4 real4;
#define REAL_MIN 1.175494351e-38
#define REAL_MAX 3.402823466e+38
#endif

#if defined(USE_WAVE_OPERATIONS)
// Tells the driver that a value is the same in all lanes, so that it can live in a scalar register.
template <typename T>
T makeUniform(T value) {
  return WaveReadLaneFirst(value);
}

uint firstPending(uint index) { return WaveActiveMin(index); }
bool anyLane(bool condition) { return WaveActiveAnyTrue(condition); }
#else
template <typename T>
T makeUniform(T value) {
  return value;
}

uint firstPending(uint index) { return index; }
bool anyLane(bool condition) { return condition; }
#endif

// Depth is reversed, which spreads the precision of floats evenly.
static const float kNearDepth = 1.0;
static const float kFarDepth = 0.0;

float2 clipToUv(float2 clipPosition) { return clipPosition * float2(0.5, -0.5) + 0.5; }
float2 uvToClip(float2 uv) { return uv * float2(2.0, -2.0) + float2(-1.0, 1.0); }

#endif  // CORE_PLATFORM_HLSLI
