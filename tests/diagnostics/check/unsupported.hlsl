// flags: -T lib_6_9
vector<float, 8> long_vector;
[shader("node")] [NodeLaunch("thread")]
void node(ThreadNodeInputRecord<int> input) {}
// ---- expected ----
// unsupported.hlsl:2:1: error: vectors of more than 4 elements are unsupported
//     2 | vector<float, 8> long_vector;
//       | ^~~~~~
// unsupported.hlsl:4:11: error: 'ThreadNodeInputRecord' is unsupported: hlslc compiles shader models up to 6.8, without work graphs or sampler feedback
//     4 | void node(ThreadNodeInputRecord<int> input) {}
//       |           ^~~~~~~~~~~~~~~~~~~~~
// unsupported.hlsl:3:19: error: [NodeLaunch] belongs to work graphs, which are unsupported
//     3 | [shader("node")] [NodeLaunch("thread")]
//       |                   ^~~~~~~~~~
// unsupported.hlsl:3:2: error: work graphs are unsupported
//     3 | [shader("node")] [NodeLaunch("thread")]
//       |  ^~~~~~
// unsupported.hlsl:4:19: error: [NodeLaunch] belongs to work graphs, which are unsupported
//     4 | [shader("node")] [NodeLaunch("thread")]
//       |                   ^~~~~~~~~~
// unsupported.hlsl:5:11: error: 'ThreadNodeInputRecord' is unsupported: hlslc compiles shader models up to 6.8, without work graphs, sampler feedback or vk::SampledTexture
//     5 | void node(ThreadNodeInputRecord<int> input) {}
//       |           ^~~~~~~~~~~~~~~~~~~~~
