#pragma once

#include <functional>
#include <string_view>

#include "ir/module.h"

namespace hlslc::ir {

// Told the name of each pass that has just run.
using PassObserver = std::function<void(std::string_view pass)>;

// Optimises as far as the options ask and legalises in any case. The roots are each entry point's `function`, exported
// functions and state blocks; every function they no longer reach is left with an empty body.
//
// Afterwards, unless it reported an error:
// - only calls of `no_inline` functions remain, and those take and return no resources;
// - every handle is a load of a descriptor global, perhaps through accesses, and never a param, result or member;
// - every pointer is a variable, global, parameter, `buffer_data`, `counter_of`, `texel_pointer` or `address_data`,
//   perhaps through accesses;
// - no `precise` marker, no `block` and no code that cannot be reached remains;
// - every exit and continue is one that SPIR-V allows: to the innermost `if` from directly inside it, to the innermost
//   switch through `if`s, or to the innermost loop through `if`s and switches.
void optimise(Module& module, const PassObserver& observer = {});

// Runs one pass on every function, for tests. The names are those that an observer is told, and "optimise" for all.
// Returns false if there is no such pass.
bool run_pass(Module& module, std::string_view name);

}  // namespace hlslc::ir
