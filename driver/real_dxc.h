#pragma once

#include <optional>
#include <span>
#include <string>

#include "driver/command.h"

// Requests for DXIL go to the copy of DXC that the environment variable HLSLC_DXC names.
namespace hlslc::driver {

enum class DxcPart : uint8_t { Program, Library };

// The variable's value. Empty if no DXC is named.
std::string named_dxc();
// `named` is either part, or a folder that holds them. Empty if this part is not there.
std::string find_dxc_part(const std::string& named, DxcPart part);

// Whether DXC would write SPIR-V for these arguments.
bool asks_for_spirv(std::span<const std::string> arguments);

// Runs the real DXC, or says why it cannot. Nothing if the command line is one for hlslc itself.
std::optional<CommandOutcome> forward_to_dxc(std::span<const std::string> arguments);

}  // namespace hlslc::driver
