#pragma once

#include "frontend/check/context.h"

namespace hlslc::frontend {

// Checks declarations that more will follow, with their bodies.
void check_declarations(Context& context, const syntax::List<syntax::Declaration>& declarations);
// The same for the last ones. Then checks the templates' instances and finds the entry points.
void check_unit(Context& context, const syntax::List<syntax::Declaration>& declarations);
// Gives the earlier parts' messages that depend on what is called. `check_unit` begins with this.
void replay_conditional_reports(Context& context);

}  // namespace hlslc::frontend
