#pragma once

#include "ir/module.h"

// Who else can see or change what a pointer leads to. docs/ir.md states the model; passes ask it here.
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
// What a load, or an op with ReadsTexels, reads. Any other op reads none, which counts as constant.
Memory memory_read_by(const Module& module, const Body& body, const Instruction& instruction);

// Makes the descriptor that a handle comes from coherent or, if it cannot be traced, every descriptor of its type.
void make_coherent(Module& module, const Body& body, Value handle);

// The variable, global or other source that a pointer leads back to through accesses.
inline Value pointer_root(const Body& body, Value pointer) {
  while (pointer.is_instruction() && body[pointer].op == Op::Access) pointer = body.operand(body[pointer], 0);
  return pointer;
}

// The same, but going on from a buffer's or an image's memory to the global that its handle was loaded from.
Value memory_root(const Body& body, Value pointer);

}  // namespace hlslc::ir
