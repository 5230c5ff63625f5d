#pragma once

#include "tools/cook/batch.h"

namespace hlslc::cook {

// Refuses a config that would put a blob or a header outside the folder, before anything is compiled.
void check_blob_names(const Job& job);

// The blobs and C headers that were asked for, each with the permutations of one shader. Those that would lack a
// permutation are left out, so that none mixes two versions of a shader.
std::vector<GatheredFile> plan_blobs(const Job& job, std::span<const Cooked> cooked);

}  // namespace hlslc::cook
