// All textures and buffers live in a few large arrays, and data refers to them by index.
#pragma once

#include "platform.hlsli"

RESOURCE(Texture2D, allTextures[], 0, SET_BINDLESS);
RESOURCE(Texture2DArray, allTextureArrays[], 1, SET_BINDLESS);
RESOURCE(Texture3D, allVolumes[], 2, SET_BINDLESS);
RESOURCE(TextureCube, allCubes[], 3, SET_BINDLESS);
RESOURCE(ByteAddressBuffer, allBuffers[], 4, SET_BINDLESS);
WRITABLE(RWTexture2D<float4>, allWritableTextures[], 5, SET_BINDLESS);
WRITABLE(RWByteAddressBuffer, allWritableBuffers[], 6, SET_BINDLESS);

SAMPLER(SamplerState, pointClamp, 16);
SAMPLER(SamplerState, pointWrap, 17);
SAMPLER(SamplerState, linearClamp, 18);
SAMPLER(SamplerState, linearWrap, 19);
SAMPLER(SamplerState, anisotropicWrap, 20);
SAMPLER(SamplerComparisonState, shadowComparison, 21);

static const uint kNoResource = 0xFFFFFFFF;

#define DEFINE_TEXTURE_HANDLE(Name, Texture, table, Coordinates)                                          \
  struct Name {                                                                                           \
    uint index;                                                                                           \
                                                                                                          \
    bool isSet() { return index != kNoResource; }                                                         \
    Texture get() { return table[NonUniformResourceIndex(index)]; }                                       \
    float4 atLevel(SamplerState state, Coordinates at, float level) {                                     \
      return table[NonUniformResourceIndex(index)].SampleLevel(state, at, level);                         \
    }                                                                                                     \
    float4 biased(SamplerState state, Coordinates at, float bias) {                                       \
      return table[NonUniformResourceIndex(index)].SampleBias(state, at, bias);                           \
    }                                                                                                     \
  }

DEFINE_TEXTURE_HANDLE(TextureHandle, Texture2D, allTextures, float2);
DEFINE_TEXTURE_HANDLE(ArrayHandle, Texture2DArray, allTextureArrays, float3);
DEFINE_TEXTURE_HANDLE(VolumeHandle, Texture3D, allVolumes, float3);
DEFINE_TEXTURE_HANDLE(CubeHandle, TextureCube, allCubes, float3);

// A run of elements inside one of the buffers.
struct BufferHandle {
  uint index;
  uint offset;

  bool isSet() { return index != kNoResource; }

  template <typename T>
  T load(uint element) {
    return allBuffers[NonUniformResourceIndex(index)].Load<T>(offset + element * sizeof(T));
  }

  template <typename T>
  void store(uint element, T value) {
    allWritableBuffers[NonUniformResourceIndex(index)].Store<T>(offset + element * sizeof(T), value);
  }
};
