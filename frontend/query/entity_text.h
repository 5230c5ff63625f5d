#pragma once

#include "frontend/check/context.h"
#include "frontend/query/answers.h"

// Declared things as an editor shows them.
namespace hlslc::frontend {

template <typename Derived>
const Derived* entity_as(const Entity* entity) {
  return entity && entity->kind == Derived::kKind ? static_cast<const Derived*>(entity) : nullptr;
}

NameKind kind_of(const Entity& entity);
bool is_local(const Variable& variable);
// Line 0 for what is built in.
FilePosition position_of(const SourceManager& sources, SourceLocation location);

// As in "float4" or "int(int, out int)". Empty if it has an error.
std::string type_text(const Context& context, const Entity& entity);
// Without its initialiser or body.
std::string declaration_text(const Context& context, const Entity& entity);
// Of a function or a function template.
std::optional<CallSignature> signature_of(const Context& context, const Entity& entity);
// A constant of this type. Long lists are cut short.
std::string value_text(const Context& context, const ir::Module& module, ir::Value constant, const Type* type);

}  // namespace hlslc::frontend
