#include "tests/random/interpreter/shared_memory.h"

#include <stdexcept>

namespace hlslc::testing::interpreter {

Word SharedMemory::load_atomically(uint32_t offset, uint32_t size) const {
  if (size_t{offset} + size > bytes_.size()) throw std::runtime_error("a load is past the end of its buffer");
  Word value = 0;
  for (uint32_t i = 0; i < size; ++i) value |= Word{bytes_[offset + i]} << 8 * i;
  return value;
}

Word SharedMemory::load(uint32_t invocation, uint32_t offset, uint32_t size) const {
  Word value = load_atomically(offset, size);
  for (uint32_t i = 0; i < size && !writers_.empty(); ++i) {
    const Writers writers = writers_[offset + i];
    if ((writers.plain | writers.atomic) & ~(1U << invocation)) value ^= (kGarbage & 0xFF) << 8 * i;
  }
  return value;
}

void SharedMemory::store(uint32_t invocation, uint32_t offset, uint32_t size, Word value) {
  for (uint32_t i = 0; i < size; ++i) write_byte(invocation, offset + i, value >> 8 * i, false);
}

void SharedMemory::store_atomically(uint32_t invocation, uint32_t offset, uint32_t size, Word value) {
  const Word changes = value ^ load_atomically(offset, size);
  for (uint32_t i = 0; i < size; ++i) {
    if (changes >> 8 * i & 0xFF) write_byte(invocation, offset + i, value >> 8 * i, true);
  }
}

void SharedMemory::write_byte(uint32_t invocation, uint32_t offset, Word value, bool is_atomic) {
  if (offset >= bytes_.size()) throw std::runtime_error("a store is past the end of its buffer");
  if (writers_.empty()) writers_.resize(bytes_.size());
  Writers& writers = writers_[offset];
  if ((writers.plain | (is_atomic ? 0 : writers.atomic)) & ~(1U << invocation)) {
    throw std::runtime_error("two invocations write one byte with no barrier between them");
  }
  (is_atomic ? writers.atomic : writers.plain) |= 1U << invocation;
  bytes_[offset] = static_cast<uint8_t>(value);
}

}  // namespace hlslc::testing::interpreter
