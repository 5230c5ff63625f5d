#pragma once

#include <span>
#include <vector>

#include "ir/module.h"

namespace hlslc::ir {

// Direct3D's constant registers, in bytes.
inline constexpr uint32_t kRegisterSize = 16;

enum class LayoutRule : uint8_t {
  Std140,
  Std430,
  RelaxedStd140,  // a vector needs only its lanes' alignment, so long as it straddles no 16-byte boundary
  RelaxedStd430,
  DirectXConstant,
  Scalar,  // as in C: also DirectX's structured buffers, `sizeof` and raw loads
};

// The padded classes are for buffers in which the relaxed rules would let a vector straddle a 16-byte boundary. See
// `BufferLayouts::choose`.
enum class BufferClass : uint8_t { Constant, Texture, Storage, PaddedTexture, PaddedStorage, NodeRecord };

// Push constants, shader records and physical addresses count as Storage.
LayoutRule layout_rule(const Options& options, BufferClass buffer);
// The rule of `sizeof`, and of ByteAddressBuffer's Load<T> and Store<T> under any options.
inline constexpr LayoutRule kNaturalLayout = LayoutRule::Scalar;

struct Layout {
  uint32_t size = 0;
  uint32_t alignment = 1;
  // The distance between an array's elements, between a matrix's stored rows or columns, or between the lanes of a
  // vector that `is_spread`. Otherwise 0.
  uint32_t stride = 0;
};

// Lays types out under one rule, obeying packoffset, register(c#) and vk::offset. Each struct is measured once.
class LayoutEngine {
 public:
  LayoutEngine(const Module& module, LayoutRule rule) : module_(module), rule_(rule) {}
  LayoutEngine(const Module& module, BufferClass buffer);

  LayoutRule rule() const { return rule_; }
  // `shape` describes the numeric type inside any arrays. A struct's fields bring their own.
  Layout layout(Type type, SourceShape shape = {});
  // The span lasts as long as the engine.
  std::span<const uint32_t> field_offsets(Type struct_type) { return measure_struct(struct_type).offsets; }
  // Whether this vector is a 1xN or Nx1 matrix that keeps each lane in a register of its own.
  bool is_spread(Type vector, SourceShape shape) const;
  // Whether Vulkan accepts a member of this type at an offset that the user chose.
  bool is_aligned(uint32_t offset, Type type, SourceShape shape);
  // Bit N is set if one of the type's vectors would cross a 16-byte boundary when the type starts N bytes past one.
  uint16_t straddling_starts(Type type);

 private:
  struct StructLayout {
    Layout layout;
    std::vector<uint32_t> offsets;
    uint16_t straddling_starts = 0;
  };

  bool pads_to_registers() const;
  Layout vector_layout(Scalar scalar, uint32_t lanes) const;
  Layout array_layout(Layout element, uint32_t count) const;
  Layout matrix_layout(TypeInfo matrix, bool row_major) const;
  bool is_relaxed() const { return rule_ == LayoutRule::RelaxedStd140 || rule_ == LayoutRule::RelaxedStd430; }
  uint32_t place(uint32_t offset, Type type, Layout field) const;
  const StructLayout& measure_struct(Type type);
  void find_straddles(Type type, StructLayout& result);

  const Module& module_;
  LayoutRule rule_;
  bool pads_straddling_structs_ = false;
  std::vector<StructLayout> structs_;
  std::vector<uint32_t> struct_numbers_;  // by TypeInfo::detail: one more than the index in `structs_`
};

// One engine for each class of buffer.
class BufferLayouts {
 public:
  explicit BufferLayouts(const Module& module);

  LayoutEngine& operator[](BufferClass buffer) { return engines_[static_cast<size_t>(buffer)]; }
  // The relaxed rules prevent straddling relative to a vector's own struct, but may place that struct so that the
  // vector crosses a 16-byte boundary of the buffer. Only a buffer where that happens gets the padded form of its
  // class.
  BufferClass choose(BufferClass buffer, Type contents);

 private:
  LayoutEngine engines_[6];
};

}  // namespace hlslc::ir
