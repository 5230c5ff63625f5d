#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "ir/type.h"
#include "ir/value.h"
#include "support/source_location.h"

namespace hlslc::ir {

enum class AttributeKind : uint8_t {
#define ATTRIBUTE(name, spelling, arguments) name,
#include "ir/attributes.def"
};

struct AttributeArgument {
  int64_t integer = 0;
  Symbol text;  // without quotes
  Value value;  // a number, as a constant of its own type or as a specialisation constant's global
};

struct Attribute {
  AttributeKind kind;
  SourceLocation location;
  std::span<const AttributeArgument> arguments;
};

enum class DeclarationKind : uint8_t {
  Global,
  Field,      // of a struct, cbuffer or $Globals
  BaseClass,  // the unnamed first field that holds a struct's base
  Function,
  Parameter,
  Result,  // a function's return value, which holds its semantic
  Local,
  Scope,  // a lexical block, for debug information
};

// The part that a stage function's parameter plays in the pipeline, which its IR type does not show.
enum class ParameterRole : uint8_t {
  Plain,
  InputPatch,  // patches have array types
  OutputPatch,
  Point,  // a geometry shader's input primitive
  Line,
  Triangle,
  LineAdjacent,
  TriangleAdjacent,
  Vertices,  // a mesh shader's
  Indices,
  Primitives,
  Payload,
  NodeInput,
  NodeOutput,  // the tuple of a handle and an index into its array of nodes
};

struct Modifiers {
  bool in : 1 = false;  // a parameter with neither `in` nor `out` written has `in`
  bool out : 1 = false;
  bool precise : 1 = false;
  bool globally_coherent : 1 = false;
  bool is_volatile : 1 = false;
  bool linear : 1 = false;
  bool centroid : 1 = false;
  bool no_interpolation : 1 = false;
  bool no_perspective : 1 = false;
  bool sample : 1 = false;
};

// What the IR type omits about an HLSL numeric type. For an array or a resource, it describes the element.
struct SourceShape {
  uint8_t rows = 0;  // 0 unless it is an HLSL matrix, even a 1x1
  uint8_t columns = 0;
  bool row_major : 1 = false;  // as HLSL means it, with defaults applied
  bool minimum_precision : 1 = false;
  bool is_half : 1 = false;  // written `half`, though 32 bits wide
  bool is_enum : 1 = false;
};

struct Register {
  char register_class = 0;  // lower case: b, t, s, u or c; 0 for `register(spaceN)` alone
  uint32_t number = 0;
  std::optional<uint32_t> space;
  SourceLocation location;
};

// The block that holds the uniforms declared outside any other.
inline constexpr std::string_view kGlobalsName = "$Globals";

// The semantic of the field in which a node's record says how many groups to launch.
inline constexpr std::string_view kDispatchGrid = "SV_DispatchGrid";

enum class Heap : uint8_t { None, Resource, Sampler };

// What the phases after lowering know of a user's declaration. The front end writes these records. Decorations, fields,
// globals and functions point to them.
struct Declaration {
  DeclarationKind kind = DeclarationKind::Global;
  Symbol name;
  SourceLocation location;
  Type type;             // of the value, never a pointer to it
  DeclarationId parent;  // the enclosing function or scope
  SourceShape shape;
  Modifiers modifiers;
  ParameterRole role = ParameterRole::Plain;
  Heap heap = Heap::None;     // a view of ResourceDescriptorHeap or SamplerDescriptorHeap as one resource type
  bool is_block = false;      // a cbuffer, a tbuffer or $Globals, whose members are named without it
  bool is_bit_field = false;  // a field that stores a run of bit-fields, named after the first
  Symbol semantic;            // as written, with its index
  SourceLocation semantic_location;
  std::optional<Register> bound_register;  // the one that applies to this profile
  std::optional<uint32_t> pack_offset;     // in bytes
  std::span<const Attribute> attributes;
  Value default_value;  // a uniform's initialiser, where it is constant

  const Attribute* find(AttributeKind wanted) const {
    for (const Attribute& attribute : attributes) {
      if (attribute.kind == wanted) return &attribute;
    }
    return nullptr;
  }
};

}  // namespace hlslc::ir
