#include "driver/inspector.h"

#include "ir/print.h"
#include "ir/verify.h"
#include "support/messages/driver.h"

namespace hlslc::driver {

void Inspector::end_phase(std::string_view phase) {
  const Clock::time_point now = Clock::now();
  result_.times.push_back({phase, std::chrono::duration<double, std::milli>(now - phase_start_).count()});
  phase_start_ = now;
  if (compilation_.diagnostics.error_count() != 0) throw CompilationAborted{};
}

void Inspector::inspect(std::string_view step, const ir::Module& module) {
  if (products_.dump_ir == step || products_.dump_ir == "all") {
    result_.ir_dump += format_text("// after {}\n{}", step, ir::print(module));
  } else if (products_.dump_ir) {
    if (const std::string item = format_text("{}, ", step); steps_.find(item) == steps_.npos) steps_ += item;
  }
  // A pass that has reported an error may leave invalid IR.
  if (!products_.verify_ir || compilation_.diagnostics.error_count() != 0) return;
  if (const std::string fault = ir::verify(module); !fault.empty()) {
    compilation_.diagnostics.fatal({}, msg::internal_malformed_ir(step, fault));
  }
}

void Inspector::inspect_final(const ir::Module& module) {
  if (!products_.dump_ir || !result_.ir_dump.empty()) return;
  if (!products_.dump_ir->empty()) {
    compilation_.diagnostics.fatal({}, msg::unknown_pass(*products_.dump_ir, steps_));
  }
  result_.ir_dump = ir::print(module);
}

ir::PassObserver Inspector::pass_observer(const ir::Module& module) {
  if (!products_.dump_ir && !products_.verify_ir) return {};
  return [this, &module](std::string_view pass) { inspect(pass, module); };
}

}  // namespace hlslc::driver
