// Lists the lights that reach each cluster. One group works on one cluster.

#include "core/common.hlsli"
#include "lighting/light_data.hlsli"
#include "scene/clusters.hlsli"

#define GROUP_SIZE 64

WRITABLE(RWStructuredBuffer<Cluster>, newClusters, 10, SET_PASS);
WRITABLE(RWBuffer<uint>, newItems, 11, SET_PASS);
WRITABLE(RWByteAddressBuffer, itemCount, 12, SET_PASS);

groupshared uint found[MAX_ITEMS_PER_CLUSTER];
groupshared uint foundCount;
groupshared uint firstItem;

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint3 cell : SV_GroupID, uint thread : SV_GroupIndex) {
  if (thread == 0) foundCount = 0;
  GroupMemoryBarrierWithGroupSync();

  Box bounds = clusterBounds(cell);
  for (uint i = thread; i < lightCount; i += GROUP_SIZE) {
    Light light = lights[i];
    if (!overlaps(light.bounds(), bounds)) continue;
    uint slot;
    InterlockedAdd(foundCount, 1, slot);
    if (slot < MAX_ITEMS_PER_CLUSTER) found[slot] = i;
  }
  GroupMemoryBarrierWithGroupSync();

  uint count = min(foundCount, MAX_ITEMS_PER_CLUSTER);
  if (thread == 0) {
    Cluster cluster = (Cluster)0;
    itemCount.InterlockedAdd(0, count, cluster.firstItem);
    cluster.lightCount = count;
    newClusters[clusterIndex(cell)] = cluster;
    firstItem = cluster.firstItem;
  }
  GroupMemoryBarrierWithGroupSync();

  for (uint j = thread; j < count; j += GROUP_SIZE) newItems[firstItem + j] = found[j];
}
