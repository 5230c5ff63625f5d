#pragma once

#include <cstdint>
#include <span>
#include <string_view>

// The states that effects can set, and Direct3D's names and numbers for their values.
namespace hlslc::frontend {

enum class StateOwner : uint8_t { Pass, Sampler, BlendState, DepthStencilState, RasterizerState };

// What a state's argument is in the IR. Those after Uint are u32 as well, with named values.
enum class StateValue : uint8_t {
  None,
  Bool,
  Float,
  Float4,
  Numbers,  // of any type, for Direct3D 9's fixed functions
  Colour,   // a u32 as written, or f32x4
  Int,
  Texture,
  Sampler,
  BlendState,
  DepthStencilState,
  RasterizerState,
  Shader,
  View,
  Uint,
  Comparison,
  StencilOperation,
  BlendOperation,
  BlendFactor9,
  BlendFactor10,
  Address,
  Cull9,
  Cull10,
  Fill,
  WriteMask,
  DepthWriteMask,
  DepthBuffer,
  Filter9,
  Filter10,
  Shading,
  Fog,
  MaterialSource,
  TextureOperation,
  TextureArgument,
  FixedFunction,
  Degree,
  DebugMonitor,
  VertexFormat,
};

// The index count of the states that a pass sets by sampler register. A vertex shader's samplers are 257 to 260.
constexpr uint16_t kSamplerRegisters = 261;

struct StateInfo {
  std::string_view name;
  StateOwner owner;
  StateValue value;
  uint16_t index_count = 0;  // 0 if it takes no index
  bool is_call = false;      // written as `Name(value, second, third);`
  StateValue second = StateValue::None;
  StateValue third = StateValue::None;
};

struct NamedValue {
  std::string_view name;
  uint32_t value;
};

std::span<const StateInfo> effect_states();
// Names are matched without regard to case or underscores. The first for a number is its usual one.
std::span<const NamedValue> named_values(StateValue value);

}  // namespace hlslc::frontend
