// flags: -T ps_6_0 --reflect out.json
vk::SampledTextureCUBEArray<float3> probes[2] : register(t4);
float3 main() : SV_Target { return probes[1].Sample(0.5); }
// ---- expected ----
// {
//   "version": 1,
//   "entry_points": [
//     {
//       "name": "main",
//       "stage": "pixel",
//       "inputs": [],
//       "outputs": [
//         {
//           "name": "",
//           "semantic": "SV_Target",
//           "type": {
//             "name": "float3",
//             "scalar": "float",
//             "columns": 3
//           },
//           "location": 0,
//           "used": true,
//           "file": "sampled_textures.hlsl",
//           "line": 3
//         }
//       ],
//       "file": "sampled_textures.hlsl",
//       "line": 3
//     }
//   ],
//   "descriptors": [
//     {
//       "name": "probes",
//       "resource": "vk::SampledTextureCUBEArray",
//       "descriptor_type": "combined_image_sampler",
//       "set": 0,
//       "binding": 4,
//       "count": 2,
//       "used": true,
//       "register": "t4",
//       "space": 0,
//       "element": {
//         "name": "float3",
//         "scalar": "float",
//         "columns": 3
//       },
//       "file": "sampled_textures.hlsl",
//       "line": 2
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
//     }
//   ],
//   "extensions": []
// }
