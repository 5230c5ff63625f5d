#pragma once

#include "frontend/check/annotation.h"

namespace hlslc::frontend {

// Reports modifiers that this kind of declaration cannot have, or cannot have together.
void check_modifiers(Context& context, const syntax::TypeSpecifier& type, Subject subject);

}  // namespace hlslc::frontend
