#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "support/hash_index.h"
#include "support/id.h"
#include "support/symbol.h"

namespace hlslc::ir {

using Type = Id<struct TypeTag>;  // `Type{}` is void
using SpecialisedId = Id<struct SpecialisedTag>;
using DeclarationId = Id<struct DeclarationTag>;

enum class Scalar : uint8_t { Bool, I16, U16, I32, U32, I64, U64, F16, F32, F64 };
inline constexpr uint32_t kScalarCount = 10;

constexpr bool is_float(Scalar scalar) { return scalar >= Scalar::F16; }
constexpr bool is_integer(Scalar scalar) { return scalar != Scalar::Bool && !is_float(scalar); }
constexpr bool is_signed(Scalar scalar) {
  return scalar == Scalar::I16 || scalar == Scalar::I32 || scalar == Scalar::I64;
}
// A bool counts as 32 bits, as it does in memory.
constexpr uint32_t bit_width(Scalar scalar) {
  switch (scalar) {
    case Scalar::I16:
    case Scalar::U16:
    case Scalar::F16: return 16;
    case Scalar::I64:
    case Scalar::U64:
    case Scalar::F64: return 64;
    default: return 32;
  }
}
constexpr Scalar integer_scalar(uint32_t bits, bool has_sign) {
  if (bits == 16) return has_sign ? Scalar::I16 : Scalar::U16;
  if (bits == 64) return has_sign ? Scalar::I64 : Scalar::U64;
  return has_sign ? Scalar::I32 : Scalar::U32;
}

// Scalars and vectors have fixed ids. One lane is the scalar itself.
constexpr Type numeric_type(Scalar scalar, uint32_t lanes = 1) { return {static_cast<uint32_t>(scalar) * 4 + lanes}; }
inline constexpr Type kVoid{};
inline constexpr Type kBool = numeric_type(Scalar::Bool);
inline constexpr Type kInt = numeric_type(Scalar::I32);
inline constexpr Type kUint = numeric_type(Scalar::U32);
inline constexpr Type kFloat = numeric_type(Scalar::F32);

enum class TypeKind : uint8_t {
  Void,
  Scalar,
  Vector,    // 2 to 4 lanes
  Matrix,    // 2 to 4 rows, each a vector, of any scalar; HLSL's 1xN and Nx1 are vectors
  Array,     // count 0 is unbounded; with a SpecialisedId for `detail`, the count is only the default
  Struct,    // a named struct, or a tuple when it has no name
  Pointer,   // has no address space: that comes from the variable or buffer it traces to
  Resource,  // a handle
  Address,   // vk::BufferPointer: a 64-bit pointer value; `count` is its alignment
  RayQuery,
  Opaque,  // inline SPIR-V; `detail` indexes Module::opaque_types
};

struct TypeInfo {
  TypeKind kind = TypeKind::Void;
  Scalar scalar = Scalar::Bool;  // of a scalar, vector or matrix
  uint32_t count = 0;            // lanes (1 for a scalar), rows, elements or fields
  Type element;                  // lane, row, element or pointee; what a resource holds
  uint32_t detail = 0;

  bool operator==(const TypeInfo&) const = default;
};

enum class ResourceKind : uint8_t {
  Sampler,
  Image,           // textures, typed buffers and subpass inputs; the element is the texel as declared
  ConstantBuffer,  // cbuffer, ConstantBuffer<T> and $Globals; the element is a struct
  TextureBuffer,   // tbuffer and TextureBuffer<T>
  StructuredBuffer,
  AppendBuffer,
  ConsumeBuffer,
  ByteAddressBuffer,  // the element is u32
  AccelerationStructure,
  NodeInput,    // the records that a node of a work graph receives; the element is the record, or void
  NodeOutput,   // an array of the nodes that it may send such records to
  NodeRecords,  // those that it has allocated for one of them
  PointStream,  // geometry shader outputs; the element is the vertex
  LineStream,
  TriangleStream,
};

enum class ImageDimension : uint8_t { None, D1, D2, D3, Cube, Buffer, Subpass };

struct ResourceInfo {
  ResourceKind kind = ResourceKind::Sampler;
  ImageDimension dimension = ImageDimension::None;
  bool arrayed : 1 = false;
  bool multisampled : 1 = false;
  bool writable : 1 = false;  // RW, rasterizer-ordered, append and consume
  bool rasterizer_ordered : 1 = false;
  bool comparison : 1 = false;  // SamplerComparisonState
  bool combined : 1 = false;    // vk::SampledTexture, an image with its own sampler
  bool tracked : 1 = false;     // a node's record is marked [NodeTrackRWInputSharing]

  bool is_of_node() const { return kind >= ResourceKind::NodeInput && kind <= ResourceKind::NodeRecords; }
  bool operator==(const ResourceInfo&) const = default;
};

struct Field {
  Type type;
  DeclarationId declaration;  // none in a tuple
};

// Interns types, so equal types have equal ids. Types have no layout: the back end lays them out per buffer.
class TypeTable {
 public:
  TypeTable();

  TypeInfo operator[](Type type) const { return types_[type.index]; }
  size_t size() const { return types_.size(); }

  Type matrix(Type row, uint32_t rows);
  Type array(Type element, uint32_t count, SpecialisedId length = {});
  // An array as long as another.
  Type with_element(Type array_type, Type element) {
    return array(element, types_[array_type.index].count, specialised_length(array_type));
  }
  Type pointer(Type pointee);
  Type resource(ResourceInfo info, Type element);
  Type address(Type pointee, uint32_t alignment);
  Type ray_query();
  Type opaque(uint32_t index);
  Type tuple(std::span<const Type> members);
  // A new struct, distinct from every other. Its fields are set afterwards, so that they may hold its address.
  Type declare_struct(Symbol name);
  void define_struct(Type type, std::span<const Field> fields);

  std::span<const Field> fields(Type type) const { return structs_[types_[type.index].detail].fields; }
  Symbol name(Type type) const { return structs_[types_[type.index].detail].name; }
  ResourceInfo resource_info(Type type) const { return resources_[types_[type.index].detail]; }
  // The type of a lane, row, element or field.
  Type member(Type type, uint32_t index) const {
    const TypeInfo& info = types_[type.index];
    return info.kind == TypeKind::Struct ? structs_[info.detail].fields[index].type : info.element;
  }
  SpecialisedId specialised_length(Type type) const {
    return {types_[type.index].kind == TypeKind::Array ? types_[type.index].detail : 0};
  }
  Type without_arrays(Type type) const;
  bool contains_resource(Type type) const;

 private:
  struct StructInfo {
    Symbol name;
    std::vector<Field> fields;
    bool contains_resource = false;
  };

  Type intern(const TypeInfo& info);

  std::vector<TypeInfo> types_;
  std::vector<StructInfo> structs_;
  std::vector<ResourceInfo> resources_;
  std::vector<Type> tuples_;
  HashIndex index_;
};

inline bool is_stream(const TypeTable& types, Type type) {
  if (types[type].kind != TypeKind::Resource) return false;
  const ResourceKind kind = types.resource_info(type).kind;
  return kind >= ResourceKind::PointStream && kind <= ResourceKind::TriangleStream;
}

}  // namespace hlslc::ir
