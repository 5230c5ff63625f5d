#pragma once

#include "tools/lsp/workspace/files.h"
#include "tools/lsp/workspace/listing.h"

namespace hlslc::lsp {

// Which files may include which, from their `#include` lines whatever the conditions and flags.
class IncludeGraph {
 public:
  // It holds `roots` and all that they may include.
  IncludeGraph(const std::set<std::string>& roots, Files& files, const Listing& listing);

  const Snapshot& texts() const { return texts_; }
  // The file and all that may include it, directly or not. The most direct come first.
  std::vector<std::string> includers_of(const std::string& path) const;

 private:
  Snapshot texts_;
  std::multimap<std::string, std::string> includers_;
};

}  // namespace hlslc::lsp
