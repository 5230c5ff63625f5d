#include "frontend/syntax/reachability.h"

namespace hlslc::frontend::syntax {

void Reachability::find(std::string_view entry_point, std::span<const Token> tokens, SymbolTable& symbols) {
  mention(symbols.intern(entry_point.substr(entry_point.rfind(':') + 1)));
  mention({});
  unreached_.resize(symbols.size());
  for (uint32_t i = 0; i < braces_.size(); ++i) {
    const Symbol function = braces_[i].function;
    braces_[i].next_of_name = std::exchange(unreached_[function.index], i + 1);
    // Operators are called without being named.
    if (symbols.text(function).starts_with("operator")) mention(function);
  }

  while (!mentioned_.empty()) {
    const Symbol name = mentioned_.back();
    mentioned_.pop_back();

    for (uint32_t id = std::exchange(unreached_[name.index], 0); id; id = braces_[id - 1].next_of_name) {
      const Deferred& range = *braces_[id - 1].range;
      for (const Token& token : tokens.subspan(range.open_token, range.close_token - range.open_token)) {
        if (unreached_[token.spelling.index]) mention(token.spelling);
      }
    }
  }
}

uint64_t Reachability::hash() const {
  uint64_t hash = 0;
  for (const Braces& braces : braces_) hash = hash_combine(hash, 1 + may_be_called(braces.function));
  return hash;
}

std::vector<const Deferred*> Reachability::function_bodies() const {
  std::vector<const Deferred*> bodies;
  bodies.reserve(braces_.size());
  for (const Braces& braces : braces_) {
    if (braces.function) bodies.push_back(braces.range);
  }
  return bodies;
}

}  // namespace hlslc::frontend::syntax
