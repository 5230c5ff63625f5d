#pragma once

#define SPV_ENABLE_UTILITY_CODE
#include <cstdint>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <vector>

namespace hlslc::testing::interpreter {

// A value is a run of registers, one for each of its scalars. A pointer takes one register.
using Word = uint64_t;
inline constexpr Word kGarbage = 0xCDCDCDCDCDCDCDCD;

struct Pointer {
  static constexpr uint8_t kRegisters = 0;
  static constexpr uint8_t kWorkgroup = 1;
  static constexpr uint8_t kFirstBuffer = 2;
  static constexpr uint8_t kOutOfBounds = 255;

  uint32_t offset = 0;  // in bytes in a buffer, and otherwise in scalars
  uint8_t memory = kRegisters;
  uint8_t matrix_stride = 0;  // this and the next are of the struct member that it points into
  bool is_row_major = false;
  bool is_in_descriptor_array = false;
};

struct Member {
  uint32_t type = 0;
  uint32_t first_scalar = 0;
  uint32_t offset = 0;
  uint8_t matrix_stride = 0;
  bool is_row_major = false;
};

struct Type {
  spv::Op kind = spv::OpNop;
  uint32_t size = 0;     // in scalars
  uint32_t bits = 0;     // of a scalar, or of the scalars of a vector or matrix
  uint32_t element = 0;  // or what a pointer points to
  uint32_t count = 0;    // of elements or members
  uint32_t array_stride = 0;
  bool is_block = false;
  std::vector<Member> members;
};

struct Id {
  uint32_t type = 0;
  uint32_t first_register = 0;
  uint32_t position = 0;    // of a label or a function, in the code
  uint32_t loop_merge = 0;  // of a label that heads a loop
  uint32_t binding = 0;
  spv::BuiltIn built_in = spv::BuiltInMax;
  bool is_non_uniform = false;
};

struct Instruction {
  spv::Op op;
  uint32_t result;
  std::span<const uint32_t> operands;  // after the type and the result
};

// A valid module, decoded. SPIR-V has no recursion, so every id and private variable has registers of its own.
struct Module {
  explicit Module(std::span<const uint32_t> words);

  const Type& type_of(uint32_t id) const { return types[ids[id].type]; }

  std::vector<Type> types;  // by id
  std::vector<Id> ids;
  std::vector<Instruction> code;
  std::vector<Word> registers;  // as each invocation starts
  std::vector<uint32_t> inputs;
  std::vector<uint32_t> descriptors;
  uint32_t entry_point = 0;
  uint32_t invocation_count = 0;
  uint32_t workgroup_scalars = 0;

 private:
  void decorate(const Instruction& instruction);
  void declare_type(const Instruction& instruction);
  void define_constant(const Instruction& instruction);
  void declare_variable(const Instruction& instruction);
  uint32_t add_registers(uint32_t count);
};

}  // namespace hlslc::testing::interpreter
