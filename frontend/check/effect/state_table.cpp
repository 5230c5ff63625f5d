#include "frontend/check/effect/state_table.h"

namespace hlslc::frontend {
namespace {

using enum StateValue;

constexpr StateInfo pass(std::string_view name, StateValue value, uint16_t index_count = 0) {
  return {name, StateOwner::Pass, value, index_count};
}
constexpr StateInfo call(std::string_view name, StateValue value, StateValue second = None, StateValue third = None) {
  return {name, StateOwner::Pass, value, 0, true, second, third};
}
constexpr StateInfo sampler(std::string_view name, StateValue value) { return {name, StateOwner::Sampler, value}; }
constexpr StateInfo blend(std::string_view name, StateValue value, uint16_t index_count = 8) {
  return {name, StateOwner::BlendState, value, index_count};
}
constexpr StateInfo depth(std::string_view name, StateValue value) {
  return {name, StateOwner::DepthStencilState, value};
}
constexpr StateInfo raster(std::string_view name, StateValue value) {
  return {name, StateOwner::RasterizerState, value};
}

constexpr uint16_t kLights = 1024;
constexpr uint16_t kConstants = 8192;

constexpr StateInfo kStates[] = {
    pass("VertexShader", Shader),
    pass("PixelShader", Shader),
    pass("GeometryShader", Shader),
    pass("HullShader", Shader),
    pass("DomainShader", Shader),
    pass("ComputeShader", Shader),
    call("SetVertexShader", Shader),
    call("SetPixelShader", Shader),
    call("SetGeometryShader", Shader),
    call("SetHullShader", Shader),
    call("SetDomainShader", Shader),
    call("SetComputeShader", Shader),
    call("SetRasterizerState", RasterizerState),
    call("SetDepthStencilState", DepthStencilState, Uint),
    call("SetBlendState", BlendState, Float4, Uint),
    pass("RasterizerState", RasterizerState),
    pass("DepthStencilState", DepthStencilState),
    pass("BlendState", BlendState),
    pass("DS_StencilRef", Uint),
    pass("AB_BlendFactor", Float4),
    pass("AB_SampleMask", Uint),
    call("OMSetRenderTargets", View),  // takes up to eight targets and then the depth buffer

    pass("AlphaBlendEnable", Bool),
    pass("SrcBlend", BlendFactor9),
    pass("DestBlend", BlendFactor9),
    pass("BlendOp", BlendOperation),
    pass("SeparateAlphaBlendEnable", Bool),
    pass("SrcBlendAlpha", BlendFactor9),
    pass("DestBlendAlpha", BlendFactor9),
    pass("BlendOpAlpha", BlendOperation),
    pass("ColorWriteEnable", WriteMask),
    pass("ColorWriteEnable1", WriteMask),
    pass("ColorWriteEnable2", WriteMask),
    pass("ColorWriteEnable3", WriteMask),
    pass("BlendFactor", Colour),
    pass("MultiSampleMask", Uint),
    pass("ZEnable", DepthBuffer),
    pass("ZWriteEnable", Bool),
    pass("ZFunc", Comparison),
    pass("StencilEnable", Bool),
    pass("StencilRef", Uint),
    pass("StencilMask", Uint),
    pass("StencilWriteMask", Uint),
    pass("StencilFail", StencilOperation),
    pass("StencilZFail", StencilOperation),
    pass("StencilPass", StencilOperation),
    pass("StencilFunc", Comparison),
    pass("TwoSidedStencilMode", Bool),
    pass("CCW_StencilFail", StencilOperation),
    pass("CCW_StencilZFail", StencilOperation),
    pass("CCW_StencilPass", StencilOperation),
    pass("CCW_StencilFunc", Comparison),
    pass("CullMode", Cull9),
    pass("FillMode", Fill),
    pass("DepthBias", Float),
    pass("SlopeScaleDepthBias", Float),
    pass("ScissorTestEnable", Bool),
    pass("MultiSampleAntialias", Bool),
    pass("AntialiasedLineEnable", Bool),
    pass("AlphaTestEnable", Bool),
    pass("AlphaFunc", Comparison),
    pass("AlphaRef", Uint),

    // Direct3D 9's fixed functions, which Vulkan has no field for.
    pass("ShadeMode", Shading),
    pass("LastPixel", Bool),
    pass("DitherEnable", Bool),
    pass("SRGBWriteEnable", Bool),
    pass("FogEnable", Bool),
    pass("FogColor", Colour),
    pass("FogTableMode", Fog),
    pass("FogVertexMode", Fog),
    pass("FogStart", Float),
    pass("FogEnd", Float),
    pass("FogDensity", Float),
    pass("RangeFogEnable", Bool),
    pass("SpecularEnable", Bool),
    pass("TextureFactor", Colour),
    pass("Clipping", Bool),
    pass("ClipPlaneEnable", FixedFunction),
    pass("Lighting", Bool),
    pass("Ambient", Colour),
    pass("ColorVertex", Bool),
    pass("LocalViewer", Bool),
    pass("NormalizeNormals", Bool),
    pass("DiffuseMaterialSource", MaterialSource),
    pass("SpecularMaterialSource", MaterialSource),
    pass("AmbientMaterialSource", MaterialSource),
    pass("EmissiveMaterialSource", MaterialSource),
    pass("VertexBlend", FixedFunction),
    pass("IndexedVertexBlendEnable", Bool),
    pass("TweenFactor", Float),
    pass("PointSize", Float),
    pass("PointSize_Min", Float),
    pass("PointSize_Max", Float),
    pass("PointSpriteEnable", Bool),
    pass("PointScaleEnable", Bool),
    pass("PointScale_A", Float),
    pass("PointScale_B", Float),
    pass("PointScale_C", Float),
    pass("Wrap0", FixedFunction),
    pass("Wrap1", FixedFunction),
    pass("Wrap2", FixedFunction),
    pass("Wrap3", FixedFunction),
    pass("Wrap4", FixedFunction),
    pass("Wrap5", FixedFunction),
    pass("Wrap6", FixedFunction),
    pass("Wrap7", FixedFunction),
    pass("Wrap8", FixedFunction),
    pass("Wrap9", FixedFunction),
    pass("Wrap10", FixedFunction),
    pass("Wrap11", FixedFunction),
    pass("Wrap12", FixedFunction),
    pass("Wrap13", FixedFunction),
    pass("Wrap14", FixedFunction),
    pass("Wrap15", FixedFunction),
    pass("PatchSegments", Float),
    pass("PatchEdgeStyle", FixedFunction),
    pass("PositionDegree", Degree),
    pass("NormalDegree", Degree),
    pass("NPatchMode", Float),
    pass("EnableAdaptiveTessellation", Bool),
    pass("MinTessellationLevel", Float),
    pass("MaxTessellationLevel", Float),
    pass("AdaptiveTess_X", Float),
    pass("AdaptiveTess_Y", Float),
    pass("AdaptiveTess_Z", Float),
    pass("AdaptiveTess_W", Float),
    pass("DebugMonitorToken", DebugMonitor),
    pass("SoftwareVertexProcessing", Bool),
    pass("FVF", VertexFormat),
    pass("MaterialAmbient", Numbers),
    pass("MaterialDiffuse", Numbers),
    pass("MaterialEmissive", Numbers),
    pass("MaterialSpecular", Numbers),
    pass("MaterialPower", Float),
    pass("LightEnable", Bool, kLights),
    pass("LightType", FixedFunction, kLights),
    pass("LightAmbient", Numbers, kLights),
    pass("LightDiffuse", Numbers, kLights),
    pass("LightSpecular", Numbers, kLights),
    pass("LightPosition", Numbers, kLights),
    pass("LightDirection", Numbers, kLights),
    pass("LightRange", Float, kLights),
    pass("LightFalloff", Float, kLights),
    pass("LightAttenuation0", Float, kLights),
    pass("LightAttenuation1", Float, kLights),
    pass("LightAttenuation2", Float, kLights),
    pass("LightTheta", Float, kLights),
    pass("LightPhi", Float, kLights),
    pass("ProjectionTransform", Numbers),
    pass("ViewTransform", Numbers),
    pass("WorldTransform", Numbers, 256),
    pass("TextureTransform", Numbers, 8),
    pass("TextureTransformFlags", FixedFunction, 8),
    pass("TexCoordIndex", FixedFunction, 8),
    pass("ColorOp", TextureOperation, 8),
    pass("ColorArg0", TextureArgument, 8),
    pass("ColorArg1", TextureArgument, 8),
    pass("ColorArg2", TextureArgument, 8),
    pass("AlphaOp", TextureOperation, 8),
    pass("AlphaArg0", TextureArgument, 8),
    pass("AlphaArg1", TextureArgument, 8),
    pass("AlphaArg2", TextureArgument, 8),
    pass("ResultArg", TextureArgument, 8),
    pass("Constant", Colour, 8),
    pass("BumpEnvMat00", Float, 8),
    pass("BumpEnvMat01", Float, 8),
    pass("BumpEnvMat10", Float, 8),
    pass("BumpEnvMat11", Float, 8),
    pass("BumpEnvLScale", Float, 8),
    pass("BumpEnvLOffset", Float, 8),
    pass("VertexShaderConstant", Numbers, kConstants),
    pass("VertexShaderConstantF", Numbers, kConstants),
    pass("VertexShaderConstantB", Numbers, kConstants),
    pass("VertexShaderConstantI", Numbers, kConstants),
    pass("VertexShaderConstant1", Numbers, kConstants),
    pass("VertexShaderConstant2", Numbers, kConstants),
    pass("VertexShaderConstant3", Numbers, kConstants),
    pass("VertexShaderConstant4", Numbers, kConstants),
    pass("PixelShaderConstant", Numbers, kConstants),
    pass("PixelShaderConstantF", Numbers, kConstants),
    pass("PixelShaderConstantB", Numbers, kConstants),
    pass("PixelShaderConstantI", Numbers, kConstants),
    pass("PixelShaderConstant1", Numbers, kConstants),
    pass("PixelShaderConstant2", Numbers, kConstants),
    pass("PixelShaderConstant3", Numbers, kConstants),
    pass("PixelShaderConstant4", Numbers, kConstants),
    // A pass can also set the sampler of a register.
    pass("Texture", Texture, kSamplerRegisters),
    pass("Sampler", Sampler, kSamplerRegisters),
    pass("MagFilter", Filter9, kSamplerRegisters),
    pass("MinFilter", Filter9, kSamplerRegisters),
    pass("MipFilter", Filter9, kSamplerRegisters),
    pass("AddressU", Address, kSamplerRegisters),
    pass("AddressV", Address, kSamplerRegisters),
    pass("AddressW", Address, kSamplerRegisters),
    pass("MaxAnisotropy", Uint, kSamplerRegisters),
    pass("MipMapLodBias", Float, kSamplerRegisters),
    pass("MaxMipLevel", Uint, kSamplerRegisters),
    pass("BorderColor", Colour, kSamplerRegisters),
    pass("SRGBTexture", Bool, kSamplerRegisters),
    pass("ElementIndex", Uint, kSamplerRegisters),
    pass("DMapOffset", Uint, kSamplerRegisters),
    pass("VertexTexture", Texture, 4),
    pass("VertexSampler", Sampler, 4),
    pass("DMapTexture", Texture, 1),
    pass("DMapSampler", Sampler, 1),

    sampler("Texture", Texture),
    sampler("MagFilter", Filter9),
    sampler("MinFilter", Filter9),
    sampler("MipFilter", Filter9),
    sampler("Filter", Filter10),
    sampler("AddressU", Address),
    sampler("AddressV", Address),
    sampler("AddressW", Address),
    sampler("MaxAnisotropy", Uint),
    sampler("MipMapLodBias", Float),
    sampler("MipLODBias", Float),
    sampler("MaxMipLevel", Uint),
    sampler("MinLOD", Float),
    sampler("MaxLOD", Float),
    sampler("BorderColor", Colour),
    sampler("SRGBTexture", Bool),
    sampler("ComparisonFunc", Comparison),
    sampler("ElementIndex", Uint),
    sampler("DMapOffset", Uint),

    blend("AlphaToCoverageEnable", Bool, 0),
    blend("BlendEnable", Bool),
    blend("SrcBlend", BlendFactor10),
    blend("DestBlend", BlendFactor10),
    blend("BlendOp", BlendOperation),
    blend("SrcBlendAlpha", BlendFactor10),
    blend("DestBlendAlpha", BlendFactor10),
    blend("BlendOpAlpha", BlendOperation),
    blend("RenderTargetWriteMask", WriteMask),

    depth("DepthEnable", Bool),
    depth("DepthWriteMask", DepthWriteMask),
    depth("DepthFunc", Comparison),
    depth("StencilEnable", Bool),
    depth("StencilReadMask", Uint),
    depth("StencilWriteMask", Uint),
    depth("FrontFaceStencilFail", StencilOperation),
    depth("FrontFaceStencilDepthFail", StencilOperation),
    depth("FrontFaceStencilPass", StencilOperation),
    depth("FrontFaceStencilFunc", Comparison),
    depth("BackFaceStencilFail", StencilOperation),
    depth("BackFaceStencilDepthFail", StencilOperation),
    depth("BackFaceStencilPass", StencilOperation),
    depth("BackFaceStencilFunc", Comparison),

    raster("FillMode", Fill),
    raster("CullMode", Cull10),
    raster("FrontCounterClockwise", Bool),
    raster("DepthBias", Int),
    raster("DepthBiasClamp", Float),
    raster("SlopeScaledDepthBias", Float),
    raster("DepthClipEnable", Bool),
    raster("ScissorEnable", Bool),
    raster("MultisampleEnable", Bool),
    raster("AntialiasedLineEnable", Bool),
};

constexpr NamedValue kBools[] = {{"FALSE", 0}, {"TRUE", 1}};
constexpr NamedValue kDepthBuffers[] = {{"FALSE", 0}, {"TRUE", 1}, {"USEW", 2}};
constexpr NamedValue kComparisons[] = {{"NEVER", 1},   {"LESS", 2},      {"EQUAL", 3},         {"LESS_EQUAL", 4},
                                       {"GREATER", 5}, {"NOT_EQUAL", 6}, {"GREATER_EQUAL", 7}, {"ALWAYS", 8}};
constexpr NamedValue kStencilOperations[] = {{"KEEP", 1},     {"ZERO", 2},   {"REPLACE", 3}, {"INCR_SAT", 4},
                                             {"DECR_SAT", 5}, {"INVERT", 6}, {"INCR", 7},    {"DECR", 8}};
constexpr NamedValue kBlendOperations[] = {{"ADD", 1}, {"SUBTRACT", 2}, {"REV_SUBTRACT", 3}, {"MIN", 4}, {"MAX", 5}};
// Direct3D 9's are all but the last four, and Direct3D 10's all but the first four.
constexpr NamedValue kBlendFactors[] = {{"BOTH_SRC_ALPHA", 12},
                                        {"BOTH_INV_SRC_ALPHA", 13},
                                        {"SRC_COLOR2", 16},
                                        {"INV_SRC_COLOR2", 17},
                                        {"ZERO", 1},
                                        {"ONE", 2},
                                        {"SRC_COLOR", 3},
                                        {"INV_SRC_COLOR", 4},
                                        {"SRC_ALPHA", 5},
                                        {"INV_SRC_ALPHA", 6},
                                        {"DEST_ALPHA", 7},
                                        {"INV_DEST_ALPHA", 8},
                                        {"DEST_COLOR", 9},
                                        {"INV_DEST_COLOR", 10},
                                        {"SRC_ALPHA_SAT", 11},
                                        {"BLEND_FACTOR", 14},
                                        {"INV_BLEND_FACTOR", 15},
                                        {"SRC1_COLOR", 16},
                                        {"INV_SRC1_COLOR", 17},
                                        {"SRC1_ALPHA", 18},
                                        {"INV_SRC1_ALPHA", 19}};
constexpr NamedValue kAddresses[] = {{"WRAP", 1}, {"MIRROR", 2}, {"CLAMP", 3}, {"BORDER", 4}, {"MIRROR_ONCE", 5}};
constexpr NamedValue kCulls9[] = {{"NONE", 1}, {"CW", 2}, {"CCW", 3}};
constexpr NamedValue kCulls10[] = {{"NONE", 1}, {"FRONT", 2}, {"BACK", 3}};
constexpr NamedValue kFills[] = {{"POINT", 1}, {"WIREFRAME", 2}, {"SOLID", 3}};
constexpr NamedValue kWriteMasks[] = {{"NONE", 0}, {"RED", 1}, {"GREEN", 2}, {"BLUE", 4}, {"ALPHA", 8}, {"ALL", 15}};
constexpr NamedValue kDepthWriteMasks[] = {{"ZERO", 0}, {"ALL", 1}};
constexpr NamedValue kFilters9[] = {
    {"NONE", 0},           {"POINT", 1},         {"LINEAR", 2},          {"ANISOTROPIC", 3},
    {"PYRAMIDAL_QUAD", 6}, {"GAUSSIAN_QUAD", 7}, {"CONVOLUTION_MONO", 8}};
// Bits: 1 mip linear, 4 mag linear, 0x10 min linear, 0x40 anisotropic, 0x80 comparison. The last two are MonoGame's.
constexpr NamedValue kFilters10[] = {{"MIN_MAG_MIP_POINT", 0},
                                     {"MIN_MAG_POINT_MIP_LINEAR", 1},
                                     {"MIN_POINT_MAG_LINEAR_MIP_POINT", 4},
                                     {"MIN_POINT_MAG_MIP_LINEAR", 5},
                                     {"MIN_LINEAR_MAG_MIP_POINT", 0x10},
                                     {"MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11},
                                     {"MIN_MAG_LINEAR_MIP_POINT", 0x14},
                                     {"MIN_MAG_MIP_LINEAR", 0x15},
                                     {"ANISOTROPIC", 0x55},
                                     {"COMPARISON_MIN_MAG_MIP_POINT", 0x80},
                                     {"COMPARISON_MIN_MAG_POINT_MIP_LINEAR", 0x81},
                                     {"COMPARISON_MIN_POINT_MAG_LINEAR_MIP_POINT", 0x84},
                                     {"COMPARISON_MIN_POINT_MAG_MIP_LINEAR", 0x85},
                                     {"COMPARISON_MIN_LINEAR_MAG_MIP_POINT", 0x90},
                                     {"COMPARISON_MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x91},
                                     {"COMPARISON_MIN_MAG_LINEAR_MIP_POINT", 0x94},
                                     {"COMPARISON_MIN_MAG_MIP_LINEAR", 0x95},
                                     {"COMPARISON_ANISOTROPIC", 0xD5},
                                     {"POINT", 0},
                                     {"LINEAR", 0x15}};
constexpr NamedValue kShadings[] = {{"FLAT", 1}, {"GOURAUD", 2}, {"PHONG", 3}};
constexpr NamedValue kFogs[] = {{"NONE", 0}, {"EXP", 1}, {"EXP2", 2}, {"LINEAR", 3}};
constexpr NamedValue kMaterialSources[] = {{"MATERIAL", 0}, {"COLOR1", 1}, {"COLOR2", 2}};
constexpr NamedValue kTextureOperations[] = {{"DISABLE", 1},
                                             {"SELECT_ARG1", 2},
                                             {"SELECT_ARG2", 3},
                                             {"MODULATE", 4},
                                             {"MODULATE2X", 5},
                                             {"MODULATE4X", 6},
                                             {"ADD", 7},
                                             {"ADD_SIGNED", 8},
                                             {"ADD_SIGNED2X", 9},
                                             {"SUBTRACT", 10},
                                             {"ADD_SMOOTH", 11},
                                             {"BLEND_DIFFUSE_ALPHA", 12},
                                             {"BLEND_TEXTURE_ALPHA", 13},
                                             {"BLEND_FACTOR_ALPHA", 14},
                                             {"BLEND_TEXTURE_ALPHA_PM", 15},
                                             {"BLEND_CURRENT_ALPHA", 16},
                                             {"PREMODULATE", 17},
                                             {"MODULATE_ALPHA_ADD_COLOR", 18},
                                             {"MODULATE_COLOR_ADD_ALPHA", 19},
                                             {"MODULATE_INV_ALPHA_ADD_COLOR", 20},
                                             {"MODULATE_INV_COLOR_ADD_ALPHA", 21},
                                             {"BUMP_ENV_MAP", 22},
                                             {"BUMP_ENV_MAP_LUMINANCE", 23},
                                             {"DOT_PRODUCT3", 24},
                                             {"MULTIPLY_ADD", 25},
                                             {"LERP", 26}};
constexpr NamedValue kTextureArguments[] = {{"DIFFUSE", 0},  {"CURRENT", 1},       {"TEXTURE", 2},
                                            {"TFACTOR", 3},  {"SPECULAR", 4},      {"TEMP", 5},
                                            {"CONSTANT", 6}, {"COMPLEMENT", 0x10}, {"ALPHA_REPLICATE", 0x20}};
// Flags of several small enums, whose names do not clash.
constexpr NamedValue kFixedFunctionFlags[] = {{"DISABLE", 0},
                                              {"COUNT1", 1},
                                              {"COUNT2", 2},
                                              {"COUNT3", 3},
                                              {"COUNT4", 4},
                                              {"PROJECTED", 256},
                                              {"PASS_THRU", 0},
                                              {"CAMERA_SPACE_NORMAL", 0x10000},
                                              {"CAMERA_SPACE_POSITION", 0x20000},
                                              {"CAMERA_SPACE_REFLECTION_VECTOR", 0x30000},
                                              {"SPHERE_MAP", 0x40000},
                                              {"POINT", 1},
                                              {"SPOT", 2},
                                              {"DIRECTIONAL", 3},
                                              {"U", 1},
                                              {"V", 2},
                                              {"W", 4},
                                              {"COORD0", 1},
                                              {"COORD1", 2},
                                              {"COORD2", 4},
                                              {"COORD3", 8},
                                              {"CLIP_PLANE0", 1},
                                              {"CLIP_PLANE1", 2},
                                              {"CLIP_PLANE2", 4},
                                              {"CLIP_PLANE3", 8},
                                              {"CLIP_PLANE4", 16},
                                              {"CLIP_PLANE5", 32},
                                              {"1WEIGHTS", 1},
                                              {"2WEIGHTS", 2},
                                              {"3WEIGHTS", 3},
                                              {"0WEIGHTS", 256},
                                              {"TWEENING", 255},
                                              {"DISCRETE", 0},
                                              {"CONTINUOUS", 1}};
constexpr NamedValue kDegrees[] = {{"LINEAR", 1}, {"QUADRATIC", 2}, {"CUBIC", 3}, {"QUINTIC", 5}};
constexpr NamedValue kDebugMonitors[] = {{"ENABLE", 0}, {"DISABLE", 1}};
constexpr NamedValue kVertexFormats[] = {{"XYZ", 0x2},
                                         {"XYZRHW", 0x4},
                                         {"XYZB1", 0x6},
                                         {"XYZB2", 0x8},
                                         {"XYZB3", 0xA},
                                         {"XYZB4", 0xC},
                                         {"XYZB5", 0xE},
                                         {"XYZW", 0x4002},
                                         {"NORMAL", 0x10},
                                         {"PSIZE", 0x20},
                                         {"DIFFUSE", 0x40},
                                         {"SPECULAR", 0x80},
                                         {"TEX0", 0x0},
                                         {"TEX1", 0x100},
                                         {"TEX2", 0x200},
                                         {"TEX3", 0x300},
                                         {"TEX4", 0x400},
                                         {"TEX5", 0x500},
                                         {"TEX6", 0x600},
                                         {"TEX7", 0x700},
                                         {"TEX8", 0x800},
                                         {"LASTBETA_UBYTE4", 0x1000},
                                         {"LASTBETA_D3DCOLOR", 0x8000}};

}  // namespace

std::span<const StateInfo> effect_states() { return kStates; }

std::span<const NamedValue> named_values(StateValue value) {
  switch (value) {
    case Bool: return kBools;
    case DepthBuffer: return kDepthBuffers;
    case Comparison: return kComparisons;
    case StencilOperation: return kStencilOperations;
    case BlendOperation: return kBlendOperations;
    case BlendFactor9: return std::span(kBlendFactors).first(std::size(kBlendFactors) - 4);
    case BlendFactor10: return std::span(kBlendFactors).subspan(4);
    case Address: return kAddresses;
    case Cull9: return kCulls9;
    case Cull10: return kCulls10;
    case Fill: return kFills;
    case WriteMask: return kWriteMasks;
    case DepthWriteMask: return kDepthWriteMasks;
    case Filter9: return kFilters9;
    case Filter10: return kFilters10;
    case Shading: return kShadings;
    case Fog: return kFogs;
    case MaterialSource: return kMaterialSources;
    case TextureOperation: return kTextureOperations;
    case TextureArgument: return kTextureArguments;
    case FixedFunction: return kFixedFunctionFlags;
    case Degree: return kDegrees;
    case DebugMonitor: return kDebugMonitors;
    case VertexFormat: return kVertexFormats;
    default: return {};
  }
}

}  // namespace hlslc::frontend
