// Constants, small functions, quaternions and transforms.
#pragma once

#include "platform.hlsli"

static const float kPi = 3.14159265359;
static const float kTwoPi = 2.0 * kPi;
static const float kHalfPi = 0.5 * kPi;
static const float kInversePi = 1.0 / kPi;
static const float kGoldenAngle = 2.39996322973;
static const float kEpsilon = 1e-5;

template <typename T>
T square(T x) {
  return x * x;
}

template <typename T>
T fifthPower(T x) {
  return square(square(x)) * x;
}

template <typename T>
T min3(T a, T b, T c) {
  return min(a, min(b, c));
}

template <typename T>
T max3(T a, T b, T c) {
  return max(a, max(b, c));
}

template <typename T>
T inverseLerp(T from, T to, T value) {
  return (value - from) / (to - from);
}

template <typename T>
T remap(T value, T oldFrom, T oldTo, T newFrom, T newTo) {
  return lerp(newFrom, newTo, inverseLerp(oldFrom, oldTo, value));
}

template <typename T>
void swap(inout T a, inout T b) {
  T first = a;
  a = b;
  b = first;
}

// One overload for each width, for the callers that rely on implicit conversions.
#define FOR_EACH_FLOAT_TYPE(DEFINE) DEFINE(float) DEFINE(float2) DEFINE(float3) DEFINE(float4)

#define DEFINE_SAFE_POWER(T) \
  T safePower(T base, T exponent) { return pow(max(abs(base), (T)kEpsilon), exponent); }
FOR_EACH_FLOAT_TYPE(DEFINE_SAFE_POWER)

#define DEFINE_SIGN_NOT_ZERO(T) \
  T signNotZero(T value) { return select(value >= 0.0, (T)1.0, (T)-1.0); }
FOR_EACH_FLOAT_TYPE(DEFINE_SIGN_NOT_ZERO)

#define DEFINE_SMOOTHER_STEP(T)                      \
  T smootherStep(T from, T to, T value) {            \
    T t = saturate((value - from) / (to - from));    \
    return t * t * t * (t * (6.0 * t - 15.0) + 10.0); \
  }
FOR_EACH_FLOAT_TYPE(DEFINE_SMOOTHER_STEP)

float largest(float3 v) { return max3(v.x, v.y, v.z); }
float smallest(float3 v) { return min3(v.x, v.y, v.z); }
float lengthSquared(float2 v) { return dot(v, v); }
float lengthSquared(float3 v) { return dot(v, v); }
float clampedDot(float3 a, float3 b) { return saturate(dot(a, b)); }
float3 safeNormalise(float3 v) { return v * rsqrt(max(lengthSquared(v), 1e-12)); }
uint divideRoundingUp(uint value, uint divisor) { return (value + divisor - 1) / divisor; }
bool hasFlag(uint flags, uint flag) { return (flags & flag) != 0; }
uint extractBits(uint value, uint first, uint count) { return (value >> first) & ((1u << count) - 1u); }

// Within 0.01 of a radian.
float roughArcCosine(float x) {
  float angle = (kHalfPi - 0.1565 * abs(x)) * sqrt(1.0 - abs(x));
  return x >= 0.0 ? angle : kPi - angle;
}

float2 rotate(float2 v, float angle) {
  float sine, cosine;
  sincos(angle, sine, cosine);
  return float2(cosine * v.x - sine * v.y, sine * v.x + cosine * v.y);
}

// The roots of a x^2 + b x + c, the smaller first.
bool solveQuadratic(float a, float b, float c, out float2 roots) {
  roots = 0.0;
  float discriminant = b * b - 4.0 * a * c;
  if (discriminant < 0.0) return false;
  // This form never subtracts numbers that are nearly equal.
  float q = -0.5 * (b + signNotZero(b) * sqrt(discriminant));
  float first = q / a;
  float second = c / q;
  if (first > second) swap(first, second);
  roots = float2(first, second);
  return true;
}

// Rows that are at right angles, the last of them the normal.
float3x3 basisAround(float3 normal) {
  float3 helper = abs(normal.z) < 0.999 ? float3(0, 0, 1) : float3(1, 0, 0);
  float3 tangent = normalize(cross(helper, normal));
  return float3x3(tangent, cross(normal, tangent), normal);
}

// The inverse transpose, less its scale. It stays right under uneven scaling.
float3x3 cofactors(float3x3 m) { return float3x3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])); }

float3x3 invert(float3x3 m) { return transpose(cofactors(m)) / determinant(m); }

struct Quaternion {
  float4 parts;

  static Quaternion fromAxis(float3 axis, float angle) {
    Quaternion result = {float4(axis * sin(0.5 * angle), cos(0.5 * angle))};
    return result;
  }

  Quaternion conjugate() {
    Quaternion result = {float4(-parts.xyz, parts.w)};
    return result;
  }

  Quaternion operator*(Quaternion other) {
    Quaternion result;
    result.parts.xyz = parts.w * other.parts.xyz + other.parts.w * parts.xyz + cross(parts.xyz, other.parts.xyz);
    result.parts.w = parts.w * other.parts.w - dot(parts.xyz, other.parts.xyz);
    return result;
  }

  float3 turn(float3 v) { return v + 2.0 * cross(parts.xyz, cross(parts.xyz, v) + parts.w * v); }
};

Quaternion slerp(Quaternion from, Quaternion to, float t) {
  float cosine = dot(from.parts, to.parts);
  float4 target = to.parts * signNotZero(cosine);
  float angle = acos(saturate(abs(cosine)));
  Quaternion result;
  if (angle < 1e-3) {
    result.parts = normalize(lerp(from.parts, target, t));
  } else {
    result.parts = (sin((1.0 - t) * angle) * from.parts + sin(t * angle) * target) / sin(angle);
  }
  return result;
}

// An affine transform, as three rows.
struct Transform {
  float4 rows[3];

  float3x4 asMatrix() { return float3x4(rows[0], rows[1], rows[2]); }
  float3 origin() { return float3(rows[0].w, rows[1].w, rows[2].w); }
  float3 ofPoint(float3 position) { return mul(asMatrix(), float4(position, 1.0)); }
  float3 ofDirection(float3 direction) { return mul((float3x3)asMatrix(), direction); }
  float3 ofNormal(float3 normal) { return safeNormalise(mul(cofactors((float3x3)asMatrix()), normal)); }
};

float3 project(float4x4 transform, float3 position) {
  float4 projected = mul(transform, float4(position, 1.0));
  return projected.xyz / projected.w;
}
