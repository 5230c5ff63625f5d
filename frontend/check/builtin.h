#pragma once

#include "frontend/check/lookup.h"

// The types and constants that need no declaration. Each is made when it is first named.
namespace hlslc::frontend {

// For a type name that lookup did not find. Reports it as unknown if it is not built in.
QualifiedType resolve_builtin_type(Context& context, const syntax::Name& name, const Lookup& lookup);
// A built-in type's name, with its template arguments resolved.
struct BuiltinName {
  syntax::Word word;
  std::span<const TemplateValue> arguments;
};
QualifiedType instantiate_builtin(Context& context, WordMeaning meaning, const BuiltinName& name);
// What a name that no declaration explains means as a type.
WordMeaning builtin_meaning(Context& context, const syntax::Name& name, const Lookup& lookup);
// RayDesc or BuiltInTriangleIntersectionAttributes.
const Type* builtin_struct(Context& context, SpecialType which);
// What `half` and the minimum-precision types are under the options.
ScalarKind effective_scalar(const Context& context, ScalarKind written);

// Reports a long vector in a type that is to be part of `place`, which is of the shader's interface.
void refuse_model_6_9_types(Context& context, const Type* type, SourceLocation location, std::string_view place);

// None if there is no such constant.
const Expression* find_builtin_constant(Context& context, std::string_view name, SourceRange range);

struct NamedConstant {
  std::string_view name;
  uint32_t value;
};

std::span<const NamedConstant> builtin_constants();

}  // namespace hlslc::frontend
