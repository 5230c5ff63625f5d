#pragma once

#include "frontend/check/call.h"
#include "frontend/check/type_name.h"

// Instantiation is the ordinary check of a template's syntax, in a scope that binds its parameters.
namespace hlslc::frontend {

// template.cpp
void declare_template(Context& context, const syntax::Template& written);
// Finds bodies for instances that were used before their template was defined.
void define_awaited_instances(Context& context);

// instantiation.cpp
// The struct, alias or variable that `name<...>` stands for. None after an error.
Entity* instantiate(Context& context, Template& origin, const syntax::Name& name);
void define_instance(Context& context, Record& record, SourceLocation wanted_at);
void define_outside_member(Context& context, Record& instance, const Pattern& member);
const Instantiation* begin_instantiation(Context& context, const Template& origin,
                                         std::span<const TemplateValue> arguments, SourceLocation wanted_at);

// A value for each template parameter, as far as it is known.
using Deduced = SmallVector<std::optional<TemplateValue>, 4>;
// None if the substitution fails, which is no error. `reason` then says why.
Function* instantiate_function(Context& context, Template& origin, const Deduced& arguments, SourceLocation wanted_at,
                               std::string* reason);

// deduction.cpp
// `specificity` counts what the patterns pin down, and so orders templates that fit equally well.
Function* deduce_call(Context& context, Template& origin, const Call& call, int& specificity, std::string* reason);
// Matches `name<patterns>` against an instance's arguments.
bool deduce_arguments(Context& context, const Pattern& pattern, const syntax::Name& name,
                      std::span<const TemplateValue> arguments, Deduced& deduced, int& specificity);

// The declaration under all `template <...>` headers, and the name that it declares.
const syntax::Declarators* pattern_of(const syntax::Template& written);
const syntax::Name* declared_name(const syntax::Declarators& pattern);

}  // namespace hlslc::frontend
