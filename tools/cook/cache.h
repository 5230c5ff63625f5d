#pragma once

#include "tools/cook/cache_folder.h"
#include "tools/cook/output_folder.h"

namespace hlslc::cook {

// Compilation results that any cook can reuse. A permutation's key names an entry, which lists its last few results
// (variants) and the inputs of each. Every other file is named by its content. Thread-safe.
class Cache {
 public:
  Cache(const std::string& path, uint64_t size_limit, Inputs& inputs, Products& products, OutputFolder& output)
      : folder_(path, size_limit), inputs_(inputs), products_(products), output_(output) {}

  // Also puts the product's files in the output folder.
  std::optional<Outcome> find(const Digest& key);
  // The product's files must have been added first.
  void add(const Digest& key, const Outcome& outcome);
  void add_content(const Digest& digest, std::string_view bytes);

  std::string problem() { return folder_.problem(); }

 private:
  std::optional<std::string> read_content(const Digest& digest);
  std::optional<Outcome> use_variant(std::string_view variant);
  const InputList* find_inputs(const Digest& digest);
  bool fetch(const StoredFile& file);
  Digest add_inputs(const InputList& list);

  CacheFolder folder_;
  Inputs& inputs_;
  Products& products_;
  OutputFolder& output_;

  // What this cook has already added, fetched or decoded, so that it does each only once.
  std::mutex mutex_;
  std::unordered_set<Digest, Digest::Hash> added_;
  std::unordered_set<Digest, Digest::Hash> fetched_;
  std::unordered_map<Digest, const InputList*, Digest::Hash> found_inputs_;
  std::unordered_map<const InputList*, Digest> added_inputs_;
};

}  // namespace hlslc::cook
