#pragma once

#include "driver/cook/batch.h"

// The files that describe or gather a cook's modules. docs/cook.md defines them.
namespace hlslc::cook {

std::string format_manifest(const Config& config, const BatchOptions& options, const BatchResult& result);
std::string format_trace(const Config& config, const BatchResult& result);

// Writes ShaderMake's blobs, and returns their names. One that lacks a permutation is left out.
std::set<std::string> write_blobs(const Config& config, const BatchResult& result, const OutputFolder& folder);

}  // namespace hlslc::cook
