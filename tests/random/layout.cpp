#include "tests/random/layout.h"

#include <algorithm>

namespace hlslc::testing::random {
namespace {

constexpr uint32_t kRegister = 16;

struct Extent {
  uint32_t offset;
  uint32_t size;
};

struct Shape {
  std::vector<Cell> cells;
  std::vector<Extent> vectors;
  uint32_t size = 0;
  uint32_t alignment = 1;

  void add(const Shape& part, uint32_t offset) {
    for (const Cell& cell : part.cells) cells.push_back({offset + cell.offset, cell.scalar});
    for (const Extent& vector : part.vectors) vectors.push_back({offset + vector.offset, vector.size});
    size = offset + part.size;
    alignment = std::max(alignment, part.alignment);
  }

  bool straddles_at(uint32_t start) const {
    return std::ranges::any_of(vectors, [&](Extent vector) {
      return vector.size <= kRegister && (start + vector.offset) % kRegister + vector.size > kRegister;
    });
  }
};

uint32_t align(uint32_t offset, uint32_t alignment) { return offset + (alignment - offset % alignment) % alignment; }

struct Rules {
  BufferUse use;
  bool defaults_to_rows;
  bool aligns_vectors;    // to two or four scalars
  bool relaxes_vectors;   // a member need only stay within 16 bytes
  bool starts_registers;  // of every array element and struct
  bool leaves_ends_open;  // the next member may follow in the last register of an array or struct
  bool pads_straddlers = false;

  Shape vector(Scalar scalar, uint32_t lanes) const {
    const uint32_t step = traits(scalar).bits / 8;
    Shape shape{{}, {{0, lanes * step}}, lanes * step, aligns_vectors ? std::bit_ceil(lanes) * step : step};
    for (uint32_t i = 0; i < lanes; ++i) shape.cells.push_back({i * step, scalar});
    return shape;
  }

  Shape closed(Shape shape) const {
    if (starts_registers) shape.alignment = std::max(shape.alignment, kRegister);
    if (!leaves_ends_open) shape.size = align(shape.size, shape.alignment);
    return shape;
  }

  Shape array(const Shape& element, size_t count) const {
    const uint32_t stride = align(element.size, closed(element).alignment);
    Shape shape;
    for (uint32_t i = 0; i < count; ++i) shape.add(element, i * stride);
    return closed(shape);
  }

  Shape matrix(const Type& type, MatrixOrder order) const {
    const auto rows = static_cast<uint32_t>(type.members.size());
    const uint32_t columns = type.size / rows;
    const bool declares_rows = order == MatrixOrder::Default ? defaults_to_rows : order == MatrixOrder::Rows;
    if (use != BufferUse::Raw && declares_rows) return array(vector(type.scalar, columns), rows);
    Shape shape = array(vector(type.scalar, rows), columns);
    const std::vector<Cell> by_columns = shape.cells;
    for (uint32_t i = 0; i < type.size; ++i) shape.cells[i] = by_columns[i % columns * rows + i / columns];
    return shape;
  }

  Shape structure(const Type& type) const {
    Shape shape;
    for (size_t i = 0; i < type.members.size(); ++i) {
      const Type& member = *type.members[i];
      const Shape field = measure(member, type.orders[i]);
      uint32_t offset = align(shape.size, field.alignment);
      if (relaxes_vectors && member.kind == Kind::Number && field.alignment <= kRegister) {
        offset = align(shape.size, traits(member.scalar).bits / 8);
        if (offset % kRegister + field.size > kRegister) offset = align(offset, kRegister);
      }
      shape.add(field, offset);
    }
    for (uint32_t start = 0; pads_straddlers && start < kRegister; start += shape.alignment) {
      if (shape.straddles_at(start)) shape.alignment = kRegister;
    }
    return closed(shape);
  }

  Shape measure(const Type& type, MatrixOrder order = MatrixOrder::Default) const {
    switch (type.kind) {
      case Kind::Matrix: return matrix(type, order);
      case Kind::Array: return array(measure(*type.members[0], order), type.members.size());
      case Kind::Struct: return structure(type);
      default: return vector(type.scalar, type.size);
    }
  }
};

}  // namespace

Layout lay_out(const Type& type, BufferUse use, LayoutOptions options) {
  const LayoutFlag flag = use == BufferUse::Raw ? LayoutFlag::Scalar : options.flag;
  const bool has_direct3d_registers = flag == LayoutFlag::DirectX && use == BufferUse::Constant;
  Rules rules{.use = use,
              .defaults_to_rows = options.defaults_to_rows,
              .aligns_vectors = flag == LayoutFlag::None || flag == LayoutFlag::OpenGl,
              .relaxes_vectors = flag == LayoutFlag::None || has_direct3d_registers,
              .starts_registers = use == BufferUse::Constant && flag != LayoutFlag::Scalar,
              .leaves_ends_open = has_direct3d_registers};
  rules.pads_straddlers = flag == LayoutFlag::None && rules.measure(type).straddles_at(0);
  const Shape shape = rules.measure(type);
  return {shape.cells, align(shape.size, shape.alignment)};
}

}  // namespace hlslc::testing::random
