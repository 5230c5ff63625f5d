#pragma once

#include "frontend/check/context.h"

namespace hlslc::frontend {

// Checks declarations that more will follow, with their bodies.
void check_declarations(Context& context, const syntax::List<syntax::Declaration>& declarations);
// The same for the last ones. Then checks the templates' instances and finds the entry points.
void check_unit(Context& context, const syntax::List<syntax::Declaration>& declarations);

}  // namespace hlslc::frontend
