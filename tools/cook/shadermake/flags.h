#pragma once

#include "tools/cook/config.h"
#include "tools/cook/shadermake/settings.h"

// The flags that ShaderMake gives to DXC.
namespace hlslc::cook::shadermake {

// Those that are the same for every line.
std::vector<std::string> common_flags(const Settings& settings);
// Those of -X, which come after a line's -O and -D.
std::vector<std::string> extra_flags(const Settings& settings);
// Turns a line of the config into what is compiled for it: the source's whole path, and the rest of its flags.
Config::Completion line_completion(const Settings& settings);

}  // namespace hlslc::cook::shadermake
