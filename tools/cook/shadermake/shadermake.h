#pragma once

#include "tools/cook/cook.h"

// hlslc in ShaderMake's place: its command line and its files, over the cook's batch.
namespace hlslc::cook::shadermake {

// These take the program's arguments, with its name first.
// Whether the program has ShaderMake's name, or its first argument is --compat=shadermake.
bool is_requested(std::span<const std::string> arguments);
driver::CommandOutcome run(std::span<const std::string> arguments, const Display& display = {});

}  // namespace hlslc::cook::shadermake
