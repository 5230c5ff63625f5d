#pragma once

#include "tools/cook/config.h"
#include "tools/cook/request.h"

namespace hlslc::cook {

// How many of each config line's permutations an editor is offered.
constexpr size_t kOfferedPermutations = 256;

// Writes the compile_commands.json that the request asks for, if any. Throws rather than replace any other file.
void write_compile_commands(const Request& request, const Config& config);

}  // namespace hlslc::cook
