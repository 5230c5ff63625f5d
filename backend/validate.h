#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "support/compilation.h"

namespace hlslc::backend {

// Checks a module with SPIRV-Tools. It is an error if the module is invalid, or uses what SPIRV-Tools cannot parse.
void validate(Compilation& compilation, std::span<const uint32_t> words);
// The verdict alone.
bool is_valid(const TargetOptions& target, std::span<const uint32_t> words);

// As in "v2025.1".
const char* validator_version();

// The module as assembly. Where it has line information, each source line precedes its instructions as a comment.
std::string disassemble(Compilation& compilation, std::span<const uint32_t> words);
// As the assembly spells it. Empty if SPIRV-Tools does not know it.
std::string capability_name(uint32_t capability);

}  // namespace hlslc::backend
