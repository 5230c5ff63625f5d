#include "frontend/syntax/tree.h"

namespace hlslc::frontend::syntax {

std::string_view spelling_of(Operator op) {
  static constexpr std::string_view kSpellings[] = {
      "",   "+",  "-",  "*",  "/",  "%",  "<<", ">>", "&", "|", "^", "<",  ">",
      "<=", ">=", "==", "!=", "&&", "||", ",",  "+",  "-", "~", "!", "++", "--",
  };
  return kSpellings[static_cast<size_t>(op)];
}

}  // namespace hlslc::frontend::syntax
