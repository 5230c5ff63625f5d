#include "frontend/intrinsics/intrinsic.h"

#include <algorithm>

namespace hlslc::frontend {
namespace {

using Table = std::span<const Intrinsic> (*)();

constexpr Table kFunctions[] = {math_intrinsics,   matrix_intrinsics, bit_intrinsics, stage_intrinsics,
                                memory_intrinsics, wave_intrinsics,   ray_intrinsics, legacy_intrinsics};
constexpr Table kMethods[] = {texture_methods, buffer_methods, stage_methods, ray_query_methods};

std::span<const Table> tables_for(const Type* object) { return object ? std::span<const Table>(kMethods) : kFunctions; }
bool belongs_to(const Intrinsic& row, const Type* object) { return !object || (row.owners & objects(object->object)); }

}  // namespace

uint32_t IntrinsicCall::constant_argument(size_t index) const {
  if (arguments[index].is_constant()) return static_cast<uint32_t>(constants[arguments[index]].bits);
  builder.module.compilation.diagnostics.error(source.range, "argument {} of '{}' must be a constant", index + 1,
                                               row.name);
  return 0;
}

std::span<const Intrinsic> find_intrinsic(const Type* object, std::string_view name) {
  if (name.empty()) return {};
  // Length and first letter turn nearly every row away before any text is compared.
  const auto has_name = [&](const Intrinsic& row) {
    return row.name.size() == name.size() && row.name[0] == name[0] && row.name == name;
  };
  for (const Table table : tables_for(object)) {
    const std::span<const Intrinsic> rows = table();
    const auto first = std::find_if(rows.begin(), rows.end(),
                                    [&](const Intrinsic& row) { return has_name(row) && belongs_to(row, object); });
    if (first != rows.end()) return {first, std::find_if_not(first, rows.end(), has_name)};
  }
  return {};
}

void suggest_intrinsics(const Type* object, Suggester& suggester) {
  for (const Table table : tables_for(object)) {
    for (const Intrinsic& row : table()) {
      if (belongs_to(row, object)) suggester.consider(row.name);
    }
  }
}

}  // namespace hlslc::frontend
