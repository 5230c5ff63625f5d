#pragma once

#include <deque>
#include <span>
#include <vector>

#include "ir/constant.h"
#include "ir/declaration.h"
#include "ir/effect.h"
#include "ir/op.h"
#include "ir/type.h"
#include "ir/value.h"
#include "support/compilation.h"
#include "support/messages/optimise.h"

namespace hlslc::ir {

// The head of an immutable list, so a copied instruction keeps its decorations by copying one id.
using DecorationList = Id<struct DecorationTag>;

enum class DecorationKind : uint8_t {
  Declaration,  // the DeclarationId of the variable or parameter that this value is, or was assigned to
  Scope,        // the DeclarationId of the enclosing function or block; only with debug information
  InlinedAt,    // an index into Module::call_sites; only with debug information
};

struct Decoration {
  DecorationKind kind;
  uint32_t value;
  DecorationList next;
};

struct CallSite {
  SourceLocation location;
  DecorationList decorations;  // the call's own scope and call site
};

struct InstructionFlags {
  bool exact : 1 = false;    // no transformation may change the result by a bit
  bool relaxed : 1 = false;  // of minimum-precision type
};

struct Instruction {
  Op op;
  InstructionFlags flags;
  Type type;  // of the one result; void if there is none
  uint32_t immediate = 0;
  uint32_t first_operand = 0;
  uint32_t operand_count = 0;
  SourceLocation location;
  DecorationList decorations;
};

// A function's instructions. Passes keep no use lists: each reads one body and builds another.
struct Body {
  std::vector<Instruction> instructions;
  std::vector<Value> operand_pool;

  // Builds the instruction in place. Copying a freshly built struct would stall on store forwarding.
  Value append(Op op, InstructionFlags flags, Type type, std::span<const Value> operands, uint32_t immediate,
               SourceLocation location, DecorationList decorations) {
    Instruction& instruction = instructions.emplace_back();
    instruction.op = op;
    instruction.flags = flags;
    instruction.type = type;
    instruction.immediate = immediate;
    instruction.first_operand = static_cast<uint32_t>(operand_pool.size());
    instruction.operand_count = static_cast<uint32_t>(operands.size());
    instruction.location = location;
    instruction.decorations = decorations;
    for (const Value operand : operands) operand_pool.push_back(operand);
    return result(instruction);
  }

  // The value that an instruction of this body defines. For a construct, it is the label that exits refer to.
  Value result(const Instruction& instruction) const {
    return Value::instruction(static_cast<uint32_t>(&instruction - instructions.data()));
  }
  const Instruction& operator[](Value value) const { return instructions[value.index()]; }
  Instruction& operator[](Value value) { return instructions[value.index()]; }
  std::span<const Value> operands(const Instruction& instruction) const {
    return {operand_pool.data() + instruction.first_operand, instruction.operand_count};
  }
  Value operand(const Instruction& instruction, uint32_t index) const {
    return operand_pool[instruction.first_operand + index];
  }
};

inline bool is_op(const Body& body, Value value, Op op) { return value.is_instruction() && body[value].op == op; }

// Whether it is a `sample` that takes its level from its neighbours in the quad.
inline bool samples_with_derivatives(const Body& body, const Instruction& instruction) {
  const auto has = [&](uint32_t index) {
    return index < instruction.operand_count && body.operand(instruction, index);
  };
  return instruction.op == Op::Sample && !has(sample_operand::kLevel) && !has(sample_operand::kDdx);
}

// An `out` or `inout` parameter, and `this`, are pointers. The caller has made any copy that the language asks for.
struct Function {
  Symbol name;
  Type result_type;
  Body body;
  DeclarationId declaration;  // holds the attributes
  DeclarationId result_declaration;
  std::vector<DeclarationId> parameters;
  bool no_inline = false;
  bool exported = false;
  bool is_state_block = false;  // holds the `state` instructions of `declaration`; optimised, never emitted
};

enum class Space : uint8_t {
  Private,       // `static`
  Constant,      // `static const` with a constant initialiser; never written
  Workgroup,     // `groupshared`
  Descriptor,    // a resource, or arrays and structs of them
  PushConstant,  // holds the struct itself, as does a shader record
  ShaderRecord,
  Specialisation,  // a scalar whose loads never fold; the initialiser is its default
  Input,           // also [[vk::ext_builtin_input]]
  Output,          // also [[vk::ext_builtin_output]]
  RayPayload,
  IncomingRayPayload,
  HitAttribute,
  CallableData,
  IncomingCallableData,
  TaskPayload,
  Explicit,  // in the storage class of its [[vk::ext_storage_class]]
};

// As a value, a global is a pointer to its contents.
struct Global {
  Space space;
  Type type;  // of the contents
  DeclarationId declaration;
  Value initialiser;  // a constant, or none
  Type pointer_type;
};

// A node in the expression for an array length that depends on specialisation constants. It is a binary op, a
// specialisation constant or a plain constant.
struct Specialised {
  Value default_value;
  Value global;
  Op op = Op::Nop;
  SpecialisedId left;
  SpecialisedId right;

