// flags: -D OPERATION=Maximum
// data values: -9*77 -2 -5*22 1000*156
// data range: uint 100
// expect results: -2
#include "../../../shaders/reduction.hlsl"
