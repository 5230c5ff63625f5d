#pragma once

#include "tests/random/interpreter/module.h"

namespace hlslc::testing::interpreter {

// One buffer, or all workgroup variables. It knows who has written each byte since the last barrier.
class SharedMemory {
 public:
  explicit SharedMemory(std::span<uint8_t> bytes) : bytes_(bytes) {}

  // A race on a load is no error, since a compiler may load more than it uses.
  Word load(uint32_t invocation, uint32_t offset, uint32_t size) const;
  void store(uint32_t invocation, uint32_t offset, uint32_t size, Word value);
  Word load_atomically(uint32_t offset, uint32_t size) const;
  // Writes only the bytes that change, so that atomics can stand for a store to part of a word.
  void store_atomically(uint32_t invocation, uint32_t offset, uint32_t size, Word value);
  void pass_barrier() { writers_.clear(); }

 private:
  struct Writers {
    uint32_t plain = 0;  // each is a mask of invocations
    uint32_t atomic = 0;
  };

  void write_byte(uint32_t invocation, uint32_t offset, Word value, bool is_atomic);

  std::span<uint8_t> bytes_;
  std::vector<Writers> writers_;  // by byte; empty until the first write
};

}  // namespace hlslc::testing::interpreter
