#pragma once

#include <unordered_map>
#include <vector>

#include "frontend/check/typed_tree.h"
#include "ir/builder.h"
#include "ir/layout.h"

namespace hlslc::frontend {

// Puts types, globals and functions into the IR, each when it is first needed.
class ModuleLowering final : public Evaluator {
 public:
  ModuleLowering(ir::Module& target, Program& program)
      : module(target), program_(program), natural_(target, ir::kNaturalLayout) {}

  ir::Module& module;
  TypeTable* types = nullptr;                 // the checker's
  const uint32_t* checker_nesting = nullptr;  // constant evaluation runs on top of the checker's stack

  // Lowers what the entry points and exports reach, and every resource.
  void lower_program();

  ir::Value evaluate(const Expression& expression) override;
  uint32_t size_of(const Type* type) override;
  ir::Value global_of(Variable& variable) override;
  SpecialisedLength specialised_length(const Expression& length) override;
  void require(const Annotations& annotations) override;
  size_t added_count() const override;

  ir::Value global_of(Block& block);
  ir::Value constant_global(ir::Value constant);
  ir::Value heap_global(ir::Heap heap, const Type* resource, SourceLocation location);
  // Counts values against a limit for the whole module, since default arguments and casts can make many from little
  // source.
  void spend(uint64_t count, SourceLocation location) {
    type_location_ = location;
    if ((spent_ += count) > kMaxValues) report_too_many_values(location);
  }
  // The function's index in the IR. Its body is queued for lowering.
  uint32_t index_of(Function& function);

  // type_lowering.cpp
  ir::Type lower(const Type* type) { return type->lowered ? type->lowered : type->lowered = lower_new(type); }
  // The type of the storage word that holds a bit-field.
  static ir::Scalar word_scalar(const Variable& bit_field);
  // The scalar or vector that an image holds for this element.
  const Type* texel_type(const Type* element);
  ir::Declaration describe(const Variable& variable, ir::DeclarationKind kind);
  ir::Declaration describe(ir::DeclarationKind kind, const Entity& entity, QualifiedType type,
                           syntax::ModifierSet modifiers, const Annotations& annotations);

 private:
  static constexpr uint64_t kMaxValues = 1 << 23;

  [[noreturn]] void report_too_many_values(SourceLocation location) const;
  ir::Type lower_new(const Type* type);
  ir::Type lower_struct(const Record& record);
  ir::Type lower_object(const Type* type);
  ir::Type lower_spirv_type(const Type* type);

  // specialised_length.cpp
  ir::SpecialisedId specialised(const Expression& expression, uint32_t depth);
  ir::SpecialisedId combine_specialised(ir::Op op, ir::Type type, ir::SpecialisedId left, ir::SpecialisedId right);
  ir::SpecialisedId add_specialised(const ir::Specialised& value);

  uint32_t add_function(Symbol name, ir::Type result);
  void lower_pending();
  uint32_t lower_entry_point(const EntryPoint& entry);
  void lower_state_blocks();
  void check_recursion();

  // dxc_differences.cpp
  void mark_dxc_differences();

  // default_values.cpp
  ir::Value default_of(const Variable& variable);
  const Expression* with_defaults(const Expression& expression, Arena& copies, uint32_t depth);

  struct StaticInitialiser {
    Variable* variable;
    uint32_t function;
    ir::Value has_run;  // a global flag; needed if exported functions run it
  };

  // static_initialisers.cpp
  void order_instance_initialisers();
  void initialise_statics();
  std::vector<uint32_t> statics_used_by(uint32_t root) const;
  void initialise_before_states();
  void export_functions();
  void export_function(uint32_t index, Symbol name, std::span<const size_t> needed);
  void call_initialiser(ir::Builder& builder, const StaticInitialiser& initialiser);

  Program& program_;
  ir::LayoutEngine natural_;
  ir::Body scratch_;
  std::vector<Function*> functions_;
  size_t lowered_function_count_ = 0;
  std::vector<StaticInitialiser> initialisers_;
  size_t lowered_initialiser_count_ = 0;
  std::unordered_map<const Variable*, ir::Value> defaults_;
  HashIndex constant_globals_;
  HashIndex heap_globals_;
  uint64_t spent_ = 0;
  uint32_t type_depth_ = 0;
  SourceLocation type_location_;  // the location for an error in lowering a type
};

}  // namespace hlslc::frontend
