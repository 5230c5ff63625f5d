#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/hash_index.h"
#include "support/messages/row.h"
#include "support/options.h"
#include "support/source_location.h"

namespace hlslc {

class SourceManager;

enum class Severity : uint8_t { Note, Warning, Error };

struct Diagnostic {
  Severity severity;
  SourceRange range;  // empty when no source is to blame
  MessageText message;
};

// Thrown after a fatal error. The pipeline catches it.
struct CompilationAborted {};

class Diagnostics {
 public:
  Diagnostics(const WarningOptions& options, const SourceManager& sources) : options_(options), sources_(sources) {}

  // The level is the row's, as flags and pragmas change it. A note is dropped if the message that it explains was.
  void report(SourceRange range, MessageText message);
  // Reports an error, even under a trap, and ends the compilation.
  [[noreturn]] void fatal(SourceRange range, MessageText message);

  // Warning pragmas, which apply from their place in the source onwards. Calls must come in source order.
  void set_warning_level(SourceLocation from, std::string_view name, std::optional<WarningLevel> level);
  void push_warning_levels() { saved_pragma_states_.push_back(pragma_state()); }
  bool pop_warning_levels(SourceLocation from);

  // Counts errors past the limit and repeated ones too, though `all` leaves them out.
  uint32_t error_count() const { return error_count_; }
  bool reached_error_limit() const { return reached_error_limit_; }
  const std::vector<Diagnostic>& all() const { return diagnostics_; }

  // While a trap lives, nothing is reported and the first error is recorded in it. This implements SFINAE.
  // A trap with `active` false lets diagnostics through again inside an outer one.
  class Trap {
   public:
    explicit Trap(Diagnostics& diagnostics, bool active = true) : diagnostics_(diagnostics), outer_(diagnostics.trap_) {
      diagnostics.trap_ = active ? this : nullptr;
    }
    Trap(const Trap&) = delete;
    Trap& operator=(const Trap&) = delete;
    ~Trap() { diagnostics_.trap_ = outer_; }

    bool caught_error() const { return first_error_.row != nullptr; }
    const std::string& first_error() const { return first_error_.text; }

   private:
    friend class Diagnostics;
    Diagnostics& diagnostics_;
    Trap* outer_;
    MessageText first_error_;
  };

 private:
  // The pragmas in force form a linked list. A state is the head of that list: an index into `pragmas_`, plus one.
  struct WarningPragma {
    SourceLocation from;
    std::string_view name;              // empty for a pop
    std::optional<WarningLevel> level;  // none to go back to the command line's
    uint32_t previous_state;
  };

  uint32_t pragma_state() const { return static_cast<uint32_t>(pragmas_.size()); }
  std::optional<WarningLevel> pragma_level(std::string_view name, SourceLocation location) const;
  WarningLevel command_line_level(const MessageRow& row) const;
  std::optional<Severity> severity_of(const MessageRow& row, SourceLocation location) const;
  bool keep(Diagnostic diagnostic);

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
