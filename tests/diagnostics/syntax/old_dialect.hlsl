// flags: -T ps_6_0 -HV 2018
template <typename T> T same(T x) { return x; }
