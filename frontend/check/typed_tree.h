#pragma once

#include <span>
#include <vector>

#include "frontend/check/entity.h"
#include "ir/op.h"

// What the checker makes of the syntax: every name resolved and every conversion explicit.
namespace hlslc::frontend {

struct Intrinsic;
using syntax::Operator;

enum class ExpressionKind : uint8_t {
  Error,
  Constant,  // constant
  String,    // text
  Heap,
  NewQuery,  // `RayQuery<flags>()`, which has no state yet

  // Lvalues ("places"), or parts of an rvalue.
  Variable,       // variable
  This,           //
  Field,          // (object) variable
  Base,           // (object)
  Swizzle,        // (scalar or vector) lanes
  MatrixCells,    // (matrix) lanes, each row * 4 + column
  Index,          // (array, patch, vector or matrix; index)
  BufferElement,  // (structured buffer, index)
  Contents,       // (ConstantBuffer<T>, TextureBuffer<T> or vk::BufferPointer<T>)
  Texel,          // (image, coordinate, level or sample?)
  // Values.
  HeapElement,   // (index) heap
  Convert,       // (operand): any cast but a derived-to-base one
  Gather,        // (operands...): their leaves, in order, make the result
  Unary,         // op (operand)
  Binary,        // op (left, right), of one type; both are evaluated
  ShortCircuit,  // op (left, right)
  Conditional,   // (condition, if true, if false); only one is evaluated
  Select,        // (condition, if true, if false); all are evaluated
  Sequence,      // (left, right)
  Assign,        // (place, value)
  Update,        // op (place, value): computed in the value's type
  PostUpdate,    // the same, giving the old value
  Call,          // (object?, arguments...) function
  Intrinsic,     // (object?, arguments...) intrinsic
};

struct Lanes {
  uint8_t count;
  uint8_t index[4];

  std::span<const uint8_t> span() const { return {index, count}; }
};

struct Parameter {
  const Type* type;
  Passing passing;
  bool is_group_shared = false;  // a reference that only groupshared memory can be passed for
};

// An intrinsic with its signature made concrete. A method's object is the first parameter.
struct IntrinsicUse {
  const Intrinsic* row;
  std::span<const Parameter> parameters;
};

struct Expression {
  ExpressionKind kind = ExpressionKind::Error;
  Operator op = Operator::None;
  bool is_place : 1 = false;
  bool is_read_only : 1 = false;
  bool is_constant : 1 = false;  // its operands are constant, so the evaluator may be able to fold it
  bool has_effects : 1 = false;
  bool is_coherent : 1 = false;        // a cast to a globallycoherent resource
  bool is_lossy_quotient : 1 = false;  // of integer constants, which is a mistake if it becomes a float
  SourceLocation location;
  SourceRange range;
  const Type* type = nullptr;
  std::span<const Expression* const> operands;
  union {
    Variable* variable = nullptr;
    Function* function;
    const IntrinsicUse* intrinsic;
    ir::Value constant;
    Symbol text;
    Lanes lanes;
    ir::Heap heap;
  };

  bool is_error() const { return type->is_error(); }
};

enum class StatementKind : uint8_t {
  Block,       // body...
  Expression,  // expression
  Declare,     // variable
  If,          // if (expression) body else other
  Switch,      // switch (expression) body..., in which the labels stand at the top level
  Case,        // a constant expression, or none for the default
  Loop,        // while (expression?) { body; step? }
  DoLoop,      // do body while (expression)
  Break,
  Continue,
  Return,  // expression?
  Discard,
};

struct Statement {
  StatementKind kind;
  SourceLocation location;
  uint32_t hint = 0;  // the construct's immediate in the IR
  bool has_break = false;
  bool has_continue = false;
  const Expression* expression = nullptr;
  const Expression* step = nullptr;
  const Expression* most_iterations = nullptr;  // a uint
  Variable* variable = nullptr;
  const Statement* body = nullptr;
  const Statement* other = nullptr;
  Statement* next = nullptr;
};

// What an effect asks to be compiled: a function, with an argument for each `uniform` parameter and none for the rest.
struct ShaderRequest {
  Function* function;
  std::span<const Expression* const> arguments;
};

struct EntryPoint {
  Function* function;
  Stage stage;
  Function* patch_constant_function;
  std::span<const Expression* const> uniform_arguments;  // as in a ShaderRequest
  Symbol name;
};

struct ExportedFunction {
  Function* function;
  Symbol name;
};

struct StateBlock {
  syntax::Word name;
  Variable* variable;  // none for a pass
  std::span<const StateEntry> entries;
};

struct Program {
  // A global that the application binds. Exactly one member is set.
  struct External {
    Variable* variable;
    Block* block;
  };

  std::vector<External> externals;  // in source order
  std::vector<Variable*> statics;
  std::vector<Function*> functions;
  std::vector<EntryPoint> entry_points;
  std::vector<ExportedFunction> exports;
  std::vector<StateBlock> state_blocks;        // ir::Effect holds their indices until they are lowered
  std::vector<ShaderRequest> shader_requests;  // parallel to ir::Effect::shaders
  std::optional<uint8_t> model;                // the major number of the shader model; none for the states of an effect
};

struct SpecialisedLength {
  ir::SpecialisedId id;
  int64_t default_count = 0;
};

// What the checker needs of the lowering, so that constants and sizes have one definition.
class Evaluator {
 public:
  // None unless the expression folds to a constant.
  virtual ir::Value evaluate(const Expression& expression) = 0;
  virtual uint32_t size_of(const Type* type) = 0;
  // The global of a specialisation constant.
  virtual ir::Value global_of(Variable& variable) = 0;
  // No id unless it is integer arithmetic on constants and specialisation constants.
  virtual SpecialisedLength specialised_length(const Expression& length) = 0;
  // Passes on the capabilities and extensions that the attributes ask for.
  virtual void require(const Annotations& annotations) = 0;
  // Grows whenever one of those adds something that can show in the output.
  virtual size_t added_count() const = 0;

 protected:
  ~Evaluator() = default;
};

}  // namespace hlslc::frontend
