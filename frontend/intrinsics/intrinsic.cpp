#include "frontend/intrinsics/intrinsic.h"

#include <algorithm>
#include <array>

#include "support/messages/lower.h"

namespace hlslc::frontend {
namespace {

using Table = std::span<const Intrinsic> (*)();

constexpr Table kFunctions[] = {math_intrinsics,   matrix_intrinsics, bit_intrinsics, stage_intrinsics,
                                memory_intrinsics, wave_intrinsics,   ray_intrinsics, legacy_intrinsics};
constexpr Table kMethods[] = {texture_methods, buffer_methods, stage_methods, ray_query_methods, node_methods};

std::span<const Table> tables_for(const Type* object) { return object ? std::span<const Table>(kMethods) : kFunctions; }
bool belongs_to(const Intrinsic& row, const Type* object) { return !object || is_method_of(row, object->object); }

constexpr size_t kOutlineCount = 2048;

size_t outline_of(std::string_view name) {
  return (name.size() * 67 + static_cast<uint8_t>(name.front()) * 331 + static_cast<uint8_t>(name.back())) %
         kOutlineCount;
}

// An outline is a cheap hash of a name. For each outline, this has a bit for each table that contains such a name.
std::array<uint8_t, kOutlineCount> index_by_outline(std::span<const Table> tables) {
  static_assert(std::size(kFunctions) <= 8);
  std::array<uint8_t, kOutlineCount> bits{};
  for (size_t i = 0; i < tables.size(); ++i) {
    for (const Intrinsic& row : tables[i]()) bits[outline_of(row.name)] |= 1 << i;
  }
  return bits;
}

}  // namespace

uint32_t IntrinsicCall::constant_argument(size_t index) const {
  if (arguments[index].is_constant()) return static_cast<uint32_t>(constants[arguments[index]].bits);
  builder.module.compilation.diagnostics.report(source.range, msg::argument_not_constant(index + 1, row.name));
  return 0;
}

void IntrinsicCall::require_model(int minor) const {
  Compilation& compilation = builder.module.compilation;
  if (!compilation.options.profile.at_least(6, minor))
    compilation.diagnostics.report(source.location, msg::intrinsic_needs_model(row.name, minor));
}

std::vector<std::span<const Intrinsic>> intrinsic_tables() {
  std::vector<std::span<const Intrinsic>> tables;
  for (const Table table : kFunctions) tables.push_back(table());
  for (const Table table : kMethods) tables.push_back(table());
  return tables;
}

std::span<const Intrinsic> find_intrinsic(const Type* object, std::string_view name) {
  if (name.empty()) return {};
  // Most look-ups are for the user's own functions, which this index rejects without searching a table.
  static const auto kFunctionTablesByOutline = index_by_outline(kFunctions);
  const uint32_t candidates = object ? UINT32_MAX : kFunctionTablesByOutline[outline_of(name)];
  // Comparing the length and first letter rejects nearly every row without a string comparison.
  const auto has_name = [&](const Intrinsic& row) {
    return row.name.size() == name.size() && row.name[0] == name[0] && row.name == name;
  };
  const std::span<const Table> tables = tables_for(object);
  for (size_t i = 0; i < tables.size(); ++i) {
    if (!(candidates >> i & 1)) continue;
    const std::span<const Intrinsic> rows = tables[i]();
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
