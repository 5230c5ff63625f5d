#include "frontend/check/type.h"

#include <algorithm>

#include "frontend/check/entity.h"
#include "support/format.h"

namespace hlslc::frontend {
namespace {

struct ScalarInfo {
  std::string_view name;
  ir::Scalar lowered;
  uint8_t precision;
};

using ir::Scalar;
constexpr ScalarInfo kScalars[] = {
    {"bool", Scalar::Bool, 1},
    {"literal int", Scalar::I64, 0},
    {"min12int", Scalar::I32, 12},
    {"min16int", Scalar::I32, 16},
    {"min12int", Scalar::I16, 16},
    {"min16int", Scalar::I16, 16},
    {"int16_t", Scalar::I16, 16},
    {"min16uint", Scalar::U32, 16},
    {"min16uint", Scalar::U16, 16},
    {"uint16_t", Scalar::U16, 16},
    {"int", Scalar::I32, 32},
    {"int8_t4_packed", Scalar::U32, 32},
    {"uint8_t4_packed", Scalar::U32, 32},
    {"uint", Scalar::U32, 32},
    {"int64_t", Scalar::I64, 64},
    {"uint64_t", Scalar::U64, 64},
    {"literal float", Scalar::F64, 0},
    {"min10float", Scalar::F32, 10},
    {"min16float", Scalar::F32, 16},
    {"min10float", Scalar::F16, 16},
    {"min16float", Scalar::F16, 16},
    {"half", Scalar::F16, 16},
    {"half", Scalar::F32, 24},
    {"float", Scalar::F32, 32},
    {"double", Scalar::F64, 64},
};

enum : uint8_t {
  kArrayed = 1,
  kMultisampled = 2,
  kWritable = 4,
  kOrdered = 8,
  kComparison = 16,
  kCombined = 32,
  kNotResource = 64
};

constexpr ObjectInfo describe(std::string_view name, ObjectInfo::Form form, ir::ResourceKind kind,
                              ir::ImageDimension dimension, int traits) {
  const auto has = [&](int trait) { return (traits & trait) != 0; };
  return {name,
          form,
          !has(kNotResource),
          {kind, dimension, has(kArrayed), has(kMultisampled), has(kWritable | kOrdered), has(kOrdered),
           has(kComparison), has(kCombined)}};
}

constexpr ObjectInfo kObjects[] = {
#define OBJECT(name, spelling, form, kind, dimension, traits) \
  describe(spelling, ObjectInfo::Form::form, ir::ResourceKind::kind, ir::ImageDimension::dimension, traits),
#include "frontend/syntax/builtin_types.def"
};

constexpr uint64_t kSaturated = uint64_t{1} << 31;
constexpr size_t kLongestTypeText = 512;

}  // namespace

ir::Scalar ir_scalar(ScalarKind scalar) { return kScalars[static_cast<size_t>(scalar)].lowered; }
uint32_t precision_of(ScalarKind scalar) { return kScalars[static_cast<size_t>(scalar)].precision; }
const ObjectInfo& info_of(ObjectKind object) { return kObjects[static_cast<size_t>(object)]; }
bool Type::is_resource() const { return kind == TypeKind::Object && info_of(object).is_resource; }
bool Type::is_of_node() const { return kind == TypeKind::Object && info_of(object).resource.is_of_node(); }

uint32_t dimension_count(ir::ImageDimension dimension) {
  using enum ir::ImageDimension;
  if (dimension == D3 || dimension == Cube) return 3;
  return dimension == D2 || dimension == Subpass ? 2 : 1;
}

uint64_t leaf_count(const Type* type) {
  if (type->is(TypeKind::Struct)) return type->record->leaf_count;
  if (type->is_aggregate())
    return std::min(kSaturated, type->count * std::min(kSaturated, leaf_count(type->element.type)));
  return type->components();
}

uint64_t extent_of(const Type* type) {
  if (type->is(TypeKind::Struct)) return std::max<uint64_t>(type->record->extent, 1);
  if (type->is_aggregate()) return std::min(kSaturated, std::max(type->count, 1U) * extent_of(type->element.type));
  return type->components();
}

uint32_t depth_of(const Type* type) {
  uint32_t depth = 0;
  bool is_pointee = false;
  for (; type->element.type; type = type->element.type, ++depth) is_pointee |= type->is(ObjectKind::BufferPointer);
  return depth + (type->is(TypeKind::Struct) && !is_pointee ? type->record->depth + 1 : 0);
}

const Type* first_leaf(const Type* type) {
  type = type->without_arrays();
  if (!type->is(TypeKind::Struct)) return type;
  const Record& record = *type->record;
  if (record.base && leaf_count(record.base) > 0) return first_leaf(record.base);
  for (const Variable* field : record.fields) {
    if (leaf_count(field->type.type) > 0) return first_leaf(field->type.type);
  }
  return type;
}

bool contains_resource(const Type* type) {
  type = type->without_arrays();
  return type->is_resource() || (type->is(TypeKind::Struct) && type->record->has_resources);
}

bool holds(const Type* type, bool (Type::*test)() const) {
  type = type->without_arrays();
  if (type->is_block() || type->is_patch()) return holds(type->element.type, test);
  if (!type->is(TypeKind::Struct)) return (type->*test)();
  return (type->record->base && holds(type->record->base, test)) ||
         std::ranges::any_of(type->record->fields,
                             [&](const Variable* field) { return holds(field->type.type, test); });
}

bool is_plain_data(const Type* type) {
  type = type->without_arrays();
  if (type->is_patch()) return is_plain_data(type->element.type);
  return type->is_numeric() || type->is(TypeKind::Enum) || (type->is(TypeKind::Struct) && type->record->is_plain_data);
}

bool has_bytes(const Type* type) {
  type = type->without_arrays();
  if (is_plain_data(type) || type->is(ObjectKind::BufferPointer) || type->is(TypeKind::Spirv)) return true;
  if (!type->is(TypeKind::Struct) || (type->record->base && !has_bytes(type->record->base))) return false;
  return std::ranges::all_of(type->record->fields, [](const Variable* field) { return has_bytes(field->type.type); });
}

const Type* TypeTable::make_numeric(ScalarKind scalar, uint32_t rows, uint32_t columns) {
  TypeKind kind = columns ? TypeKind::Vector : TypeKind::Scalar;
  if (rows) kind = TypeKind::Matrix;
  return arena_.make<Type>(Type{.kind = kind,
                                .scalar = scalar,
                                .rows = static_cast<uint8_t>(std::max(rows, 1U)),
                                .columns = static_cast<uint16_t>(std::max(columns, 1U))});
}

const Type* TypeTable::long_vector(ScalarKind lane, uint32_t lanes) {
  return intern({.kind = TypeKind::Vector,
                 .scalar = lane,
                 .columns = static_cast<uint16_t>(lanes),
                 .count = lanes,
                 .element = {scalar(lane)}});
}

const Type* TypeTable::intern(const Type& type) {
  uint64_t hash = hash_combine(reinterpret_cast<uintptr_t>(type.element.type), static_cast<uint64_t>(type.object));
  hash = hash_combine(hash, uint64_t{type.name.index} << 32 | type.count);
  for (const TemplateValue& argument : type.arguments) hash = hash_combine(hash, argument.hash());
  const uint32_t found = index_.find(hash, [&](uint32_t id) {
    const Type& known = *interned_[id - 1];
    return known.kind == type.kind && known.object == type.object && known.count == type.count &&
           known.element == type.element && known.name == type.name && known.length == type.length &&
           std::equal(known.arguments.begin(), known.arguments.end(), type.arguments.begin(), type.arguments.end());
  });
  if (found) return interned_[found - 1];
  Type* copy = arena_.make<Type>(type);
  if (!type.arguments.empty()) copy->arguments = arena_.copy(type.arguments);
  interned_.push_back(copy);
  index_.insert(hash, static_cast<uint32_t>(interned_.size()));
  return copy;
}

std::string TypeTable::text(std::span<const TemplateValue> arguments) const {
  std::string result;
  append_text(result, arguments);
  return result;
}

std::string TypeTable::text(const Type* type) const {
  std::string result;
  append_text(result, type);
  return result;
}

void TypeTable::append_text(std::string& text, std::span<const TemplateValue> arguments) const {
  text += '<';
  for (const TemplateValue& argument : arguments) {
    if (&argument != arguments.data()) text += ", ";
    if (text.size() > kLongestTypeText) {
      text += "...";
      break;
    }
    if (argument.named_template) {
      text += symbols_.text(argument.named_template->name);
    } else if (argument.is_value) {
      text += format_text("{}", argument.value);
    } else {
      if (argument.type.qualifiers.is_const) text += "const ";
      append_text(text, argument.type.type);
      if (argument.type.qualifiers.is_reference) text += '&';
    }
  }
  text += '>';
}

void TypeTable::append_text(std::string& text, const Type* type) const {
  const std::string_view scalar = kScalars[static_cast<size_t>(type->scalar)].name;
  const auto append = [&](std::string_view part) { text += part; };
  switch (type->kind) {
    case TypeKind::Error: return append("<error>");
    case TypeKind::Void: return append("void");
    case TypeKind::Scalar: return append(scalar);
    case TypeKind::Vector:
      if (type->is_long_vector()) return append(format_text("vector<{}, {}>", scalar, type->columns));
      return append(format_text("{}{}", scalar, type->columns));
    case TypeKind::Matrix: return append(format_text("{}{}x{}", scalar, type->rows, type->columns));
    case TypeKind::Array:
      append_text(text, type->without_arrays());
      for (; type->is(TypeKind::Array); type = type->element.type)
        append(type->count ? format_text("[{}]", type->count) : "[]");
      return;
    case TypeKind::Enum:
    case TypeKind::Struct:
      if (!type->record->name) return append(type->is(TypeKind::Enum) ? "unnamed enum" : "unnamed struct");
      append(symbols_.text(type->record->name));
      if (type->record->origin) append_text(text, type->record->arguments);
      return;
    case TypeKind::Object: {
      if (type->is(ObjectKind::SamplerState) && type->count) return append(symbols_.text(Symbol{type->count}));
      append(info_of(type->object).name);
      const TemplateValue arguments[] = {{type->element}, {{}, true, type->count}};
      if (type->element.type) append_text(text, std::span(arguments, type->is_patch() ? 2 : 1));
      return;
    }
    case TypeKind::String: return append("string");
    case TypeKind::Ignored: return append(symbols_.text(type->name));
    case TypeKind::HeapElement: return append("descriptor");
    case TypeKind::Heap: return append("descriptor heap");
    case TypeKind::Spirv: return append(format_text("vk::SpirvType<{}, ...>", type->count));
    case TypeKind::Function: {
      append_text(text, type->arguments[1].type.type);
      const size_t open = text.size();
      append_text(text, type->arguments.subspan(2));
      text[open] = '(';
      text.back() = ')';
      return;
    }
    case TypeKind::Dependent: return append("...");
    case TypeKind::SpirvOperand: append("vk::integral_constant"); return append_text(text, type->arguments);
  }
}

}  // namespace hlslc::frontend
