#pragma once

#include <deque>
#include <map>
#include <optional>
#include <random>

#include "support/format.h"
#include "tests/random/model.h"
#include "tests/random/random_program.h"

namespace hlslc::testing::random {

// A groupshared array, or several buffers of one type. Each has an element for every thread. If they are writable, a
// thread touches only its own element, except during a phase: see generate_sharing.cpp.
struct Region {
  std::string name;
  const Type* element;
  const Type* buffer;  // null for groupshared memory
  bool is_raw;
  bool is_writable;
  Word address;
};

// Something in scope.
struct Variable {
  const Type* type;
  Closure<Place, int> place;  // given the depth for any index, since a region's element is found afresh for each use
  bool is_writable;
  bool is_uniform = false;
  bool is_parameter = false;  // `out`, `inout` or `this`
  const Region* region = nullptr;
};

enum class Direction : uint8_t { In, Out, InOut, This };

struct Parameter {
  const Type* type;
  Direction direction;
  uint32_t first_slot;
};

// What may be generated at some point. A function may be called wherever all that it was allowed is allowed.
struct Permissions {
  bool barriers;  // the whole group is here together
  bool regions;   // no phase is under way
  bool waves;     // the language says which threads are here together
};

struct Function {
  std::string name;
  const Type* result;  // null for void
  Permissions needs;
  std::vector<Parameter> parameters;
  Statement body;
  uint32_t cost = 0;
};

enum class Atomic : uint8_t { Add, And, Or, Xor, Min, Max, Exchange, CompareExchange };

// Of the statement being generated.
struct Context {
  Permissions allows;
  const Type* result_type = nullptr;
  bool may_return = false;
  bool may_break = false;
  bool may_continue = false;
  uint32_t repeats = 1;  // how often the enclosing loops may run it
};

// No call has two arguments that draw random numbers, since compilers evaluate arguments in different orders.
class Generator {
 public:
  Generator(uint32_t seed, ProgramSize size) : engine_(seed), is_large_(size == ProgramSize::Large) {}
  RandomProgram generate(uint32_t wave_size);

 private:
  struct Buffer {
    std::string name;
    uint32_t binding;
    Word address;
    uint32_t count;
    Layout element;
  };

  uint32_t below(size_t bound) { return static_cast<uint32_t>(engine_() % bound); }
  bool chance(uint32_t percent) { return below(100) < percent; }
  template <typename Items>
  const auto& one_of(const Items& items) {
    return items[below(std::size(items))];
  }
  uint32_t cost_budget() const { return is_large_ ? 120 : 30; }

  // generate_types.cpp
  const Type* number_type(Scalar scalar, uint32_t lanes = 1) const {
    return &types_[static_cast<size_t>(scalar) * 4 + lanes - 1];
  }
  const Type* any_number_type();
  const Type* any_data_type();
  const Type* any_type();
  const Type* add_type(Kind kind, std::string name, std::vector<const Type*> members);
  const Type* add_matrix(Scalar scalar);
  void add_aggregate(bool holds_buffers);
  void choose_data_types();
  std::string fields_of(const Type* type, std::string_view prefix) const;
  std::string declare_types() const;

  // generate_program.cpp
  void bring_into_scope(const Place& place, bool is_writable);
  Place add_local(const Type* type, bool is_writable = true);
  Word add_buffer(std::string name, const Type* element, uint32_t count, BufferUse use);
  void declare_constants();
  void declare_region(const Type* element, bool is_buffer, bool is_writable);
  std::vector<Statement> declare_statics();
  Statement main_body();
  std::vector<RandomBuffer> run(const Statement& body, uint32_t wave_size) const;

