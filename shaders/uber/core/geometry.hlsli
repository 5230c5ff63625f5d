// Shapes, and the tests between them.
#pragma once

#include "math.hlsli"

struct Ray {
  float3 origin;
  float3 direction;

  float3 at(float t) { return origin + t * direction; }
};

struct Sphere {
  float3 centre;
  float radius;
};

struct Box {
  float3 low;
  float3 high;

  float3 centre() { return 0.5 * (low + high); }
  float3 halfSize() { return 0.5 * (high - low); }
  bool contains(float3 position) { return all(position >= low) && all(position <= high); }

  void include(float3 position) {
    low = min(low, position);
    high = max(high, position);
  }
};

struct Cone {
  float3 apex;
  float height;
  float3 axis;
  float cosine;
};

// The planes face inwards.
struct Frustum {
  float4 planes[6];
};

float distanceToPlane(float4 plane, float3 position) { return dot(plane.xyz, position) + plane.w; }

float4 planeThrough(float3 a, float3 b, float3 c) {
  float3 normal = normalize(cross(b - a, c - a));
  return float4(normal, -dot(normal, a));
}

bool overlaps(Sphere sphere, Box box) {
  return lengthSquared(sphere.centre - clamp(sphere.centre, box.low, box.high)) <= square(sphere.radius);
}

bool overlaps(Sphere sphere, Frustum frustum) {
  [unroll] for (int i = 0; i < 6; ++i) {
    if (distanceToPlane(frustum.planes[i], sphere.centre) < -sphere.radius) return false;
  }
  return true;
}

bool overlaps(Box box, Frustum frustum) {
  [unroll] for (int i = 0; i < 6; ++i) {
    float reach = dot(box.halfSize(), abs(frustum.planes[i].xyz));
    if (distanceToPlane(frustum.planes[i], box.centre()) < -reach) return false;
  }
  return true;
}

bool overlaps(Sphere sphere, Cone cone) {
  float3 offset = sphere.centre - cone.apex;
  float along = dot(offset, cone.axis);
  float across = sqrt(max(lengthSquared(offset) - square(along), 0.0));
  float gap = cone.cosine * across - sqrt(1.0 - square(cone.cosine)) * along;
  return gap <= sphere.radius && along >= -sphere.radius && along <= cone.height + sphere.radius;
}

// Each gives where the ray enters and leaves.
bool intersect(Ray ray, Sphere sphere, out float2 span) {
  float3 offset = ray.origin - sphere.centre;
  return solveQuadratic(lengthSquared(ray.direction), 2.0 * dot(offset, ray.direction),
                        lengthSquared(offset) - square(sphere.radius), span);
}

bool intersect(Ray ray, Box box, out float2 span) {
  float3 toLow = (box.low - ray.origin) / ray.direction;
  float3 toHigh = (box.high - ray.origin) / ray.direction;
  span = float2(largest(min(toLow, toHigh)), smallest(max(toLow, toHigh)));
  return span.x <= span.y && span.y >= 0.0;
}

float3 nearestOnSegment(float3 position, float3 from, float3 to) {
  float3 along = to - from;
  return from + along * saturate(dot(position - from, along) / lengthSquared(along));
}

float3 barycentrics(float2 position, float2 a, float2 b, float2 c) {
  float area = determinant(float2x2(b - a, c - a));
  float second = determinant(float2x2(position - a, c - a)) / area;
  float third = determinant(float2x2(b - a, position - a)) / area;
  return float3(1.0 - second - third, second, third);
}
