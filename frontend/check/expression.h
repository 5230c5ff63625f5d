#pragma once

#include "frontend/check/lookup.h"

namespace hlslc::frontend {

const Expression* check_expression(Context& context, const syntax::Expression& written);
// A name that has been looked up as a value.
const Expression* check_name(Context& context, const syntax::Expression& written, const Lookup& lookup);

// literal.cpp
const Expression* check_literal(Context& context, const syntax::Expression& written);
// A string literal is an array of its characters and a final zero where it is indexed, or passed as an array. Any other
// expression stays as it is.
const Expression* as_characters(Context& context, const Expression* value);

// access.cpp
const Expression* refer_to(Context& context, Variable& variable, SourceRange range);
const Expression* check_this(Context& context, SourceRange range);
// `object` is what stands before the dot, already checked.
const Expression* check_member(Context& context, const Expression* object, const syntax::Expression& written);
const Expression* check_index(Context& context, const syntax::Expression& written);
// The variable, `this`, buffer or texel that a place is part of.
const Expression* root_of(const Expression* place);
// Reports a place that cannot be written, and otherwise notes that its variable is.
bool require_writable(Context& context, const Expression* place, std::string_view action);

// FXC lets a cast or constructor of places be written to. Gives the expression as such a place, if it can be one.
const Expression* as_place(Context& context, const Expression* target);

// operator.cpp
const Expression* check_unary(Context& context, const syntax::Expression& written);
const Expression* check_binary(Context& context, const syntax::Expression& written);
const Expression* check_assignment(Context& context, const syntax::Expression& written);
const Expression* check_conditional(Context& context, const syntax::Expression& written);
// Evaluates all three, as select() does, and `?:` before HLSL 2021.
const Expression* make_select(Context& context, const Expression* condition, const Expression* if_true,
                              const Expression* if_false, SourceRange range);

// initialiser.cpp
const Expression* check_constructor(Context& context, const syntax::Expression& written);
// `type(arguments)`
const Expression* construct(Context& context, const Type* type, std::span<const Expression* const> arguments,
                            SourceRange range);
// An array of open size takes its size from the initialiser, whose type says so.
const Expression* check_initialiser(Context& context, const syntax::Expression& written, const Type* type);

}  // namespace hlslc::frontend
