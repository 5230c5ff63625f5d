#pragma once

#include <functional>
#include <memory>
#include <string>

#include "frontend/preprocess/preprocess.h"
#include "ir/module.h"
#include "support/digest.h"

namespace hlslc::frontend {

struct HeaderCacheLimits {
  size_t spacing = 1024;  // the fewest tokens between two places for a checkpoint within one file
  size_t bytes = size_t{64} << 20;
};

// Is shown a compilation's fingerprint and its encoded footprint (see footprint.h), and says whether it has the
// results.
using FootprintReader = std::function<bool(const Digest& fingerprint, std::string footprint)>;

// Lets a series of compilations skip the leading declarations that an earlier one has parsed and checked, and the
// bodies that it found nothing in. Modules and messages are those of a compilation on its own. One thread may use it at
// a time.
class HeaderCache {
 public:
  explicit HeaderCache(HeaderCacheLimits limits = {});
  ~HeaderCache();

  // Whether a compilation with these options can gain from the cache.
  static bool suits(const Options& options);

  // The compilation lasts until the next call.
  Compilation& begin(const Options& options);
  PreprocessorMemory& preprocessor_memory();
  // Gives that compilation its source, which the calls below need.
  void set_source(const Preprocessed& preprocessed);

  // Tries to show that the fingerprint is that of an earlier compilation with these options, by checking only as far as
  // the source has changed. If so, and the reader has the results, it reports the messages and returns true.
  bool confirm(std::string_view earlier_footprint, const FootprintReader& reader);
  // Parses, checks and lowers. Null, with nothing reported, if the source has an error or cannot be taken in parts;
  // then `analyse` has to do it.
  ir::Module* translate();
  // After `translate`.
  bool show_footprint(const FootprintReader& reader);

  // Over all compilations.
  uint64_t skipped_token_count() const { return skipped_token_count_; }
  // Since the cache last started afresh.
  uint64_t skipped_body_count() const;

 private:
  struct Series;

  HeaderCacheLimits limits_;
  std::unique_ptr<Series> series_;
  uint64_t skipped_token_count_ = 0;
};

}  // namespace hlslc::frontend
