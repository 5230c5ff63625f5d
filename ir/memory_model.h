#pragma once

#include "ir/module.h"

// Who else can read or write the memory behind a pointer. docs/ir.md describes the model.
namespace hlslc::ir {

enum class Memory : uint8_t {
  Constant,  // nothing changes it while the shader runs
  Private,   // only this invocation's loads and stores touch it
  Shared,    // other invocations or stages see it; its value holds until this invocation's next op with Effects
  Volatile,  // shared, and may change between any two instructions
};

constexpr bool is_shared(Memory memory) { return memory >= Memory::Shared; }

Memory memory_at(const Module& module, const Body& body, Value pointer);
// The memory that a buffer's or an image's handle stands for.
Memory memory_behind(const Module& module, const Body& body, Value handle);
// The memory that a load or a ReadsTexels op reads. Constant for any other op.
Memory memory_read_by(const Module& module, const Body& body, const Instruction& instruction);

// Marks the descriptor behind a handle as globallycoherent. If the handle cannot be traced to one, marks every
// descriptor of its type.
void make_coherent(Module& module, const Body& body, Value handle);

// The base of a chain of accesses: a variable, a global or another op that yields a pointer.
inline Value pointer_root(const Body& body, Value pointer) {
  while (pointer.is_instruction() && body[pointer].op == Op::Access) pointer = body.operand(body[pointer], 0);
  return pointer;
}

// Like `pointer_root`, but follows a pointer into a buffer or image on to the descriptor global.
Value memory_root(const Body& body, Value pointer);

}  // namespace hlslc::ir
