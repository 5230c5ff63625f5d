// SPIRV-Tools 2025.1 refuses these modules without the corrections in cmake/spirv-tools.
// flags: -T ms_6_5 -fspv-target-env=vulkan1.3
// has: OpDecorate * BuiltIn PrimitiveShadingRateKHR
// has: OpDecorate * BuiltIn CullPrimitiveEXT
// flags: -T lib_6_5 -fspv-target-env=vulkan1.3
// has 2: OpEntryPoint MeshEXT
// has: OpEntryPoint Fragment
struct Vertex { float4 position : SV_Position; };
struct Primitive {
  uint rate : SV_ShadingRate;
  bool is_culled : SV_CullPrimitive;
  uint id : SV_PrimitiveID;
  uint layer : SV_RenderTargetArrayIndex;
  uint viewport : SV_ViewportArrayIndex;
};

[shader("mesh")] [outputtopology("triangle")] [numthreads(3, 1, 1)]
void main(uint i : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 faces[1],
          out primitives Primitive details[1]) {
  SetMeshOutputCounts(3, 1);
  corners[i].position = i;
  faces[0] = uint3(0, 1, 2);
  const Primitive detail = {5, i == 1, 2, 3, 4};
  details[0] = detail;
}

[shader("mesh")] [outputtopology("line")] [numthreads(2, 1, 1)]
void wires(uint i : SV_GroupIndex, out vertices Vertex ends[2], out indices uint2 lines[2]) {
  SetMeshOutputCounts(2, 2);
  ends[i].position = i;
  lines[i] = uint2(i, 1 - i);
}

[shader("pixel")]
float4 shade(uint id : SV_PrimitiveID, uint layer : SV_RenderTargetArrayIndex) : SV_Target { return id + layer; }
