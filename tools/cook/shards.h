#pragma once

#include "tools/cook/batch.h"

namespace hlslc::cook {

// The file in a shard's folder that tells the merge what each permutation compiled to.
GatheredFile plan_shard_index(const Job& job, std::span<const Cooked> cooked);

// Copies the files of the request's shards into the job's folder. They must be all the shards of one cook of its
// config.
BatchResult merge_shards(const Job& job, std::vector<driver::Message>& messages);

}  // namespace hlslc::cook
