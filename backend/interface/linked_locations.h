#pragma once

#include <optional>

#include "backend/interface/semantics.h"
#include "backend/linkage.h"

namespace hlslc::backend {

// COLOR0 and COLOR1 are at 0 and 1, and TEXCOORDn at 2 + n, in every effect.
std::optional<uint32_t> fixed_location(Semantic semantic);

// The first of `count` locations for a semantic. It is the one that the pass has already assigned, or else the fixed
// one, or else the first free one after TEXCOORD7's.
uint32_t link_location(Linkage& linkage, Semantic semantic, bool is_per_patch, uint32_t count);

}  // namespace hlslc::backend
