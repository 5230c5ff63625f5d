#pragma once

#include <functional>
#include <span>
#include <string>

#include "driver/command.h"

namespace hlslc::cook {

// Shows text at once, while the cook goes on.
using Display = std::function<void(std::string_view text)>;

// `hlslc cook`. The arguments are those after "cook".
driver::CommandOutcome run_cook(std::span<const std::string> arguments, const Display& display = {});

}  // namespace hlslc::cook
