#pragma once

#include "tools/cook/batch.h"

namespace hlslc::cook {

// The file that include/hlslc/pack.h reads.
void write_pack(const Job& job, std::span<const Cooked> cooked, const Sink& sink);

}  // namespace hlslc::cook
