#include "frontend/sharing/quiet_bodies.h"

#include <algorithm>

namespace hlslc::frontend {

void QuietBodies::begin(const FrontEndState& state, const TokenSurvey& survey, uint64_t settings) {
  state_ = &state;
  survey_ = &survey;
  influences_ = settings;
  hashed_influence_count_ = 0;
  bodies_.clear();
  uint64_t declarations = 0;
  uint32_t next = 0;
  for (const syntax::Deferred* braces : state.parser.function_bodies()) {
    declarations = hash_combine(declarations, survey.hash(next, braces->open_token));
    bodies_.push_back({braces, declarations});
    next = braces->close_token;
  }
}

// A method sees the members after it, so this goes on to the end of the outermost declaration.
uint64_t QuietBodies::hash_declarations_seen_by(const syntax::Deferred& braces) const {
  const uint32_t end = state_->parser.end_of_declaration_at(braces.open_token);
  const Body& last =
      std::ranges::partition_point(bodies_, [&](const Body& body) { return body.braces->open_token < end; })[-1];
  return hash_combine(last.declarations, survey_->hash(last.braces->close_token, end));
}

uint64_t QuietBodies::hash_influences() {
  const std::vector<const syntax::Deferred*>& bodies = state_->context.influential_bodies;
  for (; hashed_influence_count_ < bodies.size(); ++hashed_influence_count_) {
    const syntax::Deferred& body = *bodies[hashed_influence_count_];
    influences_ = hash_combine(influences_ + state_->parser.tokens()[body.open_token].location.index,
                               survey_->hash(body.open_token, body.close_token));
  }
  return hash_combine(influences_, state_->parser.hash_of_hints());
}

void QuietBodies::check_unless_known(const Function& function, const std::function<void()>& check) {
  const syntax::Deferred& braces = *function.definition->body;
  const uint64_t influences = hash_influences();
  uint64_t key = hash_combine(influences, hash_declarations_seen_by(braces));
  key = hash_combine(key, survey_->hash(braces.open_token, braces.close_token));
  if (known_.contains(key)) {
    ++skipped_count_;
    return;
  }
  const auto count_traces = [&] { return state_->checker_reports.size() + state_->context.layout_reads.size(); };
  const size_t traces = count_traces();
  check();
  if (count_traces() == traces && hash_influences() == influences) known_.insert(key);
}

}  // namespace hlslc::frontend
