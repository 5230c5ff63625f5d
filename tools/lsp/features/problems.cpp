#include "tools/lsp/features/problems.h"

#include <algorithm>

#include "support/path.h"
#include "tools/lsp/workspace/guesses.h"

namespace hlslc::lsp {
namespace {

using driver::Message;

constexpr size_t kMostProblems = 200;

std::string title_of(const std::vector<TextEdit>& fix, const std::string& problem) {
  if (fix.size() != 1) return "Fix: " + problem;
  const std::string_view old = fix[0].span.view();
  const auto trimmed = [](std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
  };
  if (old.empty()) return format_text("Insert '{}'", trimmed(fix[0].replacement));
  if (fix[0].replacement.empty()) return format_text("Remove '{}'", trimmed(old));
  return format_text("Change '{}' to '{}'", trimmed(old), trimmed(fix[0].replacement));
}

class ProblemList {
 public:
  ProblemList(const Unit& unit, TextPtr text) : unit_(unit), text_(std::move(text)) {}

  std::vector<Problem> take() { return std::move(problems_); }

  void add_messages(std::span<const Message> messages) {
    while (!messages.empty() && problems_.size() < kMostProblems) {
      size_t count = 1;
      while (count < messages.size() && messages[count].severity == Severity::Note) ++count;
      add_message(messages[0], messages.subspan(1, count - 1));
      messages = messages.subspan(count);
    }
  }

  void add_remarks() {
    const Setup& setup = unit_.setup;
    if (!setup.fault.empty()) {
      const std::string origin = setup.command.origin.empty() ? "the settings" : setup.command.origin;
      add({line_span(0), Severity::Warning, format_text("only -I and -D are taken from {}: {}", origin, setup.fault),
           "flags"});
    }
    for (const std::string& name : setup.assumed_macros) {
      const std::vector<size_t> uses = text_->find_word(name);
      const auto use = std::ranges::find_if(uses, [&](size_t i) { return !text_->tokens()[i].is_in_directive; });
      if (uses.empty()) continue;
      add({Span::of_token(text_, use == uses.end() ? uses[0] : *use), Severity::Warning,
           format_text("unknown name '{0}', taken to be a macro from the build; if it is one, put -D{0}=VALUE in "
                       "compile_flags.txt",
                       name),
           "assumed-macro"});
    }
  }

 private:
  Span line_span(uint32_t line) const {
    return {text_, text_->start_of(line), text_->start_of(line) + static_cast<uint32_t>(text_->line(line).size())};
  }

  std::optional<Span> span_of(const Message& message) const {
    return unit_.inputs.span_of({message.file, message.line, message.column},
                                std::max(message.end_column, message.column) - message.column);
  }

  bool is_here(const std::optional<Span>& span) const { return span && span->text->path == text_->path; }

  // Where a message about another file is shown. None if this file is not its cause.
  std::optional<Span> anchor_of(const Message& message, std::span<const Message> notes) const {
    for (const Message& note : notes) {
      const bool is_cause = note.id == "note_instantiation" || note.id == "note_macro_expansion";
      if (is_cause && is_here(span_of(note))) return span_of(note);
    }
    for (const driver::Inclusion& inclusion : message.included_from) {
      if (unit_.inputs.path_of(inclusion.file) == text_->path) return line_span(inclusion.line - 1);
    }
    // Nothing after a missing include is checked, and the reason for that silence must show.
    const bool concerns_file = unit_.setup.command.source == text_->path || message.id == "include_not_found";
    return concerns_file ? std::optional(line_span(0)) : std::nullopt;
  }

  void add_message(const Message& message, std::span<const Message> notes) {
    const std::optional<Span> span = span_of(message);
    Problem problem{
        {}, message.severity, message.text, message.warning_name.empty() ? message.id : message.warning_name};
    if (is_here(span)) {
      problem.span = *span;
      for (const driver::Replacement& edit : message.fix) {
        const uint32_t begin = unit_.inputs.span_of({message.file, edit.line, edit.column}, 0)->begin;
        const uint32_t end = unit_.inputs.span_of({message.file, edit.end_line, edit.end_column}, 0)->begin;
        problem.fix.push_back({{text_, begin, std::max(begin, end)}, edit.text});
      }
      if (!problem.fix.empty()) problem.fix_title = title_of(problem.fix, message.text);
    } else {
      const std::optional<Span> anchor = message.severity == Severity::Error ? anchor_of(message, notes) : std::nullopt;
      // One error for each include is enough to send the user there.
      if (!anchor || (span && !anchors_.insert(anchor->begin).second)) return;
      problem.span = *anchor;
      if (span) {
        problem.text = format_text("in {}:{}: {}", file_name_of(message.file), message.line, message.text);
        problem.notes.push_back({*span, message.text});
      }
    }
    for (const Message& note : notes) problem.notes.push_back({span_of(note).value_or(problem.span), note.text});
    add(std::move(problem));
  }

  void add(Problem problem) {
    const auto is_same = [&](const Problem& other) {
      return other.span.begin == problem.span.begin && other.text == problem.text;
    };
    if (std::ranges::none_of(problems_, is_same)) problems_.push_back(std::move(problem));
  }

  const Unit& unit_;
  TextPtr text_;
  std::vector<Problem> problems_;
  std::set<uint32_t> anchors_;
};

// The unit's messages, without the errors that go or change when the assumed macros have other values.
std::vector<Message> sure_messages(Workspace& workspace, const Unit& unit, const std::string& path) {
  if (unit.setup.assumed_macros.empty() || unit.error_count() == 0) return unit.analysis.messages();
  Setup varied = unit.setup;
  vary_assumptions(varied);
  const driver::Focus focus =
      unit.analysis.checked_everything() ? driver::Focus() : driver::Focus{driver::Focus::Kind::Files, {path}};
  const UnitPtr other = workspace.analyse(std::move(varied), focus, {});
  std::set<std::tuple<std::string_view, uint32_t, uint32_t, std::string_view>> in_other;
  for (const Message& one : other->analysis.messages()) in_other.emplace(one.file, one.line, one.column, one.text);
  std::vector<Message> sure;
  bool is_sure = true;  // a note goes with the message before it
  for (const Message& one : unit.analysis.messages()) {
    if (one.severity != Severity::Note)
      is_sure = one.severity != Severity::Error || in_other.contains({one.file, one.line, one.column, one.text});
    if (is_sure) sure.push_back(one);
  }
  return sure;
}

}  // namespace

std::vector<Problem> find_problems(Workspace& workspace, const TextPtr& text, bool is_complete) {
  const UnitPtr unit = workspace.unit_for(text->path);
  ProblemList list(*unit, text);
  list.add_messages(sure_messages(workspace, *unit, text->path));
  if (is_complete) list.add_messages(workspace.module_for(text->path, Depth::Module).messages);
  list.add_remarks();
  return list.take();
}

}  // namespace hlslc::lsp
