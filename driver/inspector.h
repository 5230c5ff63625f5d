#pragma once

#include <chrono>

#include "driver/pipeline.h"
#include "ir/optimise.h"

namespace hlslc::driver {

// What happens between the phases of the pipeline: timing, dumping and verifying the IR, and stopping at errors.
class Inspector {
 public:
  Inspector(Compilation& compilation, const Products& products, Result& result)
      : compilation_(compilation), products_(products), result_(result) {}

  // Ends the compilation if the phase reported an error.
  void end_phase(std::string_view phase);

  void inspect(std::string_view step, const ir::Module& module);
  void inspect_final(const ir::Module& module);
  ir::PassObserver pass_observer(const ir::Module& module);

 private:
  using Clock = std::chrono::steady_clock;

  Compilation& compilation_;
  const Products& products_;
  Result& result_;
  Clock::time_point phase_start_ = Clock::now();
  std::string steps_;  // those seen so far, for when the one to dump never comes
};

}  // namespace hlslc::driver
