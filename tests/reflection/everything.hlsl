// flags: -T ps_6_0 -fvk-t-shift 10 0 --reflect out.json
struct Light {
  float3 direction;
  bool is_on;
};
struct Draw { uint object; };
float2 scale = {1.5, 2};
cbuffer Frame : register(b2, space1) {
  float weights[3];
  row_major float2x3 warp;
  Light sun;
};
Texture2D albedo[4] : register(t3);
AppendStructuredBuffer<Light> lights;
[[vk::push_constant]] Draw draw;
[[vk::constant_id(7)]] const int steps = -2;

float4 main(float4 position : SV_Position, float2 uv : UV) : SV_Target1 {
  return albedo[draw.object].Load(steps) * scale.x;
}
// ---- expected ----
// {
//   "version": 1,
//   "entry_points": [
//     {
//       "name": "main",
//       "stage": "pixel",
//       "inputs": [
//         {
//           "name": "position",
//           "semantic": "SV_Position",
//           "type": {
//             "name": "float4",
//             "scalar": "float",
//             "columns": 4
//           },
//           "built_in": 15,
//           "used": false,
//           "file": "everything.hlsl",
//           "line": 18
//         },
//         {
//           "name": "uv",
//           "semantic": "UV",
//           "type": {
//             "name": "float2",
//             "scalar": "float",
//             "columns": 2
//           },
//           "location": 0,
//           "used": false,
//           "file": "everything.hlsl",
//           "line": 18
//         }
//       ],
//       "outputs": [
//         {
//           "name": "",
//           "semantic": "SV_Target1",
//           "type": {
//             "name": "float4",
//             "scalar": "float",
//             "columns": 4
//           },
//           "location": 1,
//           "used": true,
//           "file": "everything.hlsl",
//           "line": 18
//         }
//       ],
//       "file": "everything.hlsl",
//       "line": 18
//     }
//   ],
//   "descriptors": [
//     {
//       "name": "$Globals",
//       "resource": "cbuffer",
//       "descriptor_type": "uniform_buffer",
//       "set": 0,
//       "binding": 0,
//       "count": 1,
//       "used": true,
//       "element": {
//         "name": "$Globals",
//         "struct": 0
//       },
//       "file": "everything.hlsl",
//       "line": 7
//     },
//     {
//       "name": "Frame",
//       "resource": "cbuffer",
//       "descriptor_type": "uniform_buffer",
//       "set": 1,
//       "binding": 2,
//       "count": 1,
//       "used": false,
//       "register": "b2",
//       "space": 1,
//       "element": {
//         "name": "Frame",
//         "struct": 2
//       },
//       "file": "everything.hlsl",
//       "line": 8
//     },
//     {
//       "name": "albedo",
//       "resource": "Texture2D",
//       "descriptor_type": "sampled_image",
//       "set": 0,
//       "binding": 13,
//       "count": 4,
//       "used": true,
//       "register": "t3",
//       "space": 0,
//       "element": {
//         "name": "float4",
//         "scalar": "float",
//         "columns": 4
//       },
//       "file": "everything.hlsl",
//       "line": 13
//     },
//     {
//       "name": "lights",
//       "resource": "AppendStructuredBuffer",
//       "descriptor_type": "storage_buffer",
//       "set": 0,
//       "binding": 1,
//       "count": 1,
//       "used": false,
//       "counter": {
//         "set": 0,
//         "binding": 2
//       },
//       "element": {
//         "name": "Light",
//         "struct": 3
//       },
//       "stride": 16,
//       "file": "everything.hlsl",
//       "line": 14
//     }
//   ],
//   "push_constants": [
//     {
//       "name": "draw",
//       "type": {
//         "name": "Draw",
//         "struct": 4
//       },
//       "used": true,
//       "file": "everything.hlsl",
//       "line": 15
//     }
//   ],
//   "shader_records": [],
//   "specialisation_constants": [
//     {
//       "name": "steps",
//       "id": 7,
//       "type": "int",
//       "default": -2,
//       "used": true,
//       "file": "everything.hlsl",
//       "line": 16
//     }
//   ],
//   "structs": [
//     {
//       "name": "$Globals",
//       "size": 16,
//       "members": [
//         {
//           "name": "scale",
//           "type": {
//             "name": "float2",
//             "scalar": "float",
//             "columns": 2
//           },
//           "offset": 0,
//           "size": 8,
//           "default": [
//             1.5,
//             2.0
//           ],
//           "file": "everything.hlsl",
//           "line": 7
//         }
//       ]
//     },
//     {
//       "name": "Light",
//       "size": 16,
//       "members": [
//         {
//           "name": "direction",
//           "type": {
//             "name": "float3",
//             "scalar": "float",
//             "columns": 3
//           },
//           "offset": 0,
//           "size": 12,
//           "file": "everything.hlsl",
//           "line": 3
//         },
//         {
//           "name": "is_on",
//           "type": {
//             "name": "bool",
//             "scalar": "bool",
//             "columns": 1
//           },
//           "offset": 12,
//           "size": 4,
//           "file": "everything.hlsl",
//           "line": 4
//         }
//       ]
//     },
//     {
//       "name": "Frame",
//       "size": 96,
//       "members": [
//         {
//           "name": "weights",
//           "type": {
//             "name": "float",
//             "scalar": "float",
//             "columns": 1,
//             "array": [
//               {
//                 "length": 3,
//                 "stride": 16
//               }
//             ]
//           },
//           "offset": 0,
//           "size": 48,
//           "file": "everything.hlsl",
//           "line": 9
//         },
//         {
//           "name": "warp",
//           "type": {
//             "name": "float2x3",
//             "scalar": "float",
//             "rows": 2,
//             "columns": 3,
//             "row_major": true,
//             "matrix_stride": 16
//           },
//           "offset": 48,
//           "size": 32,
//           "file": "everything.hlsl",
//           "line": 10
//         },
//         {
//           "name": "sun",
//           "type": {
//             "name": "Light",
//             "struct": 1
//           },
//           "offset": 80,
//           "size": 16,
//           "file": "everything.hlsl",
//           "line": 11
//         }
//       ]
//     },
//     {
//       "name": "Light",
//       "size": 16,
//       "members": [
//         {
//           "name": "direction",
//           "type": {
//             "name": "float3",
//             "scalar": "float",
//             "columns": 3
//           },
//           "offset": 0,
//           "size": 12,
//           "file": "everything.hlsl",
//           "line": 3
//         },
//         {
//           "name": "is_on",
//           "type": {
//             "name": "bool",
//             "scalar": "bool",
//             "columns": 1
//           },
//           "offset": 12,
//           "size": 4,
//           "file": "everything.hlsl",
//           "line": 4
//         }
//       ]
//     },
//     {
//       "name": "Draw",
//       "size": 4,
//       "members": [
//         {
//           "name": "object",
//           "type": {
//             "name": "uint",
//             "scalar": "uint",
//             "columns": 1
//           },
//           "offset": 0,
//           "size": 4,
//           "file": "everything.hlsl",
//           "line": 6
//         }
//       ]
//     }
//   ],
//   "capabilities": [
//     {
//       "name": "Shader",
//       "value": 1
//     },
//     {
//       "name": "SampledImageArrayDynamicIndexing",
//       "value": 29
//     }
//   ],
//   "extensions": []
// }
