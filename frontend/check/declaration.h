#pragma once

#include "frontend/check/context.h"

namespace hlslc::frontend {

using Declared = SmallVector<Variable*>;

// Adds to `declared` the fields of a struct's member, or the locals of a statement.
void check_declaration(Context& context, const syntax::Declaration& written, Declared* declared);

// variable.cpp
void declare_variable(Context& context, const syntax::Declarators& group, const syntax::Declarator& declarator,
                      QualifiedType type, Declared* declared);

// effect.cpp
void check_state_block(Context& context, Variable& variable, const syntax::Deferred& braces);
void check_technique(Context& context, const syntax::Container& technique);

}  // namespace hlslc::frontend
