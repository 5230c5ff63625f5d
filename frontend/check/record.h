#pragma once

#include "frontend/check/context.h"

// Structs and enums.
namespace hlslc::frontend {

Record* make_struct(Context& context, syntax::Word name);
// The struct of that name in the current scope, which is declared if it is new.
Record* declare_struct(Context& context, syntax::Word name);
const Type* define_type(Context& context, const syntax::Declaration& definition);
// Defines a struct that has been declared, perhaps in another scope. Inside an instance, that waits until it is needed.
const Type* define_declared_struct(Context& context, Record& record, const syntax::Struct& definition);
// Checks the bases and members, which see the current scope.
void define_struct(Context& context, Record& record, const syntax::Struct& definition);
// Lays the fields out in the lowered struct and completes it.
void finish_struct(Context& context, Record& record, std::span<Variable* const> fields);

// Both instantiate the type first, if it is a template's instance that has not been defined yet.
bool is_complete(Context& context, const Type* type, SourceLocation wanted_at = {});
bool require_complete(Context& context, const Type* type, SourceRange range);

}  // namespace hlslc::frontend
