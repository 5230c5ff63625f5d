// The switches that a permutation may set, and their defaults.
#ifndef CORE_CONFIG_HLSLI
#define CORE_CONFIG_HLSLI

#define PASS_DEPTH 0
#define PASS_VELOCITY 1
#define PASS_GBUFFER 2
#define PASS_FORWARD 3

#define SHADING_STANDARD 0
#define SHADING_CLEAR_COAT 1
#define SHADING_CLOTH 2
#define SHADING_ANISOTROPIC 3

#ifndef PASS
#define PASS PASS_FORWARD
#endif

#ifndef SHADING_MODEL
#define SHADING_MODEL SHADING_STANDARD
#endif

// Four joints for each vertex.
#ifndef SKINNING
#define SKINNING 0
#endif

// Discards pixels whose opacity is under the material's threshold.
#ifndef ALPHA_TEST
#define ALPHA_TEST 0
#endif

#ifndef NORMAL_MAP
#define NORMAL_MAP 0
#endif

// Marches through the height map to move the texture coordinates.
#ifndef PARALLAX
#define PARALLAX 0
#endif

#ifndef DECALS
#define DECALS 0
#endif

// A penumbra that widens with the distance to the occluder, in place of a fixed filter.
#ifndef SOFT_SHADOWS
#define SOFT_SHADOWS 0
#endif

#ifndef FOG
#define FOG 0
#endif

// Added to the mip level of material textures, in quarters of a level. Upscalers want it negative.
#ifndef MIP_BIAS
#define MIP_BIAS 0
#endif

// Views for artists, which shipped builds leave out.
#ifndef DEBUG_VIEWS
#define DEBUG_VIEWS 0
#endif

#define MAX_CASCADES 4
#define MAX_JOINTS_PER_VERTEX 4
#define CLUSTER_TILE_SIZE 64
#define CLUSTER_SLICES 24
#define MAX_ITEMS_PER_CLUSTER 255

#endif  // CORE_CONFIG_HLSLI
