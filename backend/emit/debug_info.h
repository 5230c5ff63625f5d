#pragma once

#include <vector>

#include "backend/emit/variables.h"

namespace hlslc::backend {

// The declaration that an instruction's decorations point to, or none.
inline ir::DeclarationId declaration_of(const ir::Module& module, const ir::Instruction& instruction) {
  return {module.find_decoration(instruction.decorations, ir::DecorationKind::Declaration).value_or(0)};
}

// OpSource's version: the shader model, as in 660.
inline uint32_t source_version(const Options& options) {
  return 100U * options.profile.major + 10U * options.profile.minor;
}

// Writes source files and lines and, if asked, types, scopes and variables. The last three use
// NonSemantic.Shader.DebugInfo.100 or OpenCL.DebugInfo.100. Those differ mainly in that the first passes numbers as
// constants' ids and the second as literals.
class DebugInfo {
 public:
  static bool is_wanted(const Options& options);
  DebugInfo(ModuleWriter& writer, Types& types);

  void begin_function(uint32_t function_index, SpirvId function);
  void begin_block();
  // Sets the line and scope for the instruction that is about to be written.
  void locate(const ir::Instruction& instruction);
  void describe_variable(ir::DeclarationId declaration, SpirvId variable);
  void describe_value(const ir::Instruction& instruction, SpirvId value);
  void finish(const Variables& variables);

 private:
  struct File {
    std::string_view name;
    SpirvId string;
    SpirvId source;
    const char* text;
  };
  struct Position {
    File file;
    uint32_t line;
    uint32_t column;
  };

  SpirvId write(Words& section, uint32_t instruction, std::span<const uint32_t> operands, SpirvId id = 0);
  SpirvId declare(uint32_t instruction, std::initializer_list<uint32_t> operands, SpirvId id = 0);
  void mark(uint32_t instruction, std::initializer_list<uint32_t> operands);
  uint32_t number(uint32_t value) { return options_.non_semantic ? types_.uint32(value) : value; }
  SpirvId name(Symbol symbol) { return writer_.string(module_.text(symbol)); }
  SpirvId none();

  Position position(SourceLocation location);
  File add_file(std::string_view name, std::string_view text);
  SpirvId type(ir::Type type);
  SpirvId describe_type(ir::Type type);
  SpirvId describe_scalar(ir::Scalar scalar);
  SpirvId describe_struct(ir::Type type);
  SpirvId describe_opaque(std::string_view name);
  SpirvId scope(ir::DeclarationId declaration);
  SpirvId describe_function(const ir::Declaration& declaration, const ir::Function* function, SpirvId definition);
  SpirvId call_site(uint32_t index);
  SpirvId local_variable(ir::DeclarationId declaration);
  void set_scope(const ir::Instruction& instruction);

  ModuleWriter& writer_;
  Types& types_;
  ir::Module& module_;
  const DebugOptions& options_;
  std::vector<File> files_;
  std::vector<SpirvId> type_ids_;
  std::vector<SpirvId> declaration_ids_;
  std::vector<const ir::Function*> functions_;  // by declaration
  std::vector<SpirvId> call_site_ids_;
  SpirvId instruction_set_ = 0;
  SpirvId unit_ = 0;
  SpirvId none_ = 0;
  SpirvId empty_expression_ = 0;
  SpirvId function_scope_ = 0;

  // The scope and line last written in the current block.
  SpirvId current_scope_ = 0;
  SpirvId current_call_site_ = 0;
  SourceLocation current_location_;
};

}  // namespace hlslc::backend
