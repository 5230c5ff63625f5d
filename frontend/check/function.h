#pragma once

#include "frontend/check/context.h"

namespace hlslc::frontend {

// The signature as the current scope reads it. Declares nothing. `home` is the scope that the function belongs to.
Function* make_function(Context& context, const syntax::Declarators& written, Scope* home);
void declare_function(Context& context, const syntax::Declarators& written);
// Gives `function` the body of `definition`, a later declaration of it.
void adopt_definition(Context& context, Function& function, const Function& definition);
bool have_same_parameters(const Function& left, const Function& right);

// A template's instance gets its body checked once it is used.
void note_use(Context& context, Function& function, SourceLocation location);
void check_pending_bodies(Context& context);

}  // namespace hlslc::frontend
