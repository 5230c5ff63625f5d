#include "ir/type.h"

#include <algorithm>

#include "support/small_vector.h"

namespace hlslc::ir {

TypeTable::TypeTable() {
  types_.reserve(128);
  types_.emplace_back();
  for (uint32_t i = 0; i < kScalarCount; ++i) {
    const auto scalar = static_cast<Scalar>(i);
    types_.push_back({TypeKind::Scalar, scalar, 1});
    for (uint32_t lanes = 2; lanes <= 4; ++lanes)
      types_.push_back({TypeKind::Vector, scalar, lanes, numeric_type(scalar)});
  }
}

Type TypeTable::intern(const TypeInfo& info) {
  const uint64_t hash = hash_combine(hash_combine(static_cast<uint64_t>(info.kind) << 32 | info.count, 0),
                                     uint64_t{info.element.index} << 32 | info.detail);
  if (const uint32_t found = index_.find(hash, [&](uint32_t id) { return types_[id] == info; })) return {found};
  const auto id = static_cast<uint32_t>(types_.size());
  types_.push_back(info);
  index_.insert(hash, id);
  return {id};
}

Type TypeTable::matrix(Type row, uint32_t rows) {
  return intern({TypeKind::Matrix, types_[row.index].scalar, rows, row});
}
Type TypeTable::array(Type element, uint32_t count, SpecialisedId length) {
  return intern({TypeKind::Array, {}, count, element, length.index});
}
Type TypeTable::pointer(Type pointee) { return intern({TypeKind::Pointer, {}, 0, pointee}); }
Type TypeTable::address(Type pointee, uint32_t alignment) {
  return intern({TypeKind::Address, {}, alignment, pointee});
}
Type TypeTable::ray_query() { return intern({TypeKind::RayQuery}); }
Type TypeTable::opaque(uint32_t index) { return intern({TypeKind::Opaque, {}, 0, {}, index}); }

Type TypeTable::resource(ResourceInfo info, Type element) {
  const auto index = static_cast<uint32_t>(std::find(resources_.begin(), resources_.end(), info) - resources_.begin());
  if (index == resources_.size()) resources_.push_back(info);
  return intern({TypeKind::Resource, {}, 0, element, index});
}

Type TypeTable::tuple(std::span<const Type> members) {
  for (const Type known : tuples_) {
    const std::span<const Field> known_fields = fields(known);
    if (std::equal(members.begin(), members.end(), known_fields.begin(), known_fields.end(),
                   [](Type member, const Field& field) { return member == field.type; })) {
      return known;
    }
  }
  SmallVector<Field> unnamed_fields;
  for (const Type member : members) unnamed_fields.push_back({member});
  const Type type = declare_struct({});
  define_struct(type, unnamed_fields);
  tuples_.push_back(type);
  return type;
}

Type TypeTable::declare_struct(Symbol name) {
  types_.push_back({TypeKind::Struct, {}, 0, {}, static_cast<uint32_t>(structs_.size())});
  structs_.push_back({name});
  return {static_cast<uint32_t>(types_.size() - 1)};
}

void TypeTable::define_struct(Type type, std::span<const Field> fields) {
  types_[type.index].count = static_cast<uint32_t>(fields.size());
  StructInfo& info = structs_[types_[type.index].detail];
  info.fields.assign(fields.begin(), fields.end());
  info.contains_resource =
      std::any_of(fields.begin(), fields.end(), [&](const Field& field) { return contains_resource(field.type); });
}

Type TypeTable::without_arrays(Type type) const {
  while (types_[type.index].kind == TypeKind::Array) type = types_[type.index].element;
  return type;
}

bool TypeTable::contains_resource(Type type) const {
  const TypeInfo& info = types_[without_arrays(type).index];
  return info.kind == TypeKind::Resource || (info.kind == TypeKind::Struct && structs_[info.detail].contains_resource);
}

}  // namespace hlslc::ir
