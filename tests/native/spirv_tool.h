#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace hlslc::testing {

// Runs a command such as spirv-link on the modules, and returns the module that it writes.
std::vector<uint32_t> run_spirv_tool(std::string_view command, const std::vector<std::vector<uint32_t>>& modules);

}  // namespace hlslc::testing
