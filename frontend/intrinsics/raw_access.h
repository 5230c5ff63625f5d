#pragma once

#include "ir/builder.h"
#include "ir/layout.h"
#include "support/small_vector.h"

namespace hlslc::frontend {

// Reads and writes values of any type at a byte address in a ByteAddressBuffer, one 32-bit word at a time.
class RawAccess {
 public:
  RawAccess(ir::Builder& builder, ir::Value buffer, ir::Value address);

  ir::Value word_pointer(uint32_t offset);
  ir::Value load(ir::Type type, uint32_t offset = 0);
  void store(ir::Value value);

 private:
  struct HalfWord {
    ir::Value pointer;
    ir::Value first_bit;
  };

  // A 16-bit scalar whose store is delayed, so that it can be merged with its neighbour's.
  struct Half {
    uint32_t offset;
    ir::Value bits;
  };

  ir::Value plus(ir::Value value, uint32_t amount);
  HalfWord half_word(uint32_t offset);
  uint32_t member_offset(ir::Type type, uint32_t index);
  uint32_t cell_offset(ir::TypeInfo matrix, uint32_t row, uint32_t column) const;
  ir::Value load_scalar(ir::Scalar scalar, uint32_t offset);
  void store_scalar(ir::Value value, uint32_t offset);
  void store_members(ir::Value value, uint32_t offset);
  void store_halves(uint32_t skew, uint32_t size);
  void store_half_atomically(HalfWord place, ir::Value half);
  ir::Value with_half(ir::Value word, ir::Value half, ir::Value first_bit);

  ir::Builder& builder_;
  ir::Module& module_;
  ir::LayoutEngine layout_;
  ir::Value words_;
  ir::Value address_;
  ir::Value first_word_;
  SmallVector<Half> halves_;
};

}  // namespace hlslc::frontend
