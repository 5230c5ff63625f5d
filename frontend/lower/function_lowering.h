#pragma once

#include "frontend/lower/conversion.h"
#include "frontend/lower/module_lowering.h"
#include "frontend/lower/place.h"
#include "ir/builder.h"

namespace hlslc::frontend {

ir::Op op_for(Operator op);

// Turns one typed body into IR. Variables that change live in memory, and the optimiser makes them SSA values.
class FunctionLowering {
 public:
  FunctionLowering(ModuleLowering& lowering, ir::Body& body)
      : lowering_(lowering),
        module_(lowering.module),
        constants_(module_.constants),
        builder_(module_, body),
        depth_(2 * *lowering.checker_nesting) {}

  // statement.cpp
  void lower_function(Function& function, const ir::Function& lowered);
  void lower_specialisation(Function& function, std::span<const Expression* const> uniform_arguments);
  void lower_initialiser(Variable& variable);
  void lower_states(std::span<const StateEntry> entries, ir::DeclarationId declaration);

  // expression.cpp
  ir::Value value_of(const Expression& expression);

 private:
  // Where `break` and `continue` lead.
  struct Targets {
    ir::Value breakable;
    ir::Value loop;
    ir::Value body_block;  // the block that `continue` exits, if the loop's tail cannot be duplicated
    const Statement* loop_statement = nullptr;
    uint32_t guards = 0;  // how many `if (...) continue;` the rest of the body is nested in
  };

  // An argument that is copied back after the call.
  struct WriteBack {
    enum class Way : uint8_t { Convert, CopyOut, None };

    Place place;
    const Type* place_type;
    const Type* parameter_type;
    size_t index;
    Way way = Way::Convert;
  };

  // statement.cpp
  void lower_statements(const Statement* first);
  void lower_statement(const Statement& statement);
  void lower_block(const Statement& block, bool ends_iteration = false);
  void lower_if(const Statement& statement);
  void lower_end_of_iteration(const Statement* first);
  void lower_last_if(const Statement& statement);
  void lower_switch(const Statement& statement);
  void lower_loop(const Statement& statement);
  void count_down(ir::Value remaining, ir::Value loop);
  void lower_continue();
  void lower_loop_tail();
  void exit_unless(const Expression& condition, ir::Value construct);
  void lower_return(const Statement& statement);
  void lower_local(Variable& variable);
  void lower_static_local(Variable& variable);
  ir::DeclarationId declare_local(const Variable& variable);
  void allocate(Variable& variable, ir::DeclarationId declaration);
  void bind(Variable& variable, ir::DeclarationId declaration, ir::Value value);

  // expression.cpp
  void mark(const Expression& expression);
  void set_precision(const Type* type);
  ir::Value compute(const Expression& expression);
  ir::Value convert(ir::Value value, const Type* from, const Type* to) {
    return convert_value(lowering_, builder_, {value, from}, to);
  }
  template <typename MakeRow>
  ir::Value by_row(ir::Type result, std::span<const ir::Value> operands, MakeRow&& make_row);
  ir::Value lower_unary(const Expression& expression);
  ir::Value lower_binary(const Expression& expression);
  ir::Value apply(Operator op, ir::Type result, ir::Value left, ir::Value right);
  ir::Value lower_gather(const Expression& expression);
  ir::Value lower_select(const Expression& expression);
  ir::Value lower_conditional(const Expression& expression);
  ir::Value lower_short_circuit(const Expression& expression);
  template <typename IfTrue, typename IfFalse>
  ir::Value choose(ir::Value condition, ir::Type type, IfTrue&& if_true, IfFalse&& if_false);
  ir::Value lower_assignment(const Expression& expression, Place& place);

  // place.cpp
  Place place_of(const Expression& expression);
  Place variable_place(Variable& variable);
  ir::Value uniform_pointer(const Variable& member);
  Place index_place(const Expression& expression);
  void enter_dynamic_lane(Place& place, ir::Value index);
  void enter_member(Place& place, uint32_t index);
  void enter_lanes(Place& place, Lanes lanes, uint32_t lane_count);
  void enter_cells(Place& place, Lanes cells, const Type* matrix);
  ir::Value pointer_to(const Place& place);
  ir::Value load_root(const Place& place);
  ir::Value pick(ir::Value whole, const Place::Step& step);
  ir::Value put_back(ir::Value whole, const Place::Step& step, ir::Value part);
  ir::Value load(const Place& place);
  void store(const Place& place, ir::Value value);
  void store_parts(const Expression& parts, ir::Value value);
  void store_lanes(ir::Value pointer, const Place::Step& step, ir::Value value);
  ir::Value with_precise_fields(ir::Value value, const Type* type);

  // call.cpp
  ir::Value lower_call(const Expression& call);
  ir::Value pass_place(const Expression& call, size_t index, const Variable* parameter,
                       std::vector<WriteBack>& write_backs);
  void write_back(const WriteBack& argument, ir::Value pointer);
  ir::Value lower_inline_spirv(const Expression& call, std::span<const ir::Value> arguments);
  ir::Value lower_intrinsic(const Expression& call);
  ir::Value build_intrinsic(const Expression& call, ir::Type result, ir::Value object, std::span<ir::Value> arguments);
  ir::Value build_intrinsic_by_row(const Expression& call, std::span<ir::Value> arguments, uint32_t rows);

  ModuleLowering& lowering_;
  ir::Module& module_;
  ir::ConstantTable& constants_;
  ir::Builder builder_;
  const Function* function_ = nullptr;
  ir::DeclarationId scope_;
  ir::Value this_;
  Targets targets_;
  uint32_t depth_;
};

}  // namespace hlslc::frontend
