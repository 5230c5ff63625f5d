// A debugger lists a file for each instruction that names it.
// flags: -T ps_6_0 -fspv-debug=vulkan-with-source
// has 1: DebugSource
// lacks: OpSource
// flags: -T ps_6_0 -fspv-debug=rich
// has 1: DebugSource
// lacks: OpSource
// flags: -T ps_6_0 -Zi
// has 1: OpSource
float main() : SV_Target { return 1; }
