// Below SPIR-V 1.4, mesh shaders use NVIDIA's extension.
// flags: -T as_6_5 -E amplify
// has: OpEntryPoint TaskNV
// has: BuiltIn TaskCountNV
// has: OpDecorate %out_var_scale PerTaskNV
// has: OpDecorate %out_var_scale Offset 4
// flags: -T ms_6_5 -E mesh
// has: OpEntryPoint MeshNV
// has: BuiltIn PrimitiveIndicesNV
// has: BuiltIn PrimitiveCountNV
// has: OpTypeArray %uint %uint_4
// has: OpDecorate %in_var_scale Offset 4
// flags: -T ms_6_5 -E mesh -fspv-target-env=vulkan1.2
// has: OpEntryPoint MeshEXT
// has: BuiltIn PrimitiveLineIndicesEXT
struct Task { uint seed; float scale; };
struct Vertex { float4 position : SV_Position; };
groupshared Task task;

[numthreads(1, 1, 1)]
void amplify() {
  task.scale = 2;
  DispatchMesh(2, 1, 1, task);
}

[outputtopology("line")]
[numthreads(2, 1, 1)]
void mesh(uint id : SV_GroupIndex, in payload Task given, out vertices Vertex points[3], out indices uint2 lines[2]) {
  SetMeshOutputCounts(3, 2);
  points[id].position = given.scale;
  lines[id] = uint2(id, id + 1);
}
