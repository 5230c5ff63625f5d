// needs: VK_EXT_mesh_shader
// flags: -fspv-target-env=vulkan1.2
// stage: -T as_6_5 -E amplify
// stage: -T ms_6_5 -E mesh
// stage: -T ps_6_5 -E pixel
// expect target: 4 5 6 9
struct Task { float3 colour; };
struct Vertex { float4 position : SV_Position; float3 colour : COLOUR; };
struct Primitive { float alpha : ALPHA; bool is_culled : SV_CullPrimitive; };
groupshared Task task;

float4 cover(uint id) { return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }

[numthreads(3, 1, 1)]
void amplify(uint id : SV_GroupIndex) {
  task.colour[id] = 4 + id;
  DispatchMesh(1, 1, 1, task);
}

// The second triangle would hide the first, were it not culled.
[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void mesh(uint id : SV_GroupIndex, in payload Task given, out vertices Vertex corners[3],
          out indices uint3 triangles[2], out primitives Primitive faces[2]) {
  SetMeshOutputCounts(3, 2);
  Vertex corner = {cover(id), given.colour};
  corners[id] = corner;
  if (id == 2) return;
  triangles[id] = uint3(0, 1, 2);
  faces[id].alpha = 9 + id;
  // lavapipe crashes on a cull flag that is not a constant.
  faces[0].is_culled = false;
  faces[1].is_culled = true;
}

float4 pixel(Vertex input, float alpha : ALPHA) : SV_Target { return float4(input.colour, alpha); }
