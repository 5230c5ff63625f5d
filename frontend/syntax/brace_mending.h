#pragma once

#include <span>
#include <vector>

#include "frontend/preprocess/token.h"
#include "support/compilation.h"

namespace hlslc::frontend::syntax {

bool braces_pair(std::span<const Token> tokens);

// Reports each brace that lacks its partner, and returns the tokens with every brace paired. Indentation shows where a
// missing brace belongs. Where it does not, the code after the guess may be misread, so its messages are silenced.
std::vector<Token> mend_braces(Compilation& compilation, std::span<const Token> tokens);

}  // namespace hlslc::frontend::syntax
