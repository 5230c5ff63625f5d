#pragma once

#include "frontend/check/context.h"

namespace hlslc::frontend {

// Checks every declaration and body, and finds the entry points.
void check_unit(Context& context, const syntax::List<syntax::Declaration>& declarations);

}  // namespace hlslc::frontend
