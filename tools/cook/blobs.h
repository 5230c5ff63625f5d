#pragma once

#include "tools/cook/batch.h"

namespace hlslc::cook {

// Refuses a config that would put a blob or a header outside the folder, before anything is compiled.
void check_blob_names(const Job& job);

// The requested blobs and C headers, each with all the permutations of one shader. A shader with a failed permutation
// is left out, so that no file mixes two versions of it.
std::vector<GatheredFile> plan_blobs(const Job& job, std::span<const Cooked> cooked);

}  // namespace hlslc::cook
