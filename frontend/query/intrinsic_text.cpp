#include "frontend/query/intrinsic_text.h"

#include <algorithm>

#include "support/text.h"

namespace hlslc::frontend {
namespace {

using Element = TypePattern::Element;
using Shape = TypePattern::Shape;

// One string and no pointers, so that a shared library has nothing to relocate for it.
constexpr std::string_view kSummaries =
#define FUNCTION(name, parameters, summary) "\n" name "|" parameters "|" summary
#define METHOD(name, parameters, summary) "\n." name "|" parameters "|" summary
#include "frontend/query/intrinsic_summaries.def"
#undef FUNCTION
#undef METHOD
    "\n";

struct Description {
  std::string_view parameters;
  std::string_view summary;
};

Description description_of(const Intrinsic& row) {
  size_t start = kSummaries.find(format_text("\n{}{}|", row.owners ? "." : "", row.name));
  // A method such as InterlockedAdd or RayTMin may share the function's line.
  if (start == kSummaries.npos) start = kSummaries.find(format_text("\n{}|", row.name));
  if (start == kSummaries.npos) return {};
  std::string_view rest = kSummaries.substr(start);
  take_until(rest, '|');
  const std::string_view parameters = take_until(rest, '|');
  return {parameters, take_until(rest, '\n')};
}

std::string element_text(const Context& context, TypePattern pattern, const Type* object) {
  const Type* element = object ? object->element.type : nullptr;
  const auto scalar_text = [&](ScalarKind scalar) {
    const Type type{.kind = TypeKind::Scalar, .scalar = scalar};
    return context.text(&type);
  };
  switch (pattern.element) {
    case Element::Any: return "any";
    case Element::Number: return "number";
    case Element::Real:
    case Element::Float: return "float";
    case Element::Integer: return "integer";
    case Element::Word: return "bits32";
    case Element::Short: return "bits16";
    case Element::TexelScalar: return element && element->is_numeric() ? scalar_text(element->scalar) : "float";
    case Element::Whole: return element ? context.text(element) : "T";
    case Element::Scalar: return scalar_text(pattern.scalar);
    case Element::Void: return "void";
    case Element::Sampler: return object ? "SamplerState" : "sampler";
    case Element::ComparisonSampler: return "SamplerComparisonState";
    case Element::String: return "string";
    case Element::Scene: return "RaytracingAccelerationStructure";
    case Element::Ray: return "RayDesc";
    case Element::Struct: break;
  }
  return "T";
}

std::string pattern_text(const Context& context, TypePattern pattern, const Type* object) {
  std::string text = pattern.passing == Passing::In ? "" : pattern.passing == Passing::Out ? "out " : "inout ";
  text += element_text(context, pattern, object);
  if (pattern.shape >= Shape::Coordinate && object) {
    const ir::ResourceInfo image = info_of(object->object).resource;
    const uint32_t lanes = dimension_count(image.dimension) + (image.arrayed && pattern.shape != Shape::Dimensions) +
                           (pattern.shape == Shape::CoordinateAndLevel);
    return lanes > 1 ? format_text("{}{}", text, lanes) : text;
  }
  if (pattern.shape != Shape::Fixed) return text + 'N';
  if (pattern.rows) text += format_text("{}x", uint32_t{pattern.rows});
  return pattern.columns ? format_text("{}{}", text, uint32_t{pattern.columns}) : text;
}

// GetDimensions has a form for each kind of resource.
std::string size_names(const Signature& signature, const Type* object) {
  const ir::ResourceInfo info = info_of(object->object).resource;
  if (info.kind != ir::ResourceKind::Image) return signature.count > 1 ? "count stride" : "size";
  const uint32_t sides = info.dimension == ir::ImageDimension::Cube ? 2 : dimension_count(info.dimension);
  return format_text("{}width {}{}{}{}", signature.parameters[0].passing == Passing::In ? "level " : "",
                     sides > 1 ? "height " : "", sides > 2 ? "depth " : "", info.arrayed ? "layers " : "",
                     info.multisampled ? "samples" : "levels");
}

// The parameters that only some forms of a texture's methods have are named by their types.
std::string_view name_by_type(const Intrinsic& row, TypePattern pattern, bool is_last) {
  if (pattern.element == Element::Sampler || pattern.element == Element::ComparisonSampler) return "s";
  if (!row.owners || row.name == "GetDimensions" || row.name.starts_with("Interlocked")) return {};
  if (is_last && pattern.passing == Passing::Out) return "status";
  const bool is_offset = pattern.shape == Shape::Dimensions || pattern.columns == 2;
  return pattern.scalar == ScalarKind::Int && is_offset ? "offset" : "";
}

}  // namespace

std::string_view summary_of(const Intrinsic& row) { return description_of(row).summary; }

CallSignature signature_of(const Context& context, const Intrinsic& row, const Type* object) {
  const bool has_own_sampler = object && object->object >= ObjectKind::SampledTexture1D;
  const Signature pattern = has_own_sampler ? row.signature.without_sampler() : row.signature;
  const Description description = description_of(row);
  const std::string all_names =
      object && row.name == "GetDimensions" ? size_names(pattern, object) : std::string(description.parameters);
  std::string_view names = all_names;
  // The shapes of mul() are a rule of their own, which its row does not show.
  const std::string_view shape = row.rule == Rule::Multiply ? "N" : "";
  CallSignature signature{
      .text = format_text("{}{} {}(", pattern_text(context, pattern.result, object), shape, row.name),
      .is_variadic = pattern.is_variadic,
      .summary = description.summary};
  for (uint32_t i = 0; i < pattern.count; ++i) {
    std::string_view name = name_by_type(row, pattern.parameters[i], i + 1 == pattern.count);
    if (name.empty()) name = take_until(names, ' ');
    const std::string text = format_text("{}{}{}{}", pattern_text(context, pattern.parameters[i], object), shape,
                                         name.empty() ? "" : " ", name);
    signature.add_parameter(i < pattern.required ? text : '[' + text + ']');
  }
  if (pattern.is_variadic) signature.add_parameter("...");
  signature.text += ')';
  return signature;
}

}  // namespace hlslc::frontend
