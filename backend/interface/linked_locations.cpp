#include "backend/interface/linked_locations.h"

#include <algorithm>

#include "support/format.h"
#include "support/text.h"

namespace hlslc::backend {
namespace {

constexpr uint32_t kColours = 2;
constexpr uint32_t kTextureCoordinates = 16;
constexpr uint32_t kFirstOtherLocation = kColours + 8;

}  // namespace

std::optional<uint32_t> fixed_location(Semantic semantic) {
  if (same_but_for_case(semantic.name, "COLOR") && semantic.index < kColours) return semantic.index;
  if (same_but_for_case(semantic.name, "TEXCOORD") && semantic.index < kTextureCoordinates)
    return kColours + semantic.index;
  return std::nullopt;
}

uint32_t link_location(Linkage& linkage, Semantic semantic, bool is_per_patch, uint32_t count) {
  std::string name = format_text("{}{}", is_per_patch ? "patch " : "", semantic.name);
  std::ranges::transform(name, name.begin(), to_ascii_lower);
  const auto key = [&](uint32_t offset) { return format_text("{}{}", name, semantic.index + offset); };
  const auto is_free = [&](uint32_t first) {
    return std::ranges::none_of(linkage.locations, [&](const auto& taken) {
      return taken.second >= first && taken.second - first < count && taken.first != key(taken.second - first);
    });
  };
  const std::optional<uint32_t> fixed = fixed_location(semantic);
  uint32_t first = kFirstOtherLocation;
  if (const auto known = linkage.locations.find(key(0)); known != linkage.locations.end()) {
    first = known->second;
  } else if (fixed && !is_per_patch && is_free(*fixed)) {
    first = *fixed;
  } else {
    while (!is_free(first)) ++first;
  }
  for (uint32_t offset = 0; offset < count; ++offset) linkage.locations.emplace(key(offset), first + offset);
  return first;
}

}  // namespace hlslc::backend
