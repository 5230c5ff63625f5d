#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "frontend/preprocess/preprocessor_memory.h"
#include "frontend/queries.h"
#include "frontend/sharing/checkpoint.h"

namespace hlslc::frontend {

// Parses and checks for an editor: every tree is kept, and each name's meaning recorded, whatever the errors.
//
// It can take one version of a source after another, and then keeps a checkpoint of the declarations before the edited
// text. Answers and messages are the same with it as without.
class EditorFrontEnd {
 public:
  using BodyFilter = std::function<bool(std::span<const Token> body)>;

  EditorFrontEnd(Options options, bool takes_versions);

  // False if the options are others, or the earlier versions have left too many symbols and texts behind.
  bool can_take_version(const Options& options) const;
  // Ends the last version's compilation and queries.
  Compilation& begin();
  PreprocessorMemory* preprocessor_memory() { return takes_versions_ ? &preprocessor_memory_ : nullptr; }
  // Borrows that compilation's tokens and trace. The next version is likely to share the first `unedited_count` tokens.
  void analyse(std::span<const Token> tokens, const PreprocessorTrace& trace, BodyFilter wants_body,
               size_t unedited_count);

  const Queries& queries() const { return queries_.value(); }
  // Those that an earlier version parsed and checked for this one.
  size_t skipped_token_count() const { return skipped_token_count_; }

 private:
  struct BodyChoice {
    syntax::Deferred body;
    bool is_wanted;
  };

  struct Headers {
    Checkpoint checkpoint;
    Mentions mentions;
    std::vector<BodyChoice> choices;
  };

  using Declarations = std::optional<syntax::List<syntax::Declaration>>;

  bool wants(std::span<const Token> tokens, const syntax::Deferred& body) const;
  bool has_headers(std::span<const Token> tokens) const;
  bool check_headers(std::span<const Token> tokens, uint32_t end);
  bool restore_headers();
  Declarations parse(std::span<const Token> tokens, size_t unedited_count);

  const Options options_;
  const bool takes_versions_;
  FileLocations locations_;
  PreprocessorMemory preprocessor_memory_;
  uint32_t version_count_ = 0;
  uint32_t first_location_count_ = 0;
  std::optional<Compilation> compilation_;
  std::optional<FrontEndState> state_;
  std::optional<Headers> headers_;
  uint64_t refused_hash_ = 0;  // of the last headers that could not be checked on their own

  BodyFilter wants_body_;
  Mentions mentions_;
  std::vector<Token> mended_tokens_;
  size_t skipped_token_count_ = 0;
  std::optional<Queries> queries_;
};

}  // namespace hlslc::frontend
