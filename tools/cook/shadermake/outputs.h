#pragma once

#include "tools/cook/batch.h"
#include "tools/cook/shadermake/settings.h"

// The files that ShaderMake writes, under its names.
namespace hlslc::cook::shadermake {

// `lines` is the config as it was written, which names the files. A file that would hold a failed permutation is left
// as it was, and so is one that already has the right content. Returns how many were written.
size_t write_outputs(const Settings& settings, const Config& lines, const Job& job, std::span<const Cooked> cooked);

}  // namespace hlslc::cook::shadermake
