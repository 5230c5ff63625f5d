#pragma once

#include <span>

#include "frontend/preprocess/token.h"

namespace hlslc::frontend {

// One element of a macro's body. `#` and `##` are folded into the elements that they apply to.
struct MacroPart {
  enum class Role : uint8_t {
    Literal,
    Argument,
    UnexpandedArgument,  // an operand of `##`
    QuotedArgument,      // the operand of `#`
    Optional,            // `__VA_OPT__`, which governs the next `index` parts
  };

  Token token;
  Role role = Role::Literal;
  bool pastes_onto_previous = false;
  uint16_t index = 0;  // of the parameter
};

enum class BuiltinMacro : uint8_t { None, File, Line, Counter, Pragma, Defined, HasFeature, HasInclude };

struct Macro {
  SourceLocation location;
  BuiltinMacro builtin = BuiltinMacro::None;
  bool takes_arguments = false;
  bool is_variadic = false;
  bool is_active = false;  // being expanded, and so not to be expanded again
  bool was_read = false;
  std::span<const Symbol> parameters;
  std::span<const MacroPart> body;
};

}  // namespace hlslc::frontend
