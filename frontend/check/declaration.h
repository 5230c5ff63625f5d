#pragma once

#include "frontend/check/context.h"

namespace hlslc::frontend {

using Declared = SmallVector<Variable*>;

// Adds to `declared` the fields of a struct's member, or the locals of a statement.
void check_declaration(Context& context, const syntax::Declaration& written, Declared* declared);
// Declares nothing. `type` is what the group's specifier means.
Alias* make_alias(Context& context, const syntax::Declarators& group, const syntax::Declarator& declarator,
                  QualifiedType type);

// variable.cpp
void declare_variable(Context& context, const syntax::Declarators& group, const syntax::Declarator& declarator,
                      QualifiedType type, Declared* declared);
void declare_auto_variables(Context& context, const syntax::Declarators& group, Declared* declared);
// The type that `auto` takes from a value. It must be `known`, if an earlier value has decided it.
const Type* deduce_auto(Context& context, const Expression* value, const Type* known);
// An instance or specialisation of a variable template. Its name stays the template's, so it is not declared.
Variable* make_variable_instance(Context& context, const syntax::Declarators& group, bool is_static);
void define_postponed_static(Context& context, Variable& member, SourceLocation wanted_at);
// Makes a member of $Globals that stands in for an entry point's `uniform` parameter.
Variable& declare_uniform(Context& context, const Variable& parameter);

}  // namespace hlslc::frontend
