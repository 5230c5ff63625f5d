#include "support/diagnostics.h"

#include <algorithm>

#include "support/messages/groups.h"
#include "support/source_manager.h"

namespace hlslc {

void Diagnostics::set_warning_level(SourceLocation from, std::string_view name, std::optional<WarningLevel> level) {
  // If this overrides the previous pragma, link past that one to keep look-ups short.
  const bool replaces_last = !pragmas_.empty() && pragmas_.back().name == name;
  pragmas_.push_back({from, name, level, replaces_last ? pragmas_.back().previous_state : pragma_state()});
}

void Diagnostics::silence_from(SourceLocation from) {
  if (!silent_from_ || sources_.is_before(from, silent_from_)) silent_from_ = from;
}

bool Diagnostics::pop_warning_levels(SourceLocation from) {
  if (saved_pragma_states_.empty()) return false;
  // Links past an earlier pop, so that a run of pushes and pops does not lengthen look-ups.
  const uint32_t saved = saved_pragma_states_.back();
  pragmas_.push_back(
      {from, {}, {}, saved && pragmas_[saved - 1].name.empty() ? pragmas_[saved - 1].previous_state : saved});
  saved_pragma_states_.pop_back();
  return true;
}

// Function bodies are checked out of order, so the state is looked up by position.
std::optional<WarningLevel> Diagnostics::pragma_level(std::string_view name, SourceLocation location) const {
  const auto later = std::partition_point(pragmas_.begin(), pragmas_.end(), [&](const WarningPragma& pragma) {
    return sources_.is_before(pragma.from, location);
  });
  for (size_t state = later - pragmas_.begin(); state != 0; state = pragmas_[state - 1].previous_state) {
    const WarningPragma& pragma = pragmas_[state - 1];
    if (flag_covers(pragma.name, name)) return pragma.level;
  }
  return std::nullopt;
}

WarningLevel Diagnostics::command_line_level(const MessageRow& row, MessageLevel usual) const {
  const WarningLevel enabled = usual <= MessageLevel::Advice ? WarningLevel::NotError : WarningLevel::Enabled;
  WarningLevel level = usual == MessageLevel::Error ? WarningLevel::Error : enabled;
  if (row.group.empty()) return level;
  if (row.level == MessageLevel::OptIn) level = WarningLevel::Ignored;
  for (const WarningSetting& setting : options_.settings) {
    if (!flag_covers(setting.name, row.group)) continue;
    if (row.level == MessageLevel::OptIn && level == WarningLevel::Ignored && setting.level == WarningLevel::NotError)
      continue;
    if (setting.level != WarningLevel::Enabled) {
      level = setting.level;
    } else if (level == WarningLevel::Ignored) {
      level = enabled;  // -WNAME only undoes -Wno-NAME
    }
  }
  return level;
}

std::optional<Severity> Diagnostics::severity_of(const MessageRow& row, MessageLevel usual,
                                                 SourceLocation location) const {
  const std::optional<WarningLevel> by_pragma = row.group.empty() ? std::nullopt : pragma_level(row.group, location);
  const WarningLevel level = by_pragma.value_or(command_line_level(row, usual));
  if (level == WarningLevel::Error) return Severity::Error;
  if (level == WarningLevel::Ignored || options_.silent) return std::nullopt;
  return level == WarningLevel::Enabled && options_.as_errors ? Severity::Error : Severity::Warning;
}

bool Diagnostics::is_named(std::string_view group) const {
  const auto turns_on = [&](const auto& setting) {
    return (setting.name == group || setting.name == "everything") && setting.level != WarningLevel::Ignored;
  };
  return std::ranges::any_of(options_.settings, turns_on) || std::ranges::any_of(pragmas_, turns_on);
}

// Drops repeats, since templates, inlining and unrolling can report one fault many times.
bool Diagnostics::keep(Diagnostic diagnostic) {
  if (reached_error_limit_) return false;
  const SourceLocation place = diagnostic.range.first;
  if (silent_from_ && (!place || !sources_.is_before(place, silent_from_))) return false;
  const std::string_view text = diagnostic.message.text;
  const uint64_t hash = hash_combine(std::hash<std::string_view>{}(text), diagnostic.range.first.index);
  const auto is_same = [&](uint32_t id) {
    const Diagnostic& other = diagnostics_[id - 1];
    return other.range.first == diagnostic.range.first && other.message.text == text;
  };
  if (reported_.find(hash, is_same)) return false;
  if (diagnostic.severity == Severity::Error) {
    reached_error_limit_ = options_.error_limit != 0 && kept_error_count_ == options_.error_limit;
    if (reached_error_limit_) return false;
    ++kept_error_count_;
  }
  diagnostics_.push_back(std::move(diagnostic));
  reported_.insert(hash, static_cast<uint32_t>(diagnostics_.size()));
  return true;
}

void Diagnostics::report(SourceRange range, MessageText message) {
  const MessageLevel usual = message.row->level;
  report(range, std::move(message), usual);
}

void Diagnostics::advise(SourceRange range, MessageText message) {
  report(range, std::move(message), MessageLevel::Advice);
}

void Diagnostics::offer_fix(std::initializer_list<Edit> edits) {
  if (trap_) return;
  if (recording_) {
    const auto is_not_note = [](const Report& report) { return report.usual != MessageLevel::Note; };
    std::find_if(recording_->rbegin(), recording_->rend(), is_not_note)->edits = edits;
  } else {
    attach_edits(edits);
  }
}

void Diagnostics::attach_edits(std::span<const Edit> edits) {
  if (!kept_last_) return;
  const auto is_not_note = [](const Diagnostic& diagnostic) { return diagnostic.severity != Severity::Note; };
  std::find_if(diagnostics_.rbegin(), diagnostics_.rend(), is_not_note)->edits.assign(edits.begin(), edits.end());
}

Diagnostics::Recording::Recording(Diagnostics& diagnostics, std::vector<Report>& reports)
    : diagnostics_(diagnostics),
      outer_(std::exchange(diagnostics.recording_, &reports)),
      error_count_(diagnostics.error_count_),
      reached_error_limit_(diagnostics.reached_error_limit_) {}

Diagnostics::Recording::~Recording() {
  diagnostics_.recording_ = outer_;
  diagnostics_.error_count_ = error_count_;
  diagnostics_.reached_error_limit_ = reached_error_limit_;
}

void Diagnostics::record(Report report) {
  const MessageRow& row = *report.message.row;
  if (row.level != MessageLevel::Note && severity_of(row, report.usual, report.range.first) == Severity::Error) {
    ++error_count_;
    reached_error_limit_ = true;
  }
  recording_->push_back(std::move(report));
}

void Diagnostics::replay(std::span<const Report> reports) {
  for (const Report& earlier : reports) {
    if (recording_) {
      record(earlier);
      continue;
    }
    report(earlier.range, earlier.message, earlier.usual);
    if (!earlier.edits.empty()) attach_edits(earlier.edits);
  }
}

void Diagnostics::report(SourceRange range, MessageText message, MessageLevel usual) {
  const MessageRow& row = *message.row;
  if (trap_) {
    const bool is_always_error = row.level == MessageLevel::Error && row.group.empty();
    if (is_always_error && !trap_->caught_error()) trap_->first_error_ = std::move(message);
    return;
  }
  if (recording_) return record({range, std::move(message), usual});
  if (row.level == MessageLevel::Note) {
    if (kept_last_) diagnostics_.push_back({Severity::Note, range, std::move(message)});
    return;
  }
  const std::optional<Severity> severity = severity_of(row, usual, range.first);
  if (severity == Severity::Error) ++error_count_;
  kept_last_ = severity && keep({*severity, range, std::move(message)});
}

void Diagnostics::fatal(SourceRange range, MessageText message) {
  trap_ = nullptr;
  report(range, std::move(message));
  throw CompilationAborted{};
}

}  // namespace hlslc
