// flags: -T ps_6_0 -fspv-max-id 3
// flags: -T ps_6_0 -fspv-max-id 100
void main() {}
// ---- expected ----
// with -T ps_6_0 -fspv-max-id 3
// hlslc: error: the module needs an id bound of 6, but -fspv-max-id allows 3
// with -T ps_6_0 -fspv-max-id 100
// compiles
