// flags: -T lib_6_3 -fspv-entrypoint-name=renamed
[shader("compute")] [numthreads(1, 1, 1)] void first() {}
[shader("compute")] [numthreads(1, 1, 1)] void second() {}
// ---- expected ----
// hlslc: warning: '-fspv-entrypoint-name' has no effect unless there is exactly one entry point
// compiles
