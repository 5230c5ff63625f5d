#pragma once

#include <cstdint>
#include <string_view>

// The two debug instruction sets number what they share alike. Instructions above 100 are non-semantic only.
namespace hlslc::backend::debug {

inline constexpr std::string_view kNonSemanticSet = "NonSemantic.Shader.DebugInfo.100";
inline constexpr std::string_view kOpenClSet = "OpenCL.DebugInfo.100";

enum Instruction : uint32_t {
  InfoNone = 0,
  CompilationUnit = 1,
  TypeBasic = 2,
  TypeArray = 5,
  TypeVector = 6,
  TypeFunction = 8,
  TypeComposite = 10,
  TypeMember = 11,
  GlobalVariable = 18,
  Function = 20,
  LexicalBlock = 21,
  Scope = 23,
  InlinedAt = 25,
  LocalVariable = 26,
  Declare = 28,
  Value = 29,
  Expression = 31,
  Source = 35,
  FunctionDefinition = 101,
  SourceContinued = 102,
  Line = 103,
  EntryPoint = 107,
  TypeMatrix = 108,
};

// Encodings, composite tags and flags.
inline constexpr uint32_t kBoolean = 2;
inline constexpr uint32_t kFloat = 3;
inline constexpr uint32_t kSigned = 4;
inline constexpr uint32_t kUnsigned = 6;
inline constexpr uint32_t kClass = 0;
inline constexpr uint32_t kStructure = 1;
inline constexpr uint32_t kPublic = 3;
inline constexpr uint32_t kLocal = 4;
inline constexpr uint32_t kDefinition = 8;

}  // namespace hlslc::backend::debug
