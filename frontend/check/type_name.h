#pragma once

#include "frontend/check/lookup.h"

// From types as written to types.
namespace hlslc::frontend {

// Also defines a struct or enum that the specifier holds.
QualifiedType resolve_type(Context& context, const syntax::TypeSpecifier& specifier);
QualifiedType resolve_type_name(Context& context, const syntax::Name& name, const Lookup& lookup);
// The type with the specifier's modifiers, such as `const`.
QualifiedType with_modifiers(Context& context, QualifiedType type, const syntax::TypeSpecifier& specifier);
// Also passes on the capabilities and extensions that the alias asks for.
QualifiedType use_alias(Context& context, const Alias& alias);
// The first dimension may be left open.
const Type* with_dimensions(Context& context, const Type* element, const syntax::List<syntax::Expression>& dimensions);

using TemplateValues = SmallVector<TemplateValue, 4>;
// False after an error.
bool resolve_template_arguments(Context& context, const syntax::TemplateArgument* first, TemplateValues& values);
bool resolve_template_argument(Context& context, const syntax::TemplateArgument& argument, TemplateValue& value);

}  // namespace hlslc::frontend
