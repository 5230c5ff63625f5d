// flags: -T cs_6_8
// A node's attribute on a shader of another stage is an error, even if that shader is not the one being compiled.
[Shader("compute")] [NodeID("other")] [NumThreads(1, 1, 1)] void other() {}
[Shader("compute")] [NodeIsProgramEntry] [NumThreads(1, 1, 1)] void main() {}
// ---- expected ----
// node_attributes_elsewhere.hlsl:3:22: error: [NodeID] applies only to a node of a work graph
//     3 | [Shader("compute")] [NodeID("other")] [NumThreads(1, 1, 1)] void other() {}
//       |                      ^~~~~~
// node_attributes_elsewhere.hlsl:4:22: error: [NodeIsProgramEntry] applies only to a node of a work graph
//     4 | [Shader("compute")] [NodeIsProgramEntry] [NumThreads(1, 1, 1)] void main() {}
//       |                      ^~~~~~~~~~~~~~~~~~
