#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <random>

#include "support/format.h"
#include "tests/random/random_program.h"

// Each piece of a random program is its HLSL text together with a closure that does what the text means.
// Every float is a whole number small enough that no order of operations can round it.
namespace hlslc::testing::random {

enum class Scalar : uint8_t { Uint, Int, Float, Bool };
enum class Kind : uint8_t { Number, Matrix, Array, Struct, Buffer };

struct Type {
  Kind kind;
  Scalar scalar;
  std::string name;
  uint32_t size;                     // in scalars
  std::vector<const Type*> members;  // rows, elements or fields
  bool has_buffer = false;
};

// A value's scalars. A float is held as its integer, and a buffer as which of the two it is.
using Words = std::vector<uint32_t>;

// One thread. Nothing recurses, so every variable has a fixed address.
struct Machine {
  const RandomProgram& program;
  uint32_t thread;
  Words memory;
  uint32_t trace = 0;
  Words returned;
};

struct Expression {
  std::string text;
  std::function<Words(Machine&)> evaluate;
};

struct Place {
  std::string text;
  const Type* type;
  std::function<Words(Machine&)> addresses;
  uint32_t variable;  // its address
};

enum class Flow : uint8_t { Next, Break, Continue, Return };

struct Statement {
  std::string text;
  std::function<Flow(Machine&)> run;
};

struct Variable {
  std::string name;
  const Type* type;
  uint32_t address;
  bool is_writable;
};

enum class Direction : uint8_t { In, Out, InOut };

struct Function {
  std::string name;
  const Type* result;  // null for void
  std::vector<Variable> parameters;
  std::vector<Direction> directions;
  Statement body;
  uint32_t cost;
};

Words read(const Machine& machine, const Words& addresses);
void write(Machine& machine, const Words& addresses, const Words& value);

class Generator {
 public:
  Generator(uint32_t seed, ProgramSize size) : engine_(seed), is_large_(size == ProgramSize::Large) {}
  RandomProgram generate();

 private:
  uint32_t below(size_t bound) { return static_cast<uint32_t>(engine_() % bound); }
  bool chance(uint32_t percent) { return below(100) < percent; }

  // generate_program.cpp
  const Type* number_type(Scalar scalar, uint32_t lanes) {
    return &types_[static_cast<size_t>(scalar) * 4 + lanes - 1];
  }
  const Type* any_number_type();
  const Type* any_type();
  const Type* add_type(Kind kind, std::string name, std::vector<const Type*> members);
  void declare_types();
  Variable add_variable(std::string name, const Type* type, bool is_writable = true);
  Variable add_local(const Type* type, bool is_writable = true);
  std::vector<Statement> declare_globals();
  void declare_shared_memory(const std::vector<Variable>& statics, std::vector<Statement>& setup);
  void declare_function();

  // generate_expressions.cpp
  static Place whole(const Variable& variable);
  static Expression read_of(const Place& place);
  Place member_of(const Place& place, int depth);
  Place lanes_of(const Place& place, uint32_t count, int depth);
  Place any_place(bool must_be_writable, int depth);
  std::optional<Place> place_of(const Type* type, bool must_be_writable, int depth);
  Expression index_below(uint32_t bound, int depth);
  Expression literal(const Type* type);
  Expression initialiser(const Type* type, int depth);
  Expression value(const Type* type, int depth);
  Expression number(const Type* type, int depth);
  Expression condition(int depth) { return number(number_type(Scalar::Bool, 1), depth); }
  Expression construction(const Type* type, int depth);
  Expression conversion(const Type* type, int depth);
  Expression choice(const Type* type, int depth);
  Expression buffer_read(int depth);
  Expression integer_operation(const Type* type, int depth);
  Expression bool_operation(const Type* type, int depth);
  Expression float_operation(const Type* type, int depth);
  Expression float_polynomial(const Type* type, int depth);
  Expression matrix_product(const Type* type, int depth);

  // generate_statements.cpp
  static Statement sequence(std::vector<Statement> statements);
  static Statement assignment(const Place& place, const Expression& value);
  Statement declaration(const Type* type);
  Statement any_assignment();
  Statement record(Place place);
  Statement block(int depth, bool may_jump);
  Statement statement(int depth);
  Statement jump();
  Statement return_statement();
  Statement if_statement(int depth);
  Statement loop(int depth);
  Statement switch_statement(int depth);
  Statement call(const Function& callee);

  std::mt19937 engine_;
  bool is_large_;
  std::string source_;
  std::deque<Type> types_;
  std::vector<const Type*> aggregates_;
  const Type* buffer_type_ = nullptr;
  std::vector<Variable> scope_;
  std::deque<Function> functions_;
  uint32_t memory_size_ = 0;
  Words shared_variables_;  // the addresses of those in a buffer or in groupshared memory
  // Of the statement being generated.
  const Type* result_type_ = nullptr;
  bool may_return_ = false;
  bool may_break_ = false;
  bool may_continue_ = false;
  uint32_t repeats_ = 1;  // how often the enclosing loops may run it
  uint32_t cost_ = 0;     // statements so far in this function, with calls inlined and loops unrolled
};

}  // namespace hlslc::testing::random
