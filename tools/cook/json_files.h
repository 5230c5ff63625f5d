#pragma once

#include "tools/cook/batch.h"

namespace hlslc::cook {

constexpr std::string_view kManifestName = "manifest.json";
constexpr std::string_view kTraceStart = R"({"traceEvents":[)";

// Gives each permutation that failed the product that the last manifest listed for it, if its files are intact.
std::vector<Cooked> with_last_good(const Job& job, std::span<const Cooked> cooked, std::span<const Listed> listed);

std::vector<Listed> write_manifest(const Job& job, std::span<const Cooked> cooked, const Sink& sink);
// In Chrome's trace event format.
std::string format_trace(const Config& config, std::span<const CompileTime> times);

}  // namespace hlslc::cook
