#pragma once

#include <functional>

#include "driver/cook/config.h"
#include "driver/cook/output_folder.h"

namespace hlslc::cook {

// How every permutation is to be compiled.
struct BatchOptions {
  std::vector<std::string> flags;
  std::string model = "6_5";
  std::string source_folder;
  uint32_t thread_count = 1;
  bool keep_going = false;
};

// An error or a warning with its notes, however many permutations gave it.
struct GroupedMessage {
  std::vector<driver::Message> messages;
  std::set<size_t> first_permutations;
  size_t count = 0;
  size_t position = 0;  // among the messages of the first of those
};

// One permutation that had to be compiled.
struct CompileTime {
  size_t permutation;
  uint32_t thread;
  double start_seconds;
  double seconds;
};

struct BatchResult {
  std::vector<KeyedProduct> products;  // by permutation
  std::vector<GroupedMessage> messages;
  std::vector<CompileTime> times;
  size_t unchanged = 0;
  size_t shared = 0;
  size_t failed = 0;
};

// Told how many permutations are done, on one thread at a time.
using Progress = std::function<void(size_t done)>;

std::string profile_of(const Permutation& permutation, const BatchOptions& options);

// Compiles, on all threads, whatever the folder does not have yet.
BatchResult compile_all(const Config& config, const BatchOptions& options, Inputs& inputs, OutputFolder& folder,
                        const Progress& progress);

}  // namespace hlslc::cook
