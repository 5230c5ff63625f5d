#pragma once

#include "tools/cook/cache.h"
#include "tools/cook/config.h"
#include "tools/cook/request.h"

namespace hlslc::cook {

// What all the steps of one cook work on.
struct Job {
  const Request& request;
  const Config& config;
  Inputs& inputs;
  Products& products;
  OutputFolder& folder;
  size_t first;  // this cook's range of permutations; a shard has only part of the config
  size_t count;
};

// An error or a warning with its notes, however many permutations gave it.
struct GroupedMessage {
  std::vector<driver::Message> messages;
  std::set<size_t> first_permutations;
  size_t count = 0;
  size_t position = 0;  // its index among the first permutation's messages
};

// One permutation that had to be compiled.
struct CompileTime {
  size_t permutation;
  uint32_t thread;
  double start_seconds;
  double seconds;
};

// How many permutations each source of results supplied.
struct Counts {
  size_t compiled = 0;
  size_t shared = 0;
  size_t unchanged = 0;
  size_t cached = 0;
  size_t merged = 0;
  size_t failed = 0;

  size_t total() const { return compiled + shared + unchanged + cached + merged + failed; }
};

struct BatchResult {
  std::vector<Cooked> cooked;  // indexed from the job's first permutation
  std::vector<GroupedMessage> messages;
  std::vector<CompileTime> times;
  Counts counts;
};

// Told how many permutations are done, on one thread at a time.
using Progress = std::function<void(size_t done)>;

// A digest of this build of the compiler and of the flags that apply to all lines.
Digest settings_digest(const Request& request);

// Compiles, on all threads, whatever neither the earlier cook nor the cache has. The cache may be null.
BatchResult compile_all(const Job& job, std::span<const Cooked> earlier, Cache* cache, const Progress& progress);

}  // namespace hlslc::cook
