// The skinning shader feeds the PBR shader. Two bones, which shift by (1, 0, 0) and (-1, 0, 1), put the triangle at
// z = 0.5. The sun and the eye are straight above a rough dielectric, so the sun's share is
// (0.96 * albedo + 0.04 / 4) / pi. A point light of radius 2 at a distance of 1 adds 0.75^2 of its colour likewise.
// flags: -D NORMAL_MAP=0
// flags: -D NORMAL_MAP -D SHADOWS -D ALPHA_TEST
// stage: -T vs_6_0 -D VERTEX
// stage: -T ps_6_0
// data in.var.POSITION: -1 -1 0  3 -1 0  -1 3 0
// data in.var.NORMAL: 0 0 1  0 0 1  0 0 1
// data in.var.TANGENT: 1 0 0 1  1 0 0 1  1 0 0 1
// data in.var.BLENDINDICES: uint 0 1 0 0  0 1 0 0  0 1 0 0
// data in.var.BLENDWEIGHT: 0.5 0.5 0 0  0.5 0.5 0 0  0.5 0.5 0 0
// data bones: 1 0 0 1  0 1 0 0  0 0 1 0   1 0 0 -1  0 1 0 0  0 0 1 1
// data Frame: 1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1   1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1
// data Frame: 0 0 5 uint 1 float  0 0 1 0  3.14159265*3 0  0.1 0.1 0.1 0
// data pointLights: 0 0 1.5 2  3.14159265 0 0 0
// data material: 1 1 1 1  0 1 0.5 0
// data albedoMap: 1 0.5 0.25 0.75
// data metallicRoughnessMap: 1 1 0 0
// data normalMap: 0.5 0.5 0 0
// texture shadowMap: d32
// data shadowMap: 1
// sampler shadowSampler: less
// tolerance: 1e-4
// expect target: 1.615625 0.54 0.275 0.75
#ifdef VERTEX
#include "../../../shaders/skinning.hlsl"
#else
#include "../../../shaders/pbr.hlsl"
#endif
