#pragma once

#include "frontend/check/context.h"

namespace hlslc::frontend {

// What a parameter keeps as its initialiser. In a template's instance, a default argument need only be valid once a
// call leaves the argument out, so there this returns a placeholder that is checked then.
const Expression* declare_default_argument(Context& context, const syntax::Expression& written, const Type* type);
const Expression* default_argument_of(Context& context, Variable& parameter, SourceLocation wanted_at);

}  // namespace hlslc::frontend
