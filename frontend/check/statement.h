#pragma once

#include "frontend/check/context.h"

namespace hlslc::frontend {

// Checks a function's outermost block in the current scope, which holds the parameters.
const Statement* check_body(Context& context, const syntax::Statement& block, bool has_syntax_errors);

// Whether control can run off the end of these statements.
bool can_complete(Context& context, const Statement* first);

}  // namespace hlslc::frontend
