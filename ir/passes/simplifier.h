#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "ir/builder.h"
#include "ir/passes/passes.h"

namespace hlslc::ir {

// A builder that folds constants, applies algebraic rules and numbers values before it appends an instruction.
class Simplifier : private Builder {
 public:
  Simplifier(Module& target_module, Body& target_body, Effort allowed_effort);

  using Builder::adopt, Builder::info_of, Builder::type_of;
  using Builder::body, Builder::decorations, Builder::flags, Builder::location, Builder::module;

  const Effort effort;
  // The first instruction of the open region. A convergent op is never merged with one before it.
  uint32_t region_start = 0;

  using Operands = std::span<const Value>;

  // For pure ops. `operands` must not point into the body's own pool.
  Value make(Op op, Type type, Operands operands, uint32_t immediate = 0);
  Value make(Op op, Type type, std::initializer_list<Value> operands, uint32_t immediate = 0) {
    return make(op, type, Operands(operands.begin(), operands.size()), immediate);
  }
  Value extract(Value composite, uint32_t index) {
    return make(Op::Extract, module.types.member(type_of(composite), index), {composite}, index);
  }
  Value access(Value pointer, Value index);
  Value load(Value pointer);
  Value read_texels(Op op, Type type, Operands operands, uint32_t immediate);

  // Value numbering only, for a pure op that the rules have already simplified.
  Value reuse_or_append(Op op, Type type, Operands operands, uint32_t immediate) {
    return effort >= Effort::Exact ? number(op, type, operands, immediate, 0) : append(op, type, operands, immediate);
  }
  // Appends the instruction as it is.
  Value append(Op op, Type type, Operands operands, uint32_t immediate = 0) {
    return body.append(op, flags, type, operands, immediate, location, decorations);
  }
  Value append(Op op, Type type, std::initializer_list<Value> operands = {}, uint32_t immediate = 0) {
    return append(op, type, Operands(operands.begin(), operands.size()), immediate);
  }

  // Fills in a jump's operands once its target is complete.
  void set_operands(uint32_t terminator, Operands operands) {
    body.instructions[terminator].first_operand = static_cast<uint32_t>(body.operand_pool.size());
    body.instructions[terminator].operand_count = static_cast<uint32_t>(operands.size());
    body.operand_pool.insert(body.operand_pool.end(), operands.begin(), operands.end());
  }
  // Removes an instruction in place, so later indices stay valid.
  void withdraw(uint32_t instruction) { body.instructions[instruction] = {Op::Nop}; }

  // Stops earlier loads of writable memory from being reused.
  void note_write() { ++memory_version_; }
  // Scopes for value numbering: `forget` drops every value numbered since `mark`.
  uint32_t mark() const { return static_cast<uint32_t>(numbered_.size()); }
  void forget(uint32_t mark);
  // Numbers a forgotten instruction again. It must not read writable memory. False if an equal one is already numbered.
  bool renumber(uint32_t index);

  uint32_t size() const { return static_cast<uint32_t>(body.instructions.size()); }
  bool is_undefined(Value value) const {
    return value.is_constant() && module.constants[value].kind == ConstantKind::Undefined;
  }
  bool is_read_only(Value pointer) const { return memory_at(module, body, pointer) == Memory::Constant; }

  // A copy of what defines a value, safe to hold while appending. Its op is Nop for a constant or a global.
  struct Definition {
    Op op = Op::Nop;
    bool exact = false;
    uint32_t immediate = 0;
    Value a;
    Value b;
    Value c;
  };
  Definition definition(Value value) const {
    if (!value.is_instruction()) return {};
    const Instruction& instruction = body[value];
    const Value* operands = body.operand_pool.data() + instruction.first_operand;
    const uint32_t count = instruction.operand_count;
    return {instruction.op,
            instruction.flags.exact,
            instruction.immediate,
            count > 0 ? operands[0] : Value{},
            count > 1 ? operands[1] : Value{},
            count > 2 ? operands[2] : Value{}};
  }

  // Whether the result being made may differ from the source's in its rounding, its NaNs or the sign of a zero.
  bool may_round() const { return effort == Effort::Full && !flags.exact; }

 private:
  struct Key {
    Op op;
    Type type;
    Operands operands;
    uint32_t immediate;
    uint32_t memory_version;
  };

  struct Numbered {
    uint32_t instruction;
    uint32_t hash;
    uint32_t memory_version;  // zero if it reads no writable memory
    uint32_t next;            // in its bucket, counted from one
  };

  Value read(Memory memory, Op op, Type type, Operands operands, uint32_t immediate);
  Value number(Op op, Type type, Operands operands, uint32_t immediate, uint32_t memory_version);
  Value find_or_add(const Key& key, uint32_t instruction);
  bool matches(const Instruction& known, const Key& key) const;
  Value reuse(Value known);
  void grow_buckets();
  Value constant_at(Value pointer);

  std::vector<Numbered> numbered_;
  std::vector<uint32_t> buckets_;
  uint32_t memory_version_ = 1;
};

// The rules. Each gives the value that replaces the op, or none.
Value simplify_composite(Simplifier& out, Op op, Type type, Simplifier::Operands operands, uint32_t immediate);
Value simplify_arithmetic(Simplifier& out, Op op, Type type, Simplifier::Operands operands);

// The scalar in every lane of a vector, or none. Appends an extract to get it only if `may_extract`.
Value splatted_scalar(Simplifier& out, Value vector, bool may_extract);

}  // namespace hlslc::ir
