// needs: VK_EXT_mesh_shader
// flags: -fspv-target-env=vulkan1.3
// stage: -T as_6_5 -E amplify
// stage: -T ms_6_5 -E mesh
// stage: -T ps_6_5 -E pixel
// texture target: r32f 2 1
// expect target: 40 41
struct Payload {
  float base;
};

struct Corner {
  float4 position : SV_Position;
  float value : VALUE;
};

groupshared Payload sent;

[numthreads(1, 1, 1)]
void amplify() {
  sent.base = 40;
  DispatchMesh(2, 1, 1, sent);
}

[numthreads(4, 1, 1)]
[outputtopology("triangle")]
void mesh(uint group : SV_GroupID, uint thread : SV_GroupIndex, in payload Payload received,
          out vertices Corner corners[4], out indices uint3 triangles[2]) {
  SetMeshOutputCounts(4, 2);
  corners[thread].position = float4(group + (thread & 1) - 1.0, (thread & 2) - 1.0, 0, 1);
  corners[thread].value = received.base + group;
  if (thread < 2) triangles[thread] = uint3(0, 1, 2) + thread;
}

float pixel(Corner input) : SV_Target { return input.value; }