  bool operator==(const Specialised&) const = default;
};

// From attributes, vk::ext_execution_mode and vk::ext_execution_mode_id.
struct ExecutionMode {
  uint32_t mode;
  std::vector<Value> operands;
  bool operands_are_ids = false;
  Symbol node;  // a name that comes before the operands
};

struct EntryPoint {
  Symbol name;
  Stage stage;
  uint32_t source_function;  // as the user wrote it
  std::optional<uint32_t> patch_constant_function;
  uint32_t function = 0;  // void(); the back end generates it to call the two above
};

// An operand of an inline SPIR-V type: a type, a constant's id, or a constant's words as a literal.
struct SpirvOperand {
  Type type;
  Value constant;
  bool is_literal = false;
};

struct OpaqueType {
  uint32_t opcode;
  std::vector<SpirvOperand> operands;
  uint32_t size = 0;
  uint32_t alignment = 0;
};

struct SpirvInstruction {
  uint32_t opcode;
  Symbol instruction_set;     // none for a core instruction
  uint64_t literal_mask = 0;  // the operands, all constants, that are written as literals
  DeclarationId declaration;  // its attributes may decorate the result
};

struct Module {
  explicit Module(Compilation& owner) : compilation(owner) {}
  // The copy's tables refer to the original. It is good only for being copied back into the original's place.
  explicit Module(const Module&) = default;
  Module& operator=(const Module&) = delete;

  Compilation& compilation;
  Arena attribute_storage;
  TypeTable types;
  ConstantTable constants{types};
  // Descriptors are in source order, used or not, because bindings are numbered before dead code is removed.
  std::vector<Global> globals;
  std::deque<Function> functions;
  std::vector<EntryPoint> entry_points;
  std::optional<uint32_t> initialiser_function;  // sets the statics; each entry point runs it first
  std::deque<Declaration> declarations{1};
  std::vector<Decoration> decorations{1};
  std::vector<CallSite> call_sites;
  std::vector<Specialised> specialised{1};
  Effect effect;
  ModelRules model_rules;  // set once the source is checked, so constant expressions do not follow them

  // What inline SPIR-V asks for.
  std::vector<OpaqueType> opaque_types;
  std::vector<SpirvInstruction> spirv_instructions;
  std::vector<ExecutionMode> execution_modes;
  std::vector<uint32_t> requested_capabilities;
  std::vector<Symbol> requested_extensions;

  const Declaration& operator[](DeclarationId id) const { return declarations[id.index]; }
  const Specialised& operator[](SpecialisedId id) const { return specialised[id.index]; }
  std::string_view text(Symbol symbol) const { return compilation.symbols.text(symbol); }

  DeclarationId add_declaration(const Declaration& declaration) {
    declarations.push_back(declaration);
    return {static_cast<uint32_t>(declarations.size() - 1)};
  }
  Value add_global(Space space, Type type, DeclarationId declaration, Value initialiser = {}) {
    globals.push_back({space, type, declaration, initialiser, types.pointer(type)});
    return Value::global(static_cast<uint32_t>(globals.size() - 1));
  }
  DecorationList decorate(DecorationList list, DecorationKind kind, uint32_t value) {
    decorations.push_back({kind, value, list});
    return {static_cast<uint32_t>(decorations.size() - 1)};
  }
  // The newest decoration of that kind.
  std::optional<uint32_t> find_decoration(DecorationList list, DecorationKind kind) const {
    for (; list; list = decorations[list.index].next) {
      if (decorations[list.index].kind == kind) return decorations[list.index].value;
    }
    return std::nullopt;
  }

  Type type_of(const Body& body, Value value) const {
    if (value.is_instruction()) return body[value].type;
    if (value.is_constant()) return constants[value].type;
    return value ? globals[value.index()].pointer_type : kVoid;
  }
};

// Reports an error for an array whose length is a specialisation constant. Call it before handling elements one by one.
inline void require_fixed_length(const Module& module, Type type, SourceLocation where) {
  if (!module.types.specialised_length(type)) return;
  module.compilation.diagnostics.fatal(where, msg::specialised_length_needed);
}

}  // namespace hlslc::ir
