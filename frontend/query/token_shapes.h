#pragma once

#include <optional>
#include <span>

#include "frontend/preprocess/token.h"

// The extent of a construct, from its tokens alone, so that it can be found in code that does not parse. An `end` is
// the index after the construct's last token.
namespace hlslc::frontend {

// The `}` that closes this `{`, or else the last token.
uint32_t closing_brace(std::span<const Token> tokens, uint32_t open);
// The `<` of the template arguments that this `>` or `>>` may close.
std::optional<uint32_t> opening_angle(std::span<const Token> tokens, uint32_t close);
// The first token of a name such as `a::B<int>::c`.
std::optional<uint32_t> start_of_name(std::span<const Token> tokens, uint32_t end);
// The first token of a postfix expression such as `a.b[i].f(x)`.
std::optional<uint32_t> start_of_operand(std::span<const Token> tokens, uint32_t end, const SymbolTable& symbols);
// The first and the last token of the declaration that has this name.
uint32_t start_of_declaration(std::span<const Token> tokens, uint32_t name);
uint32_t last_of_declaration(std::span<const Token> tokens, uint32_t name);

}  // namespace hlslc::frontend
