#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/format.h"
#include "support/hash_index.h"
#include "support/options.h"
#include "support/source_location.h"

namespace hlslc {

class SourceManager;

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
  Diagnostics(const WarningOptions& options, const SourceManager& sources) : options_(options), sources_(sources) {}

  template <typename... Args>
  void error(SourceRange range, fmt::format_string<Args...> pattern, Args&&... arguments) {
    report(Severity::Error, range, {}, pattern_text(pattern), fmt::make_format_args(arguments...));
  }

  // `name` is DXC's name for the warning without the -W, as in "conversion".
  template <typename... Args>
  void warning(std::string_view name, SourceRange range, fmt::format_string<Args...> pattern, Args&&... arguments) {
    report(Severity::Warning, range, name, pattern_text(pattern), fmt::make_format_args(arguments...));
  }

  // A warning that -WX leaves alone, for what DXC accepts in silence or the user cannot mend.
  template <typename... Args>
  void advise(SourceRange range, fmt::format_string<Args...> pattern, Args&&... arguments) {
    report(Severity::Warning, range, {}, pattern_text(pattern), fmt::make_format_args(arguments...));
  }

  // Explains the last error or warning, and is dropped if that was.
  template <typename... Args>
  void note(SourceRange range, fmt::format_string<Args...> pattern, Args&&... arguments) {
    report(Severity::Note, range, {}, pattern_text(pattern), fmt::make_format_args(arguments...));
  }

  // Reports an error, even under a trap, and ends the compilation.
  template <typename... Args>
  [[noreturn]] void fatal(SourceRange range, fmt::format_string<Args...> pattern, Args&&... arguments) {
    trap_ = nullptr;
    report(Severity::Error, range, {}, pattern_text(pattern), fmt::make_format_args(arguments...));
    throw CompilationAborted{};
  }

  // What pragmas ask for, from their place in the source onwards. Calls come in source order.
  void set_warning_level(SourceLocation from, std::string_view name, std::optional<WarningLevel> level);
  void push_warning_levels() { saved_pragma_states_.push_back(pragma_state()); }
  bool pop_warning_levels(SourceLocation from);

  // Counts errors past the limit and repeated ones too, though `all` leaves them out.
  uint32_t error_count() const { return error_count_; }
  bool reached_error_limit() const { return reached_error_limit_; }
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
  // A state is the number of a pragma, counted from one, and holds it and the chain of those before it.
  struct WarningPragma {
    SourceLocation from;
    std::string_view name;              // empty for a pop
    std::optional<WarningLevel> level;  // none to go back to the command line's
    uint32_t previous_state;
  };

  uint32_t pragma_state() const { return static_cast<uint32_t>(pragmas_.size()); }
  std::optional<WarningLevel> pragma_level(std::string_view name, SourceLocation location) const;
  WarningLevel command_line_level(std::string_view name) const;
  std::optional<Severity> warning_severity(std::string_view name, SourceLocation location) const;
  bool keep(Diagnostic diagnostic);
  void report(Severity severity, SourceRange range, std::string_view warning_name, fmt::string_view pattern,
              fmt::format_args arguments);

  const WarningOptions& options_;
  const SourceManager& sources_;
  std::vector<Diagnostic> diagnostics_;
  HashIndex reported_;
  std::vector<WarningPragma> pragmas_;
  std::vector<uint32_t> saved_pragma_states_;
  uint32_t error_count_ = 0;
  uint32_t kept_error_count_ = 0;
  bool reached_error_limit_ = false;
  bool kept_last_ = true;
  Trap* trap_ = nullptr;
};

}  // namespace hlslc
