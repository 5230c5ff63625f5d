#pragma once

#include <cstdint>

namespace hlslc::ir {

// Names an instruction of the current function, a constant or a global. `Value{}` is an absent optional operand.
class Value {
 public:
  enum class Kind : uint8_t { None, Instruction, Constant, Global };

  constexpr Value() = default;
  static constexpr Value instruction(uint32_t index) { return {Kind::Instruction, index}; }
  static constexpr Value constant(uint32_t index) { return {Kind::Constant, index}; }
  static constexpr Value global(uint32_t index) { return {Kind::Global, index}; }

  constexpr Kind kind() const { return static_cast<Kind>(bits_ >> kIndexBits); }
  constexpr uint32_t index() const { return bits_ & ((1U << kIndexBits) - 1); }
  constexpr uint32_t bits() const { return bits_; }
  constexpr bool is_instruction() const { return kind() == Kind::Instruction; }
  constexpr bool is_constant() const { return kind() == Kind::Constant; }
  constexpr bool is_global() const { return kind() == Kind::Global; }
  constexpr explicit operator bool() const { return bits_ != 0; }
  constexpr bool operator==(const Value&) const = default;

 private:
  static constexpr uint32_t kIndexBits = 30;
  constexpr Value(Kind kind, uint32_t index) : bits_(static_cast<uint32_t>(kind) << kIndexBits | index) {}

  uint32_t bits_ = 0;
};

}  // namespace hlslc::ir
