// flags: -T lib_6_3 -fspv-target-env=universal1.5 -exports blur;first,second=sharpen -exports twice=scale
// has 3: OpEntryPoint
// has: OpEntryPoint GLCompute * "blur"
// has: OpEntryPoint GLCompute * "first"
// has: OpEntryPoint GLCompute * "second"
// has 1: LinkageAttributes
// has: LinkageAttributes "twice" Export
RWStructuredBuffer<float> taps;

export float scale(float x) { return 2 * x; }
export float unlisted(float x) { return 3 * x; }
[shader("compute")] [numthreads(1, 1, 1)] void blur() { taps[0] = 1; }
[shader("compute")] [numthreads(1, 1, 1)] void sharpen() { taps[0] = 2; }
[shader("compute")] [numthreads(1, 1, 1)] void other() { taps[0] = 3; }
