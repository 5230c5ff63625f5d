#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/format.h"
#include "support/source_location.h"

namespace hlslc {

enum class Severity : uint8_t { Note, Warning, Error };

struct Diagnostic {
  Severity severity;
  SourceRange range;  // empty when no source is to blame
  std::string message;
  std::string_view warning_name;  // what follows -W
};

// Thrown after an error that leaves nothing worth going on with. The pipeline catches it.
struct CompilationAborted {};

class Diagnostics {
 public:
  template <typename... Args>
  void error(SourceRange range, fmt::format_string<Args...> pattern, Args&&... arguments) {
    report(Severity::Error, range, {}, pattern, fmt::make_format_args(arguments...));
  }

  // `name` is DXC's name for the warning without the -W, as in "conversion".
  template <typename... Args>
  void warning(std::string_view name, SourceRange range, fmt::format_string<Args...> pattern, Args&&... arguments) {
    report(Severity::Warning, range, name, pattern, fmt::make_format_args(arguments...));
  }

  // Explains the last error or warning, and is dropped if that was.
  template <typename... Args>
  void note(SourceRange range, fmt::format_string<Args...> pattern, Args&&... arguments) {
    report(Severity::Note, range, {}, pattern, fmt::make_format_args(arguments...));
  }

  // Reports an error, even under a trap, and ends the compilation.
  template <typename... Args>
  [[noreturn]] void fatal(SourceRange range, fmt::format_string<Args...> pattern, Args&&... arguments) {
    trap_ = nullptr;
    report(Severity::Error, range, {}, pattern, fmt::make_format_args(arguments...));
    throw CompilationAborted{};
  }

  uint32_t error_count() const { return error_count_; }
  const std::vector<Diagnostic>& all() const { return diagnostics_; }

  // While one lives, diagnostics are swallowed and errors only mark it: how a substitution fails silently.
  // A trap with `active` false lets diagnostics through again inside an outer one.
  class Trap {
   public:
    explicit Trap(Diagnostics& diagnostics, bool active = true) : diagnostics_(diagnostics), outer_(diagnostics.trap_) {
      diagnostics.trap_ = active ? this : nullptr;
    }
    Trap(const Trap&) = delete;
    Trap& operator=(const Trap&) = delete;
    ~Trap() { diagnostics_.trap_ = outer_; }

    bool caught_error() const { return !first_error_.empty(); }
    const std::string& first_error() const { return first_error_; }

   private:
    friend class Diagnostics;
    Diagnostics& diagnostics_;
    Trap* outer_;
    std::string first_error_;
  };

 private:
  void report(Severity severity, SourceRange range, std::string_view warning_name, fmt::string_view pattern,
              fmt::format_args arguments);

  std::vector<Diagnostic> diagnostics_;
  uint32_t error_count_ = 0;
  Trap* trap_ = nullptr;
};

}  // namespace hlslc
