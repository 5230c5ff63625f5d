#pragma once

#include <string_view>

// What the mutator writes. `|` separates the choices in a list, and `$` stands for the text that is being wrapped.
namespace hlslc::fuzz {

inline constexpr std::string_view kScalars =
    "float|int|uint|bool|half|double|min16float|min16int|min16uint|int16_t|uint16_t|int64_t|uint64_t|float16_t";
inline constexpr std::string_view kShapes = "|||1|2|2|3|3|4|4|1x1|1x3|4x1|2x2|2x3|3x3|4x4";

inline constexpr std::string_view kObjects =
    "Buffer|RWBuffer|StructuredBuffer|RWStructuredBuffer|AppendStructuredBuffer|ConsumeStructuredBuffer|"
    "ByteAddressBuffer|RWByteAddressBuffer|ConstantBuffer|TextureBuffer|Texture1D|Texture1DArray|Texture2D|"
    "Texture2DArray|Texture2DMS|Texture2DMSArray|Texture3D|TextureCube|TextureCubeArray|RWTexture1D|RWTexture2D|"
    "RWTexture2DArray|RWTexture3D|RasterizerOrderedTexture2D|RasterizerOrderedStructuredBuffer|SamplerState|"
    "SamplerComparisonState|SubpassInput|SubpassInputMS|RaytracingAccelerationStructure|InputPatch|OutputPatch|"
    "PointStream|TriangleStream|RayQuery|RayDesc|sampler2D|texture|string|void";

inline constexpr std::string_view kModifiers =
    "const|static|static const|extern|uniform|groupshared|volatile|precise|export|typedef|in|out|inout|row_major|"
    "column_major|unorm|snorm|unsigned|globallycoherent|linear|centroid|nointerpolation|noperspective|sample|point|"
    "triangle|vertices|indices|primitives|payload";

inline constexpr std::string_view kKeywords =
    "if|else|for|while|do|switch|case|default|break|continue|return|discard|struct|class|enum|cbuffer|tbuffer|"
    "namespace|using|template|typename|operator|this|sizeof|true|false|register|packoffset|technique|pass|compile|vk";

inline constexpr std::string_view kNumbers =
    "0|0|1|1|2|3|4|5|7|8|16|31|32|33|64|255|256|1025|65535|65536|-1|0x7fffffff|0x80000000|0xffffffff|4294967296|"
    "0x8000000000000000|1u|1l|0.0|0.5|-0.0|1.0h|1.0l|1e38|1e-45|1e309|true|false";

inline constexpr std::string_view kOperators = "+|-|*|/|%|<<|>>|&|^|<|>|<=|>=|==|!=|&&|=|+=|-=|*=|/=|%=|<<=|&=|,";

inline constexpr std::string_view kMembers = "x|y|w|xx|xy|yx|xyz|zyx|xyzw|wwww|rgb|_m00|_11_22|_m01_m10|mips|Length";

inline constexpr std::string_view kSemantics =
    "SV_Position|SV_Target|SV_Target1|SV_Target7|SV_Depth|SV_DepthLessEqual|SV_Coverage|SV_InnerCoverage|"
    "SV_StencilRef|SV_IsFrontFace|SV_SampleIndex|SV_PrimitiveID|SV_VertexID|SV_InstanceID|SV_ViewID|SV_ClipDistance|"
    "SV_ClipDistance1|SV_CullDistance|SV_RenderTargetArrayIndex|SV_ViewportArrayIndex|SV_Barycentrics|SV_ShadingRate|"
    "SV_CullPrimitive|SV_DispatchThreadID|SV_GroupID|SV_GroupThreadID|SV_GroupIndex|SV_TessFactor|"
    "SV_InsideTessFactor|SV_DomainLocation|SV_OutputControlPointID|SV_GSInstanceID|TEXCOORD0|TEXCOORD1|COLOR|POSITION|"
    "PSIZE|VPOS|VFACE|DEPTH|register(t0)|register(u1, space2)|register(c3)|packoffset(c1.y)|packoffset(c0)";

inline constexpr std::string_view kAttributes =
    "[unroll]|[unroll(2)]|[loop]|[branch]|[flatten]|[noinline]|[earlydepthstencil]|[numthreads(2, 2, 1)]|"
    "[WaveSize(32)]|[instance(2)]|[maxvertexcount(3)]|[shader(\"compute\")]|[shader(\"closesthit\")]|"
    "[[vk::location(1)]]|[[vk::index(1)]]|[[vk::binding(0, 1)]]|[[vk::counter_binding(1)]]|[[vk::offset(4)]]|"
    "[[vk::offset(32)]]|[[vk::push_constant]]|[[vk::constant_id(1)]]|[[vk::shader_record_ext]]|"
    "[[vk::input_attachment_index(0)]]|[[vk::image_format(\"r32i\")]]|[[vk::combinedImageSampler]]|"
    "[[vk::builtin(\"PointSize\")]]|[[vk::builtin(\"HelperInvocation\")]]|[[vk::post_depth_coverage]]";

inline constexpr std::string_view kExpressionFrames =
    "-($)|!($)|~($)|++$|$--|($, $)|($ = $)|$ ? $ : $|$ + $|$ * 2|$ / 0|$ && $|$[0]|$[1]|$[$]|($).x|($).xx|{$}|{$, $}|"
    "sizeof($)|NonUniformResourceIndex($)|select($, $, $)|mul($, $)|ResourceDescriptorHeap[$]";

inline constexpr std::string_view kStatementFrames =
    "{ $ }|$ $|if (?) { $ }|if (?) { $ } else { $ }|if (?) { $ return; }|if (?) { $ return ?; }|if (?) break; $|"
    "if (?) continue; $|if (?) discard; $|while (?) { $ }|while (true) { $ }|do { $ } while (?);|"
    "do { $ if (?) continue; } while (false);|for (;;) { $ if (?) break; }|for (int i = 0; i < ?; ++i) { $ }|"
    "[unroll] for (int i = 0; i < 2; ++i) { $ }|[unroll] for (uint i = 0; i < 3; ++i) { if (?) return ?; $ }|"
    "switch (?) { case 0: $ case 1: break; default: $ }|switch (?) { default: if (?) break; case 2: $ }|"
    "namespace inner { $ }|cbuffer Wrapped { $ }|struct Wrapped { $ };|template <typename T> $|namespace ? { $ }|"
    "struct ? { $ };|using ::?; $|using namespace ?; $|namespace ? = ?; $|typedef ? ?; $|enum ? { ? }; $|"
    "template <typename ?> $|template <int ?> $|template <template <typename> class ?> using ? = ?; $";

inline constexpr std::string_view kDimensions = "[1]|[2]|[3]|[]|[2][2]|[0]|[?]|[2000]| : 3| = ?";

inline constexpr std::string_view kFlags =
    "-O0|-O0|-O0|-Zi|-Zpr|-Gis|-Gec|-WX|-HV 2016|-HV 2018|-HV 2021|-enable-16bit-types|-ffinite-math-only|"
    "-fspv-debug=vulkan-with-source|-fspv-debug=rich|-fspv-reflect|-fspv-target-env=vulkan1.0|"
    "-fspv-target-env=vulkan1.1|-fspv-target-env=vulkan1.3|-fspv-use-vulkan-memory-model|-fvk-use-dx-layout|"
    "-fvk-use-gl-layout|-fvk-use-scalar-layout|-fspv-flatten-resource-arrays|-fspv-preserve-bindings|"
    "-fspv-preserve-interface|-fvk-stage-io-order=alpha|-fvk-invert-y|-fvk-use-dx-position-w|-denorm ftz|"
    "-fvk-support-nonzero-base-instance|-flegacy-macro-expansion|-T vs_6_8|-T ps_6_8|-T cs_6_8|-T gs_6_0|-T hs_6_0|"
    "-T ds_6_0|-T ms_6_8|-T as_6_8|-T lib_6_8|-T ps_3_0|-T vs_5_0";

}  // namespace hlslc::fuzz
