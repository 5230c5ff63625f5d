#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "frontend/check/entity.h"

// An intrinsic's signature, written as in "F*(F*, out int*, uint2?)" and packed at compile time.
//
// A type is an element and then a shape. The capital elements stand for one scalar type per call, taken from the
// arguments: A any, N not bool, D floating, F floating but not double, I integer, W 32-bit, H 16-bit. E is the scalar
// of the object's element, and T the element itself, or else the call's template argument.
//
// Shapes: nothing for a scalar; 3 or 3x4; * one shape per call; # the same but no matrix; ^ that shape transposed;
// and, from the object, @ its coordinate, % its coordinate without the layer, + its coordinate and a level.
//
// `out`, `inout` or `ref` may come first. `?` makes that parameter and those after it optional, and `...` takes the
// rest.
namespace hlslc::frontend {

struct TypePattern {
  enum class Element : uint8_t {
    Any,
    Number,
    Real,
    Float,
    Integer,
    Word,
    Short,
    TexelScalar,
    Whole,
    Scalar,
    Void,
    Sampler,
    ComparisonSampler,
    String,
    Scene,
    Ray,
    Struct,
  };
  enum class Shape : uint8_t { Fixed, Shared, SharedVector, Transposed, Coordinate, Dimensions, CoordinateAndLevel };

  Element element : 5 = Element::Void;
  Shape shape : 3 = Shape::Fixed;
  ScalarKind scalar = ScalarKind::Bool;
  uint8_t rows : 3 = 0;
  uint8_t columns : 3 = 0;
  Passing passing : 2 = Passing::In;

  constexpr bool is_generic() const { return element <= Element::Short; }
  constexpr bool shares_shape() const { return shape == Shape::Shared || shape == Shape::SharedVector; }
};

class Signature {
 public:
  static constexpr size_t kMaxParameters = 9;

  consteval Signature(const char* written) {
    std::string_view text = written;
    result = take_type(text);
    take(text, "(");
    bool is_optional = false;
    while (!take(text, ")")) {
      if (take(text, "...")) {
        is_variadic = true;
        continue;
      }
      parameters[count++] = take_type(text);
      is_optional = take(text, "?") || is_optional;
      required += !is_optional;
      take(text, ", ");
    }
  }

  Signature without_sampler() const {
    Signature rest = *this;
    if (parameters[0].element != Element::Sampler && parameters[0].element != Element::ComparisonSampler) return rest;
    std::copy(parameters + 1, parameters + count, rest.parameters);
    --rest.count;
    --rest.required;
    return rest;
  }

  TypePattern result;
  TypePattern parameters[kMaxParameters];
  uint8_t count = 0;
  uint8_t required = 0;
  bool is_variadic = false;

 private:
  using Element = TypePattern::Element;
  using Shape = TypePattern::Shape;

  static consteval bool take(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
  }

  static consteval uint8_t take_digit(std::string_view& text) {
    const char digit = text.front();
    if (digit < '1' || digit > '4') return 0;
    text.remove_prefix(1);
    return static_cast<uint8_t>(digit - '0');
  }

  static consteval void take_element(std::string_view& text, TypePattern& type) {
    if (const size_t letter = std::string_view("ANDFIWHET").find(text.front()); letter != std::string_view::npos) {
      type.element = static_cast<Element>(letter);
      return text.remove_prefix(1);
    }
    using enum ScalarKind;
    constexpr std::pair<std::string_view, ScalarKind> kScalars[] = {
        {"bool", Bool},     {"int", Int},      {"uint", Uint},        {"float", Float},
        {"double", Double}, {"half", Half},    {"short", Int16},      {"ushort", Uint16},
        {"long", Int64},    {"ulong", Uint64}, {"bytes", PackedInt8}, {"ubytes", PackedUint8}};
    type.element = Element::Scalar;
    for (const auto& [word, scalar] : kScalars) {
      type.scalar = scalar;
      if (take(text, word)) return;
    }
    for (const std::string_view word : {"void", "sampler", "comparison", "string", "scene", "ray", "struct"}) {
      type.element = static_cast<Element>(static_cast<int>(type.element) + 1);
      if (take(text, word)) return;
    }
    throw "unknown type in an intrinsic's signature";
  }

  static consteval TypePattern take_type(std::string_view& text) {
    TypePattern type;
    if (take(text, "out ")) type.passing = Passing::Out;
    if (take(text, "inout ")) type.passing = Passing::InOut;
    if (take(text, "ref ")) type.passing = Passing::Reference;
    take_element(text, type);
    if (const size_t mark = std::string_view("*#^@%+").find(text.front()); mark != std::string_view::npos) {
      type.shape = static_cast<Shape>(mark + 1);
      text.remove_prefix(1);
    }
    type.columns = take_digit(text);
    if (take(text, "x")) {
      type.rows = type.columns;
      type.columns = take_digit(text);
    }
    return type;
  }
};

}  // namespace hlslc::frontend
