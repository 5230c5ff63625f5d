#pragma once

#include <span>
#include <string>
#include <vector>

#include "frontend/syntax/words.h"
#include "ir/type.h"
#include "ir/value.h"
#include "support/arena.h"

namespace hlslc::frontend {

struct Record;
struct Template;
struct Type;

constexpr bool is_float(ScalarKind scalar) { return scalar >= ScalarKind::LiteralFloat; }
constexpr bool is_integer(ScalarKind scalar) { return scalar != ScalarKind::Bool && !is_float(scalar); }
constexpr bool is_literal(ScalarKind scalar) {
  return scalar == ScalarKind::LiteralInt || scalar == ScalarKind::LiteralFloat;
}
constexpr bool is_minimum_precision(ScalarKind scalar) {
  using enum ScalarKind;
  return scalar == Min12Int || scalar == Min16Int || scalar == Min16Uint || scalar == Min10Float ||
         scalar == Min16Float;
}
// Literals are computed in 64 bits, and minimum-precision types in 32.
ir::Scalar ir_scalar(ScalarKind scalar);
// The bits that the language promises, which for minimum-precision types is fewer than they get.
uint32_t precision_of(ScalarKind scalar);

enum class TypeKind : uint8_t {
  Error,  // already reported; whatever uses it stays silent
  Void,
  Scalar,
  Vector,
  Matrix,
  Enum,
  Array,
  Struct,
  Object,
  String,
  Ignored,      // effect objects and ray tracing subobjects, which have no place in SPIR-V
  HeapElement,  // `ResourceDescriptorHeap[i]` until it is converted
  Heap,         // `count` is an ir::Heap

  Spirv,         // inline SPIR-V: `count` is the opcode; the arguments are size, alignment and operands
  SpirvOperand,  // vk::integral_constant with its one argument; `count` is 1 inside vk::Literal

  // Only as arguments of templates.
  Function,   // the arguments are a mask of the `out` and `inout` parameters, the result and the parameters
  Dependent,  // see dependent_type.h
};

// Qualifiers, which are kept beside a type and play no part in its identity.
struct Qualifiers {
  bool is_const : 1 = false;
  bool is_volatile : 1 = false;
  // Only `__decltype` of an lvalue makes a reference, as in DXC. Templates can tell it from the plain type, but a
  // variable or parameter that is declared with it holds a copy.
  bool is_reference : 1 = false;
  bool row_major : 1 = false;
  bool column_major : 1 = false;
  bool unorm : 1 = false;
  bool snorm : 1 = false;
  bool is_coherent : 1 = false;

  bool operator==(const Qualifiers&) const = default;
};

struct QualifiedType {
  const Type* type = nullptr;
  Qualifiers qualifiers;

  const Type* operator->() const { return type; }
  bool operator==(const QualifiedType&) const = default;
};

// A template argument: a type, a value of that type, or another template.
struct TemplateValue {
  QualifiedType type;
  bool is_value = false;
  int64_t value = 0;
  Template* named_template = nullptr;  // its type is void
  bool is_bare_name = false;           // a type whose name also means its template, as `vector` does

  uint64_t hash() const {
    if (named_template) return reinterpret_cast<uintptr_t>(named_template);
    return is_value ? static_cast<uint64_t>(value) : reinterpret_cast<uintptr_t>(type.type);
  }
  // Matrix order, `unorm` and their like do not tell types apart when templates are matched.
  TemplateValue without_layout() const {
    TemplateValue plain = *this;
    plain.type.qualifiers = {type.qualifiers.is_const, type.qualifiers.is_volatile, type.qualifiers.is_reference};
    return plain;
  }

  bool operator==(const TemplateValue& other) const {
    return is_value == other.is_value && named_template == other.named_template &&
           (is_value ? value == other.value : type == other.type);
  }
};

struct Type {
  TypeKind kind = TypeKind::Error;
  ScalarKind scalar = ScalarKind::Bool;  // of numbers and enums
  uint8_t rows = 1;                      // a vector is one row
  ObjectKind object = ObjectKind::SamplerState;
  uint16_t columns = 1;
  uint32_t count = 0;  // elements (0 if unbounded), control points, samples, ray flags, an alignment, or the symbol of
                       // `sampler2D` and its like
  QualifiedType element;     // of an array or object
  Record* record = nullptr;  // of a struct or enum
  Symbol name;               // of an ignored type
  std::span<const TemplateValue> arguments;
  mutable ir::Type lowered;
  ir::SpecialisedId length;  // of an array whose `count` is only the default
  // Of a dependent type: the template parameters in it, a bit for each.
  uint32_t mentioned_parameters = 0;
  uint32_t deducible_parameters = 0;

