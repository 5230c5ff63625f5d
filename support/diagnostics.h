#pragma once

#include <span>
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

// One change to the source. A message's edits together mend its mistake.
struct Edit {
  enum class Kind : uint8_t { Replace, InsertBefore, InsertAfter };

  static Edit replace(SourceRange tokens, std::string_view text) { return {Kind::Replace, tokens, std::string(text)}; }
  static Edit before(SourceLocation token, std::string_view text) {
    return {Kind::InsertBefore, token, std::string(text)};
  }
  static Edit after(SourceLocation token, std::string_view text) {
    return {Kind::InsertAfter, token, std::string(text)};
  }

  Kind kind;
  SourceRange tokens;
  std::string text;
};

struct Diagnostic {
  Severity severity;
  SourceRange range;  // empty when no source is to blame
  MessageText message;
  std::vector<Edit> edits;
};

// A message as a phase gave it, before flags and pragmas decide its level.
struct Report {
  SourceRange range;
  MessageText message;
  MessageLevel usual;
  std::vector<Edit> edits;
};

// Thrown after a fatal error. The pipeline catches it.
struct CompilationAborted {};

class Diagnostics {
 public:
  Diagnostics(const WarningOptions& options, const SourceManager& sources) : options_(options), sources_(sources) {}

  // The level is the row's, as flags and pragmas change it. A note is dropped if the message that it explains was.
  void report(SourceRange range, MessageText message);
  // Reports a warning as advice, whatever its row says.
  void advise(SourceRange range, MessageText message);
  // Gives the last error or warning these edits, in source order.
  void offer_fix(std::initializer_list<Edit> edits);
  // Reports an error, even under a trap, and ends the compilation.
  [[noreturn]] void fatal(SourceRange range, MessageText message);

  // After an error that leaves the code from this place on in doubt. Later messages about that code, or about no place,
  // are dropped.
  void silence_from(SourceLocation from);

  // Warning pragmas, which apply from their place in the source onwards. Calls must come in source order.
  void set_warning_level(SourceLocation from, std::string_view name, std::optional<WarningLevel> level);
  void push_warning_levels() { saved_pragma_states_.push_back(pragma_state()); }
  bool pop_warning_levels(SourceLocation from);

  // Whether a flag or a pragma turns the group on anywhere. If not, the checks for an opt-in group need not run.
  bool is_named(std::string_view group) const;

  // Counts errors past the limit and repeated ones too, though `all` leaves them out.
  uint32_t error_count() const { return error_count_; }
  // Whether messages are being dropped, so that work on their notes and suggestions would be wasted.
  bool is_trapped() const { return trap_; }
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

  // While this lives, messages go to `reports` and leave no trace. Errors are counted, and the first ends the work.
  class Recording {
   public:
    Recording(Diagnostics& diagnostics, std::vector<Report>& reports);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();

   private:
    Diagnostics& diagnostics_;
    std::vector<Report>* outer_;
    uint32_t error_count_;
    bool reached_error_limit_;
  };
  void replay(std::span<const Report> reports);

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
  WarningLevel command_line_level(const MessageRow& row, MessageLevel usual) const;
  std::optional<Severity> severity_of(const MessageRow& row, MessageLevel usual, SourceLocation location) const;
  void report(SourceRange range, MessageText message, MessageLevel usual);
  bool keep(Diagnostic diagnostic);
  void attach_edits(std::span<const Edit> edits);
  void record(Report report);

  const WarningOptions& options_;
  const SourceManager& sources_;
  std::vector<Diagnostic> diagnostics_;
  HashIndex reported_;
  std::vector<WarningPragma> pragmas_;
  std::vector<uint32_t> saved_pragma_states_;
  SourceLocation silent_from_;
  uint32_t error_count_ = 0;
  uint32_t kept_error_count_ = 0;
  bool reached_error_limit_ = false;
  bool kept_last_ = true;
  Trap* trap_ = nullptr;
  std::vector<Report>* recording_ = nullptr;
};

}  // namespace hlslc
