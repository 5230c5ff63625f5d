#pragma once

#include "support/id.h"

namespace hlslc {

// The start of a token in a file or a macro expansion. SourceManager decodes it, and only when asked.
using SourceLocation = Id<struct SourceLocationTag>;

// From the token at `first` through the whole token at `last`.
struct SourceRange {
  SourceLocation first;
  SourceLocation last;

  constexpr SourceRange() = default;
  constexpr SourceRange(SourceLocation token) : first(token), last(token) {}
  constexpr SourceRange(SourceLocation first_token, SourceLocation last_token) : first(first_token), last(last_token) {}
};

}  // namespace hlslc
