#pragma once

#include <optional>

#include "backend/interface/semantics.h"
#include "backend/linkage.h"

namespace hlslc::backend {

// COLOR0 and COLOR1 are at 0 and 1, and TEXCOORDn at 2 + n, in every effect.
std::optional<uint32_t> fixed_location(Semantic semantic);

// The first of `count` locations for a semantic and those after it: where the pass already has it, or else its fixed
// place, or else the first free place after those of TEXCOORD0 to TEXCOORD7.
uint32_t link_location(Linkage& linkage, Semantic semantic, bool is_per_patch, uint32_t count);

}  // namespace hlslc::backend
