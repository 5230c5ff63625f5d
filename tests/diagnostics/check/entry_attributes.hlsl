// flags: -T lib_6_6
[shader("pixle")] void misspelt() {}
[shader("pixel")] [shader("vertex")] void both() {}
[shader("pixel")] [WaveSize(32)] void shade() {}
[shader("compute")] [numthreads(1, 1, 1)] [WaveSize(16, 32)] void ranged() {}
// ---- expected ----
// entry_attributes.hlsl:2:2: error: 'pixle' is not a shader stage; did you mean 'pixel'?
//     2 | [shader("pixle")] void misspelt() {}
//       |  ^~~~~~
// entry_attributes.hlsl:3:2: error: 'both' is also marked as another stage
//     3 | [shader("pixel")] [shader("vertex")] void both() {}
//       |  ^~~~~~
// entry_attributes.hlsl:4:20: error: [WaveSize] applies only to compute shaders and nodes
//     4 | [shader("pixel")] [WaveSize(32)] void shade() {}
//       |                    ^~~~~~~~
// entry_attributes.hlsl:5:44: error: this [WaveSize] needs shader model 6.8
//     5 | [shader("compute")] [numthreads(1, 1, 1)] [WaveSize(16, 32)] void ranged() {}
//       |                                            ^~~~~~~~
