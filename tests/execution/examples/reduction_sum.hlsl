// Two groups; the second has 44 values in range, and the 1000s lie past it.
// data values: 1*100 2*100 3*99 50 1000*212
// data range: uint 300
// dispatch: 2
// expect results: 468 179
#include "../../../shaders/reduction.hlsl"
