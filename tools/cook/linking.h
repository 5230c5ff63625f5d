#pragma once

#include "tools/cook/batch.h"

namespace hlslc::cook {

// Checks the pipelines among the permutations that compiled, for --link. False if that gives an error.
bool link_pipelines(const Job& job, std::span<const Cooked> cooked, std::vector<driver::Message>& messages);

}  // namespace hlslc::cook
