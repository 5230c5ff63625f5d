#pragma once

#include <cstdint>
#include <string>

namespace hlslc::driver {

// As in "0.1.0".
const char* version();
// "unknown" if the sources came neither from git nor from a release.
const char* commit();
// The number of commits that lead to it, or 0.
uint32_t commit_count();
// What --version prints.
std::string version_text();
// Equal for two builds that compile alike, on whatever platform: it covers the sources and the validator's version.
std::string compiler_identity();

}  // namespace hlslc::driver
