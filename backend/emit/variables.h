#pragma once

#include <deque>
#include <vector>

#include "backend/emit/types.h"

namespace hlslc::backend {

// A module-scope variable, or a specialisation constant.
struct Variable {
  SpirvId id = 0;  // none for a node's output, which is only a type
  uint32_t storage_class = 0;
  ir::Type type;
  Stored stored;
  ir::DeclarationId declaration;
  uint32_t built_in = kNoBuiltIn;
  StageDecorations decorations;
  uint32_t location = 0;  // of an outgoing payload; SPV_NV_ray_tracing refers to payloads by location
  bool is_coherent = false;
  bool is_volatile = false;
  bool is_aliased = false;
  const Descriptor* descriptor = nullptr;
  Variable* heap = nullptr;  // the native descriptor heap that this is a view of, and whose id it has
  Variable* counter = nullptr;
  Variable* next_view = nullptr;
  uint32_t last_listed_by = 0;  // the id of the last function or interface list to add it, to avoid repeats
  uint32_t place = 0;           // in the function that last listed it
};

// Declares module-scope variables on first use.
class Variables {
 public:
  Variables(ModuleWriter& writer, Types& types, const Interface& interface);

  Variable& global(ir::Value global) {
    Variable*& variable = globals_[global.index()].variable;
    return variable ? *variable : *(variable = &declare(global));
  }
  Variable& counter(Variable& buffer);
  // A second variable on a buffer's binding, with the element type that an atomic needs.
  Variable& view(Variable& buffer, ir::Type element);
  Variable& built_in_input(uint32_t built_in, ir::Type type, Stage stage, SourceLocation where);
  std::vector<bool> declared_globals() const;
  const std::deque<Variable>& all() const { return variables_; }

 private:
  struct GlobalSlot {
    Variable* variable = nullptr;
    const Descriptor* descriptor = nullptr;
    const StageVariable* stage_variable = nullptr;
  };

  Variable& declare(ir::Value global);
  Variable& add(Variable variable, std::string_view name, SpirvId initialiser = 0);
  Variable& declare_descriptor(Variable variable, const Descriptor& descriptor);
  Variable& declare_node_port(Variable variable);  // in nodes.cpp
  Variable& declare_heap_view(Variable view);      // in heaps.cpp
  Variable& declare_block(Variable variable);
  Variable& declare_stage_variable(Variable variable, const StageVariable& stage_variable);
  Variable& declare_built_in(Variable variable, Stage stage, SourceLocation where);
  void bind(const Variable& variable, BindingSlot slot);
  void mark_aliased(Variable& variable);
  void describe_for_reflection(const Variable& variable);
  void decorate_stage_variable(const Variable& variable);
  void require_16_bit_storage(const Variable& variable, ir::Type contents, uint32_t capability);
  uint32_t storage_buffer_class() const;

  ModuleWriter& writer_;
  Types& types_;
  ir::Module& module_;
  std::vector<GlobalSlot> globals_;
  std::span<const ir::Value> compared_as_bits_;
  std::deque<Variable> variables_;
  std::vector<Variable*> built_ins_;
  Variable* resource_heap_ = nullptr;
  Variable* sampler_heap_ = nullptr;
  uint32_t next_payload_location_ = 0;
};

// Decorates a variable or parameter that holds physical addresses, as SPIR-V requires.
void decorate_address_holder(ModuleWriter& writer, SpirvId id, ir::Type contents, const ir::Declaration& declaration);

}  // namespace hlslc::backend
