#pragma once

#include <optional>
#include <vector>

#include "ir/declaration.h"
#include "support/options.h"

// What an effect file holds besides code. States are `state` instructions in functions marked `is_state_block`: the
// immediate is the name as the front end's table spells it, and every argument is a number. An object is passed as its
// u32 index in `Effect::objects`, so choosing from an array by a parameter is ordinary arithmetic.
namespace hlslc::ir {

struct Annotation {
  Symbol name;
  Symbol type_name;
  Value value;  // a constant, unless it is made of strings
  std::vector<Symbol> strings;
};

enum class EffectObjectKind : uint8_t {
  Null,
  Texture,  // or any other resource
  Sampler,
  BlendState,
  DepthStencilState,
  RasterizerState,
  Shader,
  View,  // of a render target or depth buffer
};

// One element of a global, or a `compile` written in a pass.
struct EffectObject {
  EffectObjectKind kind = EffectObjectKind::Null;
  Symbol name;
  std::optional<uint32_t> element;  // in its array, flattened
  std::optional<uint32_t> states;   // the index of its state block's function
  std::optional<uint32_t> shader;   // in Effect::shaders; none for one that the application sets
};

// One `compile` or CompileShader. Translating the source again with its index gives a module with that entry point.
struct EffectShader {
  Symbol function;
  Symbol profile;
  Stage stage;
  SourceLocation location;
  uint8_t model = 0;                  // the profile's major number
  std::vector<Symbol> stream_output;  // ConstructGSWithSO's declaration for each stream
  uint32_t rasterised_stream = 0;
};

// A global that is not static, or a cbuffer. Those that shaders can read are also among the module's declarations.
struct EffectParameter {
  Symbol name;
  Symbol type_name;  // without array sizes
  Symbol semantic;
  SourceLocation location;
  uint32_t array_size = 0;  // flattened; 0 unless it is an array
  bool is_shared = false;
  uint32_t first_object = 0;  // 0 unless it is of an object type
  std::vector<Symbol> strings;
  std::vector<Annotation> annotations;
};

struct EffectPass {
  Symbol name;
  std::vector<Annotation> annotations;
  uint32_t states;  // the index of its state block's function
};

struct EffectTechnique {
  Symbol group;
  Symbol name;
  std::vector<Annotation> annotations;
  std::vector<EffectPass> passes;
};

// Under a shader's profile there are no techniques or shaders, and only samplers have states.
struct Effect {
  std::vector<EffectParameter> parameters;
  std::vector<EffectObject> objects{1};  // the first is NULL
  std::vector<EffectShader> shaders;
  std::vector<EffectTechnique> techniques;
};

}  // namespace hlslc::ir
