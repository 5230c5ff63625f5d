#pragma once

#include <optional>
#include <span>
#include <vector>

#include "frontend/check/context.h"
#include "frontend/lower/module_lowering.h"
#include "frontend/syntax/parser.h"

namespace hlslc::frontend {

// Everything that parsing and checking change. Its parts point to one another, so a copy works only once it has been
// copied back into the original's place.
struct FrontEndState {
  FrontEndState(Compilation& compilation, std::span<const Token> tokens);

  ir::Module module;
  syntax::Parser parser;
  Program program;
  ModuleLowering lowering;
  Context context;
  std::vector<Report> parser_reports;
  std::vector<Report> checker_reports;
};

// The front end's state after some leading tokens. The trees are shared with the original, and the rest is copied.
class Checkpoint {
 public:
  Checkpoint(const FrontEndState& state, std::span<const Token> read_tokens);

  // `place` must be where the original was.
  void restore(std::optional<FrontEndState>& place) const;
  std::span<const Token> tokens() const { return tokens_; }
  // Whether the parser and the checker cannot tell these tokens from those that were read.
  bool follows(std::span<const Token> tokens) const;
  // An estimate, which counts trees that other checkpoints share.
  size_t size_in_bytes() const;

 private:
  FrontEndState state_;
  std::vector<char> parser_contents_;
  std::vector<char> checker_contents_;
  std::vector<Token> tokens_;
};

}  // namespace hlslc::frontend
