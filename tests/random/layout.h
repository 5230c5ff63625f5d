#pragma once

#include "tests/random/types.h"

// The buffer layouts of docs/vulkan.md, worked out without the compiler's code.
namespace hlslc::testing::random {

enum class LayoutFlag : uint8_t { None, OpenGl, DirectX, Scalar };
enum class BufferUse : uint8_t { Constant, Structured, Raw };

struct LayoutOptions {
  LayoutFlag flag = LayoutFlag::None;
  bool defaults_to_rows = false;
};

struct Cell {
  uint32_t offset;
  Scalar scalar;

  bool operator==(const Cell&) const = default;
};

struct Layout {
  std::vector<Cell> cells;  // one for each scalar of a value
  uint32_t size = 0;
};

// The size is also the stride of a structured or raw buffer of this type.
Layout lay_out(const Type& type, BufferUse use, LayoutOptions options);

}  // namespace hlslc::testing::random
