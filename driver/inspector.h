#pragma once

#include <chrono>

#include "driver/pipeline.h"
#include "ir/optimise.h"

namespace hlslc::driver {

// Runs between the phases of the pipeline: it times them, dumps and verifies the IR, and stops after an error.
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
  std::string steps_;  // the passes seen so far, to list if --dump-ir names none of them
};

}  // namespace hlslc::driver
