#pragma once

#include "frontend/check/context.h"

// Warnings about valid code. One that has DXC's name fires only where DXC's does, since -WX makes it an error. The rest
// are advice, and fire only where the code cannot be right.
namespace hlslc::frontend {

// warnings.cpp
// Where the dialect is not DXC's, -WX must not stop a build that passed with its own compiler, so this gives advice.
void warn(Context& context, SourceRange range, MessageText message);
// A macro is written for many uses, and odd code in one of them is no sign of a mistake.
bool is_in_macro(const Context& context, SourceLocation location);
// Whether the code being checked is under a constant condition that fails.
bool is_dead(Context& context);
// Also in a template's instance, and after a constant test. Such code is often wrong for the values at hand.
bool may_be_dead(Context& context);
const syntax::Expression& without_parentheses(const syntax::Expression& written);

// precedence.cpp
void warn_of_precedence(Context& context, const syntax::Expression& binary, const Expression* left,
                        const Expression* right);
void warn_of_choice_precedence(Context& context, const syntax::Expression& choice, const Expression* condition);
void warn_of_condition(Context& context, const syntax::Expression& condition);
// For an initialiser, an argument or a returned value.
void warn_of_comma(Context& context, const syntax::Expression& value);

// statements.cpp
// `statement` is an `if`, a `switch` or a loop.
void warn_of_body(Context& context, const syntax::Statement& statement);
void warn_of_switch(Context& context, const Expression* selector, const Statement* first_in_body,
                    SourceLocation location);
void warn_of_endless_loop(Context& context, const Expression* condition);

// unused_value.cpp
void warn_of_unused_value(Context& context, const syntax::Expression& written, const Expression* value);

// constants.cpp
// For an implicit conversion of a constant between scalars.
void warn_of_changed_constant(Context& context, const Expression* value, const Type* to);
// For a shift, division or remainder.
void warn_of_operands(Context& context, const syntax::Expression& written, const Expression* left,
                      const Expression* right);
// Whether these integer constants are divided with a remainder that the author is unlikely to want lost.
bool is_lossy_quotient(Context& context, const syntax::Expression& written, const Expression* left,
                       const Expression* right);
void warn_of_lossy_quotient(Context& context, const Expression* quotient);
void warn_of_power(Context& context, const Expression* base);

// unset_values.cpp
// `locals` are those of the function's body. `end` is its closing brace.
void warn_of_unset_values(Context& context, const Statement* body, std::span<Variable* const> locals,
                          SourceLocation end);

// declarations.cpp
void warn_of_initialiser(Context& context, const Variable& variable, const syntax::Declarators& group,
                         const syntax::Expression& written);
void warn_of_mixed_offsets(Context& context, const Block& buffer);
// For a resource that is copied to a variable, parameter or result of the type `to`.
void warn_of_coherence(Context& context, const Expression* value, QualifiedType to);

}  // namespace hlslc::frontend
