#pragma once

#include "tools/cook/batch.h"

namespace hlslc::cook {

constexpr std::string_view kBlobSignature = "NVSP";

// A permutation's defines, sorted and joined by spaces.
std::string blob_key(std::vector<std::string> defines);
// What a blob holds for one permutation.
std::string blob_entry(std::string_view key, std::string_view module);
// The name of a C array, from that of a file.
std::string c_name_for(std::string_view name);

// Refuses a config that would put a blob or a header outside the folder, before anything is compiled.
void check_blob_names(const Job& job);

// The requested blobs and C headers, each with all the permutations of one shader. A shader with a failed permutation
// is left out, so that no file mixes two versions of it.
std::vector<GatheredFile> plan_blobs(const Job& job, std::span<const Cooked> cooked);

}  // namespace hlslc::cook
