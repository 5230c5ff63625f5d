#pragma once

#include "frontend/check/context.h"

namespace hlslc::frontend {

using Declared = SmallVector<Variable*>;

// Adds to `declared` the fields of a struct's member, or the locals of a statement.
void check_declaration(Context& context, const syntax::Declaration& written, Declared* declared);

// variable.cpp
void declare_variable(Context& context, const syntax::Declarators& group, const syntax::Declarator& declarator,
                      QualifiedType type, Declared* declared);
// Makes a member of $Globals that stands in for an entry point's `uniform` parameter.
Variable& declare_uniform(Context& context, const Variable& parameter);

}  // namespace hlslc::frontend
