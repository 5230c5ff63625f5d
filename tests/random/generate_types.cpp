#include "tests/random/generator.h"

namespace hlslc::testing::random {
namespace {

constexpr uint32_t kLargestType = 20;

const Type* without_arrays(const Type* type) {
  return type->kind == Kind::Array ? without_arrays(type->members[0]) : type;
}

}  // namespace

const Type* Generator::any_number_type() {
  const Scalar scalar = one_of(scalars_);
  return number_type(scalar, chance(45) ? 1 : 2 + below(3));
}

// Later aggregates are the likeliest, since they hold the earlier ones.
const Type* Generator::any_data_type() {
  if (chance(20)) return any_number_type();
  return aggregates_[chance(50) ? data_type_count_ - 1 : below(data_type_count_)];
}

const Type* Generator::any_type() { return chance(60) ? any_number_type() : one_of(aggregates_); }

const Type* Generator::add_type(Kind kind, std::string name, std::vector<const Type*> members) {
  Type type{kind, members.empty() ? Scalar::Uint : members[0]->scalar, std::move(name), kind == Kind::Buffer};
  type.has_buffer = kind == Kind::Buffer;
  for (const Type* member : members) {
    type.size += member->size;
    type.has_buffer = type.has_buffer || member->has_buffer;
    type.orders.push_back(static_cast<MatrixOrder>(without_arrays(member)->kind == Kind::Matrix ? below(3) : 0));
  }
  type.members = std::move(members);
  return &types_.emplace_back(std::move(type));
}

const Type* Generator::add_matrix(Scalar scalar) {
  const uint32_t rows = 2 + below(3);
  const uint32_t columns = 2 + below(is_large_ ? 3 : 2);
  return add_type(Kind::Matrix, format_text("{}{}x{}", traits(scalar).name, rows, columns),
                  {rows, number_type(scalar, columns)});
}

void Generator::add_aggregate(bool holds_buffers) {
  const bool is_array = chance(30);
  std::vector<const Type*> members;
  if (holds_buffers) members.push_back(aggregates_[data_type_count_ + below(aggregates_.size() - data_type_count_)]);
  for (uint32_t size = 0, wanted = 2 + below(3); members.size() < wanted && size < kLargestType;
       size += members.back()->size) {
    members.push_back(is_array && !members.empty() ? members[0] : any_type());
  }
  aggregates_.push_back(
      add_type(is_array ? Kind::Array : Kind::Struct, format_text("T{}", aggregates_.size()), members));
}

// The first aggregate is always a float matrix.
void Generator::choose_data_types() {
  for (uint32_t scalar = 0; scalar < std::size(kScalars); ++scalar) {
    for (uint32_t lanes = 1; lanes <= 4; ++lanes) {
      const std::string suffix = lanes == 1 ? "" : std::to_string(lanes);
      types_.push_back({Kind::Number, static_cast<Scalar>(scalar), std::string(kScalars[scalar].name) + suffix, lanes});
    }
  }
  scalars_ = {Scalar::Uint, Scalar::Uint, Scalar::Int, Scalar::Float, Scalar::Float, Scalar::Bool};
  for (uint32_t count = below(3); count > 0; --count)
    scalars_.insert(scalars_.end(), 2, static_cast<Scalar>(4 + below(6)));
  aggregates_.push_back(add_matrix(Scalar::Float));
  if (const Scalar scalar = one_of(scalars_); scalar != Scalar::Float) aggregates_.push_back(add_matrix(scalar));
  for (uint32_t count = 1 + below(is_large_ ? 4 : 2); count > 0; --count) add_aggregate(false);
  data_type_count_ = aggregates_.size();
}

std::string Generator::fields_of(const Type* type, std::string_view prefix) const {
  constexpr std::string_view kOrders[] = {"", "row_major ", "column_major "};
  std::string text;
  for (size_t i = 0; i < type->members.size(); ++i) {
    const Type* member = type->members[i];
    std::string lengths;
    for (; type->orders[i] != MatrixOrder::Default && member->kind == Kind::Array; member = member->members[0]) {
      lengths += format_text("[{}]", member->members.size());
    }
    text +=
        format_text(" {}{} {}{}{};", kOrders[static_cast<size_t>(type->orders[i])], member->name, prefix, i, lengths);
  }
  return text;
}

std::string Generator::declare_types() const {
  std::string text;
  for (const Type* type : aggregates_) {
    if (type->kind == Kind::Array) {
      text += format_text("typedef {} {}[{}];\n", type->members[0]->name, type->name, type->members.size());
    } else if (type->kind == Kind::Struct) {
      const auto methods = method_declarations_.find(type);
      text += format_text("struct {} {{{}{} }};\n", type->name, fields_of(type, "m"),
                          methods == method_declarations_.end() ? "" : methods->second);
    }
  }
  return text;
}

}  // namespace hlslc::testing::random
