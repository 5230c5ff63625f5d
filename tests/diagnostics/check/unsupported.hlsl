// flags: -T lib_6_9
vector<float, 8> long_vector;
vk::SampledTexture2D<float4> combined;
[shader("node")] [NodeLaunch("thread")]
void node(ThreadNodeInputRecord<int> input) {}
// ---- expected ----
// unsupported.hlsl:2:1: error: vectors of more than 4 elements are unsupported
//     2 | vector<float, 8> long_vector;
//       | ^~~~~~
// unsupported.hlsl:3:5: error: 'SampledTexture2D' is unsupported: hlslc compiles shader models up to 6.8, without work graphs, sampler feedback or vk::SampledTexture
//     3 | vk::SampledTexture2D<float4> combined;
//       |     ^~~~~~~~~~~~~~~~
// unsupported.hlsl:4:2: error: work graphs are unsupported
//     4 | [shader("node")] [NodeLaunch("thread")]
//       |  ^~~~~~
// unsupported.hlsl:4:19: error: [NodeLaunch] belongs to work graphs, which are unsupported
//     4 | [shader("node")] [NodeLaunch("thread")]
//       |                   ^~~~~~~~~~
// unsupported.hlsl:5:11: error: 'ThreadNodeInputRecord' is unsupported: hlslc compiles shader models up to 6.8, without work graphs, sampler feedback or vk::SampledTexture
//     5 | void node(ThreadNodeInputRecord<int> input) {}
//       |           ^~~~~~~~~~~~~~~~~~~~~
