#pragma once

#include "driver/command.h"

namespace hlslc::driver {

// Runs `hlslc link`. The arguments are those after that word.
CommandOutcome run_link(std::span<const std::string> arguments);

}  // namespace hlslc::driver
