// flags: -T cs_6_0 --reflect unused.json
[[vk::image_format("rgba8")]] RWTexture2D<float4> picture;
RWBuffer<uint> counts;
groupshared float first;
groupshared float3 tile[4];
groupshared float unused[64];

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
  tile[id] = first = (float)((double)counts[id] / 3);
  GroupMemoryBarrierWithGroupSync();
  picture[id.xx] = float4(tile[3 - id], first);
  printf("%u", id);
}
// ---- expected ----
// {
//   "version": 1,
//   "entry_points": [
//     {
//       "name": "main",
//       "stage": "compute",
//       "workgroup_size": [
//         4,
//         1,
//         1
//       ],
//       "groupshared_bytes": 52,
//       "groupshared_bytes_padded": 80,
//       "inputs": [
//         {
//           "name": "id",
//           "semantic": "SV_GroupIndex",
//           "type": {
//             "name": "uint",
//             "scalar": "uint",
//             "columns": 1
//           },
//           "built_in": 29,
//           "used": true,
//           "file": "device_needs.hlsl",
//           "line": 9
//         }
//       ],
//       "outputs": [],
//       "file": "device_needs.hlsl",
//       "line": 9
//     }
//   ],
//   "descriptors": [
//     {
//       "name": "picture",
//       "resource": "RWTexture2D",
//       "descriptor_type": "storage_image",
//       "set": 0,
//       "binding": 0,
//       "count": 1,
//       "used": true,
//       "element": {
//         "name": "float4",
//         "scalar": "float",
//         "columns": 4
//       },
//       "image_format": "rgba8",
//       "file": "device_needs.hlsl",
//       "line": 2
//     },
//     {
//       "name": "counts",
//       "resource": "RWBuffer",
//       "descriptor_type": "storage_texel_buffer",
//       "set": 0,
//       "binding": 1,
//       "count": 1,
//       "used": true,
//       "element": {
//         "name": "uint",
//         "scalar": "uint",
//         "columns": 1
//       },
//       "image_format": "r32ui",
//       "file": "device_needs.hlsl",
//       "line": 3
//     }
//   ],
//   "push_constants": [],
//   "shader_records": [],
//   "specialisation_constants": [],
//   "structs": [],
//   "capabilities": [
//     {
//       "name": "Shader",
//       "value": 1
//     },
//     {
//       "name": "Float64",
//       "value": 10
//     },
//     {
//       "name": "ImageBuffer",
//       "value": 47
//     }
//   ],
//   "extensions": [
//     "SPV_KHR_non_semantic_info"
//   ]
// }
