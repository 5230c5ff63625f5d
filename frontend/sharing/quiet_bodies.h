#pragma once

#include <unordered_set>

#include "frontend/sharing/checkpoint.h"
#include "frontend/sharing/token_survey.h"

namespace hlslc::frontend {

// Spares the check of an uncalled function's body that an earlier compilation found to be quiet: it gave no message and
// changed nothing. The declarations that it sees must be the same, but the other quiet bodies need not be.
class QuietBodies final : public BodyMemory {
 public:
  // Once all the declarations have been parsed. `settings` stands for the options.
  void begin(const FrontEndState& state, const TokenSurvey& survey, uint64_t settings);
  void check_unless_known(const Function& function, const std::function<void()>& check) override;

  size_t size() const { return known_.size(); }
  uint64_t skipped_count() const { return skipped_count_; }

 private:
  struct Body {
    const syntax::Deferred* braces;
    uint64_t declarations;  // the hash of all before it, but for bodies
  };

  uint64_t hash_declarations_seen_by(const syntax::Deferred& braces) const;
  uint64_t hash_influences();

  std::unordered_set<uint64_t> known_;
  uint64_t skipped_count_ = 0;

  const FrontEndState* state_ = nullptr;
  const TokenSurvey* survey_ = nullptr;
  std::vector<Body> bodies_;  // in source order
  uint64_t influences_ = 0;
  size_t hashed_influence_count_ = 0;
};

}  // namespace hlslc::frontend