  // generate_places.cpp
  Place part_at(const Place& place, const Expression& index, uint32_t field) const;
  Place part_at(const Place& place, uint32_t index) const { return part_at(place, constant(index), index); }
  Place any_part(const Place& place, int depth, const Type* wanted = nullptr);
  Words shuffled(uint32_t count);
  Place any_swizzle(const Place& place, uint32_t count);
  Place swizzle(const Place& place, const Words& picks) const;
  Place accessible(Place place);
  std::optional<Place> narrow_to(Place place, const Type* wanted, int depth);
  std::optional<Variable> any_variable(const Type* wanted, bool must_be_writable);
  Place any_place(bool must_be_writable, int depth);
  std::optional<Place> place_of(const Type* type, bool must_be_writable, int depth);
  const Region& region_of(const Type* buffer) const;
  Expression any_buffer(const Region& region, int depth);
  Place element_of(const Region& region, const Expression& buffer, const Expression& index) const;
  void bring_elements_into_scope(const Region& region, bool is_writable, const Closure<Expression, int>& index);

  // generate_expressions.cpp
  Expression index_below(uint32_t bound, int depth);
  Expression uniformly(const std::function<Expression()>& generate);
  Word any_scalar(Scalar scalar);
  Expression literal(const Type* type);
  Expression initialiser(const Type* type, int depth);
  Expression value(const Type* type, int depth);
  Expression number(const Type* type, int depth);
  Expression condition(int depth) { return number(number_type(Scalar::Bool), depth); }
  Expression construction(const Type* type, int depth);
  Expression conversion(const Type* type, int depth);
  Expression choice(const Type* type, int depth);
  Expression input(int depth);
  Expression integer_operation(const Type* type, int depth);
  Expression bool_operation(const Type* type, int depth);
  Expression float_operation(const Type* type, int depth);
  Expression float_polynomial(const Type* type, int depth);
  Expression matrix_product(const Type* type, int depth);

  // generate_statements.cpp
  Statement declaration(const Type* type);
  Statement update(const Place& place);
  Statement record(Place place);
  Statement block(int depth, bool may_jump);
  Statement statement(int depth);
  Statement jump();
  Statement return_statement();
  Expression controlling(const std::function<Expression()>& generate);
  Statement if_statement(int depth);
  Statement loop(int depth);
  Statement switch_statement(int depth);

  // generate_functions.cpp
  Place add_parameter(Function& function, const Type* type, Direction direction);
  void define(Function& function);
  void declare_function();
  bool may_call(const Function& callee) const;
  Statement call(const Function& callee, const std::optional<Place>& given = std::nullopt);
  Statement through_call(const Place& place, bool may_be_out, const std::function<Statement(const Place&, bool)>& use);

  // generate_sharing.cpp
  Statement barrier(const Region& region);
  Statement phase(int depth);
  Place follow(Place place, const Words& path) const;
  Statement read_neighbours(const Region& region, const Expression& buffer, const Words& path, int depth);
  Statement write_neighbours(const Region& region, const Expression& buffer, const Words& path, int depth);
  Statement use_part(const Place& part, bool is_write_only, int depth);
  Statement share_by_index(const Place& object, bool is_write_only, int depth);
  Statement share_by_branch(const Place& object, bool is_write_only, int depth);
  Statement share_object(const Place& element, const Words& path, int depth);
  const Type* any_atomic_type();
  Statement atomic(const Place& place, Atomic operation, bool keeps_original);
  Statement contend(const Region& region, const Expression& buffer);
  std::optional<Statement> uncontended_atomic();

  // generate_waves.cpp
  Statement wave_statement();

  std::mt19937 engine_;
  bool is_large_;
  LayoutOptions layout_options_;
  std::vector<Scalar> scalars_;  // those in use, repeated by weight
  std::deque<Type> types_;
  std::vector<const Type*> aggregates_;  // in order of declaration
  size_t data_type_count_ = 0;           // the first aggregates, which hold no buffer
  std::map<const Type*, std::string> method_declarations_;
  std::string source_;  // all that follows the types
  std::deque<Region> regions_;
  std::vector<Buffer> buffers_;
  uint32_t next_binding_ = 0;
  Words shared_memory_;  // as it starts
  uint32_t slot_count_ = 0;
  std::deque<Function> functions_;
  uint32_t function_count_ = 0;  // with those that are called from one place only

  std::vector<Variable> scope_;
  std::vector<Variable> globals_;  // those that a function may use even during a phase
  Context context_{};
  bool wants_uniform_ = false;
  uint32_t cost_ = 0;  // statements so far in this function, with calls inlined and loops unrolled
};

}  // namespace hlslc::testing::random
