#pragma once

#include <span>
#include <vector>

#include "frontend/sharing/token_survey.h"

namespace hlslc::frontend {

// A place between two declarations at the outermost level.
struct Boundary {
  uint32_t position;
  uint64_t hash;  // of the tokens before it
};

// Some of the boundaries before the end and the first use of the survey's word: the first after each run, and others at
// least `spacing` tokens apart. Sources that start alike get the same ones. They are found from brackets alone, so the
// parser may yet refuse one.
std::vector<Boundary> find_boundaries(std::span<const Token> tokens, const TokenSurvey& survey, SymbolTable& symbols,
                                      uint64_t seed, size_t spacing);

// Whether the parser and the checker cannot tell them apart.
bool are_alike(std::span<const Token> a, std::span<const Token> b);

}  // namespace hlslc::frontend
