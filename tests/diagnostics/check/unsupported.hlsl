// flags: -T lib_6_9
vector<float, 8> long_vector;
vk::SampledTexture2D<float4> combined;
[shader("node")] [NodeLaunch("thread")]
void node(ThreadNodeInputRecord<int> input) {}
