#include "support/diagnostics.h"

namespace hlslc {

void Diagnostics::report(Severity severity, SourceRange range, std::string_view warning_name, fmt::string_view pattern,
                         fmt::format_args arguments) {
  if (trap_) {
    if (severity == Severity::Error && !trap_->caught_error()) trap_->first_error_ = format_packed(pattern, arguments);
    return;
  }
  if (severity == Severity::Error) ++error_count_;
  diagnostics_.push_back({severity, range, format_packed(pattern, arguments), warning_name});
}

}  // namespace hlslc
