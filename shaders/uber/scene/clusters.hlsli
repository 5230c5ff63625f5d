// The view is cut into tiles and slices, and each piece lists the lights, decals and probes that reach it.
#pragma once

#include "../core/config.hlsli"
#include "view.hlsli"

struct Cluster {
  uint firstItem;
  uint lightCount : 8;
  uint decalCount : 8;
  uint probeCount : 8;

  uint firstDecal() { return firstItem + lightCount; }
  uint firstProbe() { return firstDecal() + decalCount; }
};

CONSTANTS(ClusterConstants, 5, SET_FRAME) {
  uint2 tileCount;
  float sliceScale;
  float sliceBias;
};

RESOURCE(StructuredBuffer<Cluster>, clusters, 6, SET_FRAME);
RESOURCE(Buffer<uint>, clusterItems, 7, SET_FRAME);

uint clusterIndex(uint3 cell) { return (cell.z * tileCount.y + cell.y) * tileCount.x + cell.x; }
float sliceStart(uint slice) { return exp2((slice - sliceBias) / sliceScale); }

Cluster clusterAt(float2 pixel, float3 position) {
  float slice = clamp(log2(viewDistance(position)) * sliceScale + sliceBias, 0, CLUSTER_SLICES - 1);
  return clusters[clusterIndex(uint3(pixel / CLUSTER_TILE_SIZE, slice))];
}

Box clusterBounds(uint3 cell) {
  Box box = {(float3)1e30, (float3)-1e30};
  for (uint corner = 0; corner < 8; ++corner) {
    uint3 at = cell + (uint3(corner, corner >> 1, corner >> 2) & 1);
    box.include(worldFromDepth(pixelToUv(at.xy * CLUSTER_TILE_SIZE), camera.nearDistance / sliceStart(at.z)));
  }
  return box;
}
