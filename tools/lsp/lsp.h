#pragma once

#include "driver/command.h"

namespace hlslc::lsp {

// `hlslc lsp`, with the arguments after that word.
driver::CommandOutcome run_lsp(std::span<const std::string> arguments);

}  // namespace hlslc::lsp
