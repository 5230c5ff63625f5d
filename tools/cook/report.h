#pragma once

#include <chrono>

#include "tools/cook/batch.h"
#include "tools/cook/cook.h"

// A cook's progress, messages and summary.
namespace hlslc::cook {

// A bar on a terminal. Otherwise an occasional line of text.
class ProgressDisplay {
 public:
  ProgressDisplay(const Display& display, size_t total);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  double seconds() const;
  void update(size_t done);

 private:
  const Display& display_;
  size_t total_;
  bool redraws_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double last_shown_ = 0;
};

// Each error and warning once, with the permutations that gave it.
void add_messages(const Job& job, const BatchResult& result, std::vector<driver::Message>& messages);

std::string summarise(const Job& job, const BatchResult& result, double seconds);

}  // namespace hlslc::cook
