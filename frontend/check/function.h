#pragma once

#include "frontend/check/type_name.h"

namespace hlslc::frontend {

// The signature as the current scope reads it. Declares nothing. `home` is the scope that the function belongs to.
Function* make_function(Context& context, const syntax::Declarators& written, Scope* home);
void declare_function(Context& context, const syntax::Declarators& written);
// Gives `function` the body of `definition`, a later declaration of it.
void adopt_definition(Context& context, Function& function, const Function& definition);
bool have_same_parameters(const Function& left, const Function& right);
bool have_same_result(const Function& left, const Function& right);

// Function types.
bool is_output(const syntax::Declarators& parameter);
// Adds the result and then the parameters, without their qualifiers. They may be dependent.
void resolve_signature_types(Context& context, const syntax::Declarators& written, TemplateValues& types);
const Type* resolve_function_type(Context& context, QualifiedType result, const syntax::Declarator& function);
const Type* type_of(Context& context, Function& function, SourceLocation location);

// function_body.cpp
void queue_body(Context& context, Function& function);
// A template's instance gets its body checked only if it is used.
void note_use(Context& context, Function& function, SourceLocation location);
// Checks the body of a function whose return type is `auto`. False after an error.
bool deduce_result(Context& context, Function& function, SourceLocation location);
void check_pending_bodies(Context& context);
// At the end of the file: the bodies of the instances that were used, and the static members that these use.
void check_wanted_instances(Context& context);

}  // namespace hlslc::frontend
