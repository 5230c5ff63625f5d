#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "backend/interface/interface.h"
#include "backend/spirv/words.h"
#include "support/hash_index.h"

namespace hlslc::backend {

// The sections of a SPIR-V module, filled in any order and joined at the end.
class ModuleWriter {
 public:
  ModuleWriter(ir::Module& ir_module, Features& module_features);

  ir::Module& module;
  Features& features;
  Words entry_points;
  Words execution_modes;
  Words sources;
  Words names;
  Words processes;
  Words decorations;
  Words declarations;
  Words functions;
  SourceLocation location;  // of the instruction or variable that is being written

  SpirvId new_id() { return next_id_++; }
  SpirvId peek_id() const { return next_id_; }

  // Declares a type, or returns the id of an equal one. Arrays with different strides are distinct.
  SpirvId intern_type(uint32_t opcode, std::span<const uint32_t> operands, uint32_t stride = 0);
  SpirvId intern_type(uint32_t opcode, std::initializer_list<uint32_t> operands = {}, uint32_t stride = 0) {
    return intern_type(opcode, std::span<const uint32_t>(operands.begin(), operands.size()), stride);
  }
  SpirvId instruction_set(std::string_view name);
  SpirvId glsl() { return glsl_ ? glsl_ : glsl_ = instruction_set("GLSL.std.450"); }
  // `text` must outlive the writer.
  SpirvId string(std::string_view text);

  void name(SpirvId id, std::string_view text);
  void name_member(SpirvId id, uint32_t member, std::string_view text);
  void decorate(SpirvId id, uint32_t decoration);
  void decorate(SpirvId id, uint32_t decoration, uint32_t operand);
  void decorate_member(SpirvId id, uint32_t member, uint32_t decoration);
  void decorate_member(SpirvId id, uint32_t member, uint32_t decoration, uint32_t operand);
  void decorate_with_string(SpirvId id, uint32_t decoration, std::string_view text);

  // Ends the compilation if the module has more ids than SPIR-V allows.
  void check_size() const;
  std::vector<uint32_t> finish();

 private:
  struct InternedType {
    uint32_t position;  // in `declarations`
    uint32_t stride;
  };
  struct NamedId {
    std::string_view text;
    SpirvId id;
  };

  SpirvId next_id_ = 1;
  SpirvId glsl_ = 0;
  std::vector<NamedId> instruction_sets_;
  std::vector<NamedId> strings_;
  HashIndex string_index_;
  std::vector<InternedType> types_;
  HashIndex type_index_;
};

}  // namespace hlslc::backend
