#pragma once

#include <memory>
#include <string>

#include "frontend/preprocess/preprocess.h"
#include "ir/module.h"

namespace hlslc::frontend {

struct HeaderCacheLimits {
  size_t spacing = 1024;  // the fewest tokens between two places for a checkpoint
  size_t bytes = size_t{64} << 20;
};

// Lets a series of compilations skip the leading declarations that an earlier one has parsed and checked. Modules and
// messages are those of a compilation on its own. One thread may use it at a time.
class HeaderCache {
 public:
  explicit HeaderCache(HeaderCacheLimits limits = {});
  ~HeaderCache();

  // Whether a compilation with these options can gain from the cache.
  static bool suits(const Options& options);

  // The compilation lasts until the next call.
  Compilation& begin(const Options& options);
  PreprocessorMemory& preprocessor_memory();
  // Parses, checks and lowers that compilation's tokens. Null, with nothing reported, if they have an error or cannot
  // be taken in parts; then `analyse` has to do it.
  ir::Module* translate(std::span<const Token> tokens);
  // After `translate`: see fingerprint.h.
  std::string fingerprint(const Preprocessed& preprocessed) const;

  // Over all compilations.
  uint64_t skipped_token_count() const { return skipped_token_count_; }

 private:
  struct Series;

  HeaderCacheLimits limits_;
  std::unique_ptr<Series> series_;
  uint64_t skipped_token_count_ = 0;
};

}  // namespace hlslc::frontend
