#pragma once

#include <span>
#include <vector>

#include "frontend/preprocess/token.h"
#include "frontend/syntax/tree.h"

namespace hlslc::frontend::syntax {

// Tells, before any function body is parsed, which functions can never be called. It goes by names alone, so all
// overloads and methods of one name count as one function.
class Reachability {
 public:
  // Any braces that are parsed later. Those that belong to no function count as reached.
  void add_braces(const Deferred& braces) { braces_.push_back({&braces}); }
  void name_last_braces(Symbol function) { braces_.back().function = function; }
  // A name in an expression outside all those braces.
  void mention(Symbol name) { mentioned_.push_back(name); }

  void find(std::string_view entry_point, std::span<const Token> tokens, SymbolTable& symbols);
  // True for every name until `find` has run.
  bool may_be_called(Symbol function) const {
    return function.index >= unreached_.size() || !unreached_[function.index];
  }
  // Stands for those answers.
  uint64_t hash() const;
  // In source order. Those inside other bodies are left out.
  std::vector<const Deferred*> function_bodies() const;

 private:
  struct Braces {
    const Deferred* range;
    Symbol function;
    uint32_t next_of_name = 0;  // the function's next overload in `braces_`, plus one
  };

  std::vector<Braces> braces_;
  std::vector<Symbol> mentioned_;
  std::vector<uint32_t> unreached_;  // by symbol: its last body in `braces_`, plus one; zero once reached
};

}  // namespace hlslc::frontend::syntax
