#include "frontend/sharing/checkpoint.h"

#include <algorithm>

namespace hlslc::frontend {

FrontEndState::FrontEndState(Compilation& compilation, std::span<const Token> tokens)
    : module(compilation),
      parser(compilation, tokens),
      lowering(module, program),
      context(module, parser, lowering, program) {
  lowering.types = &context.types;
  lowering.checker_nesting = &context.nesting;
}

Checkpoint::Checkpoint(const FrontEndState& state, std::span<const Token> read_tokens)
    : state_(state),
      parser_contents_(state.parser.changing_storage().save_contents()),
      checker_contents_(state.context.arena.save_contents()),
      tokens_(read_tokens.begin(), read_tokens.end()) {}

void Checkpoint::restore(std::optional<FrontEndState>& place) const {
  place.emplace(state_);
  state_.parser.changing_storage().restore_contents(parser_contents_);
  state_.context.arena.restore_contents(checker_contents_);
}

bool Checkpoint::follows(std::span<const Token> tokens) const {
  return std::ranges::equal(tokens_, tokens, [](const Token& first, const Token& second) {
    return first.location == second.location && first.spelling == second.spelling && first.kind == second.kind &&
           first.packs_row_major == second.packs_row_major && first.starts_line == second.starts_line &&
           first.follows_space == second.follows_space;
  });
}

size_t Checkpoint::size_in_bytes() const {
  // The arenas that change exist twice, and the tables beside them are about as large again.
  return 3 * (parser_contents_.size() + checker_contents_.size()) + state_.parser.lasting_storage().capacity() +
         state_.context.lasting_nodes.capacity() + std::span(tokens_).size_bytes();
}

}  // namespace hlslc::frontend
