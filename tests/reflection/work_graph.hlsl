// flags: -T lib_6_8 -fspv-target-env=vulkan1.3 --reflect out.json
struct Work { float weight; float4 bounds; };

[Shader("node")] [NodeLaunch("thread")] [NodeID("leaf", 2)] [NodeIsProgramEntry]
void shade(ThreadNodeInputRecord<Work> work) {}
// ---- expected ----
// {
//   "version": 1,
//   "entry_points": [
//     {
//       "name": "shade",
//       "stage": "thread_node",
//       "workgroup_size": [
//         1,
//         1,
//         1
//       ],
//       "groupshared_bytes": 0,
//       "groupshared_bytes_padded": 0,
//       "node": {
//         "name": "leaf",
//         "index": 2,
//         "program_entry": true,
//         "input_record": {
//           "name": "Work",
//           "struct": 0
//         }
//       },
//       "inputs": [],
//       "outputs": [],
//       "file": "work_graph.hlsl",
//       "line": 5
//     }
//   ],
//   "descriptors": [],
//   "push_constants": [],
//   "shader_records": [],
//   "specialisation_constants": [],
//   "structs": [
//     {
//       "name": "Work",
//       "size": 20,
//       "members": [
//         {
//           "name": "weight",
//           "type": {
//             "name": "float",
//             "scalar": "float",
//             "columns": 1
//           },
//           "offset": 0,
//           "size": 4,
//           "file": "work_graph.hlsl",
//           "line": 2
//         },
//         {
//           "name": "bounds",
//           "type": {
//             "name": "float4",
//             "scalar": "float",
//             "columns": 4
//           },
//           "offset": 4,
//           "size": 16,
//           "file": "work_graph.hlsl",
//           "line": 2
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
//       "name": "ShaderEnqueueAMDX",
//       "value": 5067
//     }
//   ],
//   "extensions": [
//     "SPV_AMDX_shader_enqueue"
//   ]
// }
