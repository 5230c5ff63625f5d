#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "frontend/syntax/tree.h"

// The words that HLSL gives a meaning before any declaration. The tables are built at compile time.
namespace hlslc::frontend {

// Ordered so that, within the integers and within the floats, the later of two operands decides the result.
enum class ScalarKind : uint8_t {
  Bool,
  LiteralInt,
  Min12Int,
  Min16Int,
  NativeMin12Int,  // with -enable-16bit-types: 16 bits wide, yet types of their own for overloads
  NativeMin16Int,
  Int16,
  Min16Uint,
  NativeMin16Uint,
  Uint16,
  Int,
  PackedInt8,
  PackedUint8,
  Uint,
  Int64,
  Uint64,
  LiteralFloat,
  Min10Float,
  Min16Float,
  NativeMin10Float,
  NativeMin16Float,
  Float16,
  Half,  // 32 bits wide, yet a type of its own for overloads
  Float,
  Double,
};

enum class ObjectKind : uint8_t {
#define OBJECT(name, ...) name,
#include "frontend/syntax/builtin_types.def"
};

// Built-in types and templates that are neither numbers nor objects.
enum class SpecialType : uint8_t {
  Void,
  String,
  Vector,
  Matrix,
  RayDesc,
  TriangleAttributes,
  EffectObject,  // BlendState, PixelShader, texture and the like
  Subobject,     // parts of a Direct3D ray tracing pipeline
  LegacySampler,
  SpirvType,
  SpirvOpaqueType,
  SpirvLiteral,
  IntegralConstant,
  ExtType,
  ExtResultId,
  IsSame,
  Unsupported,  // of shader models and extensions that hlslc does not compile
};

enum class Keyword : uint8_t {
  If,
  Else,
  For,
  While,
  Do,
  Switch,
  Case,
  Default,
  Break,
  Continue,
  Return,
  Discard,
  Struct,
  Interface,
  Enum,
  Buffer,
  Namespace,
  Using,
  Template,
  Typename,
  Operator,
  This,
  SizeOf,
  DeclType,
  StaticAssert,
  Boolean,
  // Contextual keywords, which are ordinary names elsewhere.
  Register,
  Technique,
  TechniqueGroup,
  SamplerState,
  Compile,
  Layout,
  Auto,
  Single,
  Reserved,  // by C++
};

enum class WordClass : uint8_t { Ordinary, Keyword, Modifier, ContextualModifier, Numeric, Object, Special };

struct WordMeaning {
  WordClass word_class = WordClass::Ordinary;
  uint8_t code = 0;     // a Keyword, Modifier, ScalarKind, ObjectKind or SpecialType
  uint8_t rows = 0;     // of a numeric type: 0 for a scalar or vector
  uint8_t columns = 0;  // 0 for a scalar

  bool is_type() const { return word_class >= WordClass::Numeric; }
  bool is(Keyword keyword) const { return word_class == WordClass::Keyword && code == static_cast<uint8_t>(keyword); }
  bool is_template() const;
};

// Names in the vk namespace are spelled with their "vk::".
WordMeaning meaning_of(std::string_view word);
// With the words that only FXC knows.
WordMeaning meaning_in_fxc(std::string_view word);

// Every word that has a meaning, without dimensions.
std::vector<std::string_view> builtin_words();

// Calls `visit` with each built-in type's name, without dimensions: `float`, but not `float4`.
void for_each_type_word(void (*visit)(void* state, std::string_view word), void* state);

}  // namespace hlslc::frontend
