// What FXC allows in a signature and DXC does not.

#include <algorithm>

#include "backend/interface/signature.h"
#include "ir/spirv.h"
#include "support/text.h"

namespace hlslc::backend {

const SystemValue* Signature::legacy_meaning(const Varying& varying) const {
  if (!rules_.has_legacy_semantics && !interface_.linkage) return nullptr;
  const SystemValue* meaning = find_legacy_value(split_semantic(varying.semantic), varying.port);
  if (!meaning || !is_output(varying) || varying.port == port::PixelOut) return meaning;
  if (meaning->built_in == spv::BuiltInPointSize && !rules_.has_legacy_point_size) return nullptr;
  // POSITION and PSIZE are built-ins only in the last stage before the rasteriser. `prefer_modern_position` also makes
  // POSITION ordinary again if there is an SV_Position.
  const bool is_last = interface_.linkage ? interface_.linkage->feeds_rasteriser : varying.port == port::VertexOut;
  const bool fits = scalar_count(module_.types, varying.type) == meaning->lanes;
  return is_last && fits ? meaning : nullptr;
}

void Signature::prefer_modern_position() {
  const auto is_position = [](const Varying& varying) {
    return varying.built_in == spv::BuiltInPosition && is_output(varying);
  };
  if (std::ranges::count_if(varyings(), is_position) < 2) return;
  for (Varying& varying : varyings()) {
    if (!is_position(varying) || varying.meaning->name != "POSITION") continue;
    varying.meaning = find_system_value("", varying.port);
    varying.built_in = kNoBuiltIn;
  }
}

// FXC lets several inputs name one semantic. The widest of them owns the variable.
const Varying& Signature::owner_of(const Varying& varying) const {
  const Varying* owner = &varying;
  if (!rules_.inputs_may_share_semantic || is_output(varying) || varying.built_in != kNoBuiltIn) return varying;
  const Semantic wanted = split_semantic(varying.semantic);
  for (const Varying& other : varyings()) {
    const Semantic semantic = split_semantic(other.semantic);
    if (other.port != varying.port || semantic.index != wanted.index || !same_but_for_case(semantic.name, wanted.name))
      continue;
    const auto rank = [&](const Varying* candidate) {
      return std::pair(scalar_count(module_.types, candidate->type), owner - candidate);
    };
    if (rank(&other) > rank(owner)) owner = &other;
  }
  return *owner;
}

}  // namespace hlslc::backend
