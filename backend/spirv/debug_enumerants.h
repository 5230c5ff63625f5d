#pragma once

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include <cstdint>
#include <string_view>

// Short names for both debug instruction sets, which give the same numbers to what they share.
namespace hlslc::backend::debug {

inline constexpr std::string_view kNonSemanticSet = "NonSemantic.Shader.DebugInfo.100";
inline constexpr std::string_view kOpenClSet = "OpenCL.DebugInfo.100";

enum Instruction : uint32_t {
  InfoNone = NonSemanticShaderDebugInfo100DebugInfoNone,
  CompilationUnit = NonSemanticShaderDebugInfo100DebugCompilationUnit,
  TypeBasic = NonSemanticShaderDebugInfo100DebugTypeBasic,
  TypeArray = NonSemanticShaderDebugInfo100DebugTypeArray,
  TypeVector = NonSemanticShaderDebugInfo100DebugTypeVector,
  TypeFunction = NonSemanticShaderDebugInfo100DebugTypeFunction,
  TypeComposite = NonSemanticShaderDebugInfo100DebugTypeComposite,
  TypeMember = NonSemanticShaderDebugInfo100DebugTypeMember,
  GlobalVariable = NonSemanticShaderDebugInfo100DebugGlobalVariable,
  Function = NonSemanticShaderDebugInfo100DebugFunction,
  LexicalBlock = NonSemanticShaderDebugInfo100DebugLexicalBlock,
  Scope = NonSemanticShaderDebugInfo100DebugScope,
  InlinedAt = NonSemanticShaderDebugInfo100DebugInlinedAt,
  LocalVariable = NonSemanticShaderDebugInfo100DebugLocalVariable,
  Declare = NonSemanticShaderDebugInfo100DebugDeclare,
  Value = NonSemanticShaderDebugInfo100DebugValue,
  Expression = NonSemanticShaderDebugInfo100DebugExpression,
  Source = NonSemanticShaderDebugInfo100DebugSource,
  // Only the non-semantic set has these.
  FunctionDefinition = NonSemanticShaderDebugInfo100DebugFunctionDefinition,
  SourceContinued = NonSemanticShaderDebugInfo100DebugSourceContinued,
  Line = NonSemanticShaderDebugInfo100DebugLine,
  EntryPoint = NonSemanticShaderDebugInfo100DebugEntryPoint,
  TypeMatrix = NonSemanticShaderDebugInfo100DebugTypeMatrix,
};

// Encodings, composite tags and flags.
inline constexpr uint32_t kBoolean = NonSemanticShaderDebugInfo100Boolean;
inline constexpr uint32_t kFloat = NonSemanticShaderDebugInfo100Float;
inline constexpr uint32_t kSigned = NonSemanticShaderDebugInfo100Signed;
inline constexpr uint32_t kUnsigned = NonSemanticShaderDebugInfo100Unsigned;
inline constexpr uint32_t kClass = NonSemanticShaderDebugInfo100Class;
inline constexpr uint32_t kStructure = NonSemanticShaderDebugInfo100Structure;
inline constexpr uint32_t kPublic = NonSemanticShaderDebugInfo100FlagIsPublic;
inline constexpr uint32_t kLocal = NonSemanticShaderDebugInfo100FlagIsLocal;
inline constexpr uint32_t kDefinition = NonSemanticShaderDebugInfo100FlagIsDefinition;

}  // namespace hlslc::backend::debug
