#pragma once

#include "driver/cook/batch.h"

namespace hlslc::cook {

void write_manifest(const Job& job, std::span<const Cooked> cooked, const Sink& sink);
// In Chrome's trace event format.
std::string format_trace(const Config& config, std::span<const CompileTime> times);

}  // namespace hlslc::cook