  bool is(TypeKind wanted) const { return kind == wanted; }
  bool is(ObjectKind wanted) const { return kind == TypeKind::Object && object == wanted; }
  bool is_error() const { return kind == TypeKind::Error; }
  bool is_numeric() const { return kind >= TypeKind::Scalar && kind <= TypeKind::Matrix; }
  bool is_literal() const { return is_numeric() && frontend::is_literal(scalar); }
  // More than four lanes. It has a `count` and an `element` too, since the IR holds it as an array.
  bool is_long_vector() const { return columns > 4; }
  bool is_patch() const { return is(ObjectKind::InputPatch) || is(ObjectKind::OutputPatch); }
  bool is_aggregate() const { return kind == TypeKind::Array || kind == TypeKind::Struct || is_patch(); }
  bool is_open_array() const { return kind == TypeKind::Array && count == 0; }
  bool is_resource() const;
  // An input, an output or the records of a work graph's node.
  bool is_of_node() const;
  // These belong to expressions only: nothing can be declared with them.
  bool is_of_heap() const { return kind == TypeKind::Heap || kind == TypeKind::HeapElement; }
  // ConstantBuffer<T> and TextureBuffer<T>, which stand for their T.
  bool is_block() const { return is(ObjectKind::ConstantBuffer) || is(ObjectKind::TextureBuffer); }
  uint32_t components() const { return uint32_t{rows} * columns; }
  const Type* without_arrays() const { return kind == TypeKind::Array ? element->without_arrays() : this; }
};

inline constexpr uint32_t kLongestVector = 1024;

struct ObjectInfo {
  // What its template arguments are.
  enum class Form : uint8_t { Plain, Texel, Element, Patch, Flags, Pointer, Record };

  std::string_view name;
  Form form;
  bool is_resource;
  ir::ResourceInfo resource;
};

// In a RayQuery's `count`, beside its ray flags: its second argument allows opacity micromaps.
inline constexpr uint32_t kQueryAllowsMicromaps = 1U << 31;

const ObjectInfo& info_of(ObjectKind object);
// The lanes of a coordinate in the image, without any layer.
uint32_t dimension_count(ir::ImageDimension dimension);

// How many scalars and objects a flattening initialiser needs for it. Saturates far above any limit.
uint64_t leaf_count(const Type* type);
// The same, but an empty struct counts too, since it takes room in a buffer and time in a walk.
uint64_t extent_of(const Type* type);
// How many arrays, objects and structs lie within each other. It does not follow a pointer into a struct.
uint32_t depth_of(const Type* type);
// The type of the first number or object in it.
const Type* first_leaf(const Type* type);
bool contains_resource(const Type* type);
// Whether it, or any element, base or field in it, passes the test.
bool holds(const Type* type, bool (Type::*test)() const);
// Whether it is made of numbers and enums only.
bool is_plain_data(const Type* type);
// The same, but buffer pointers and inline SPIR-V types count too.
bool has_bytes(const Type* type);

// Interns types, so that equal types are one object.
class TypeTable {
 public:
  TypeTable(Arena& arena, const SymbolTable& symbols) : arena_(arena), symbols_(symbols) {}

  const Type* error() const { return &error_; }
  const Type* void_type() const { return &void_; }
  const Type* scalar(ScalarKind scalar) { return numeric(scalar, 0, 0); }
  const Type* vector(ScalarKind scalar, uint32_t lanes) { return numeric(scalar, 0, lanes); }
  const Type* scalar_or_vector(ScalarKind scalar, uint32_t lanes) { return numeric(scalar, 0, lanes == 1 ? 0 : lanes); }
  // No rows make it a vector, and no columns a scalar.
  const Type* numeric(ScalarKind scalar, uint32_t rows, uint32_t columns) {
    if (columns > 4) return long_vector(scalar, columns);
    const Type*& known = numeric_[static_cast<size_t>(scalar)][rows][columns];
    return known ? known : known = make_numeric(scalar, rows, columns);
  }
  const Type* with_scalar(const Type* shape, ScalarKind scalar) {
    return numeric(scalar, shape->is(TypeKind::Matrix) ? shape->rows : 0,
                   shape->is(TypeKind::Matrix) || shape->is(TypeKind::Vector) ? shape->columns : 0);
  }
  const Type* array(const Type* element, uint32_t count, ir::SpecialisedId length = {}) {
    return intern({.kind = TypeKind::Array, .count = count, .element = {element}, .length = length});
  }
  const Type* object(ObjectKind object, QualifiedType element = {}, uint32_t count = 0) {
    return intern({.kind = TypeKind::Object, .object = object, .count = count, .element = element});
  }
  const Type* intern(const Type& type);

  // As the user would write it, but cut short where templates make it very long.
  std::string text(const Type* type) const;
  std::string text(std::span<const TemplateValue> arguments) const;

 private:
  void append_text(std::string& text, const Type* type) const;
  void append_text(std::string& text, std::span<const TemplateValue> arguments) const;
  const Type* long_vector(ScalarKind lane, uint32_t lanes);
  const Type* make_numeric(ScalarKind scalar, uint32_t rows, uint32_t columns);

  Arena& arena_;
  const SymbolTable& symbols_;
  const Type error_{TypeKind::Error};
  const Type void_{TypeKind::Void};
  const Type* numeric_[static_cast<size_t>(ScalarKind::Double) + 1][5][5] = {};
  std::vector<const Type*> interned_;
  HashIndex index_;
};

}  // namespace hlslc::frontend
