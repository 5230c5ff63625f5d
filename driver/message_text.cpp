#include <algorithm>

#include "driver/message.h"
#include "support/text.h"

namespace hlslc::driver {
namespace {

constexpr std::string_view kBold = "\x1B[1m";
constexpr std::string_view kCaretStyle = "\x1B[1;32m";
constexpr size_t kTabWidth = 4;

struct SeverityStyle {
  std::string_view label;
  std::string_view escape;
};

SeverityStyle style_of(Severity severity) {
  if (severity == Severity::Error) return {"error: ", "\x1B[1;31m"};
  if (severity == Severity::Warning) return {"warning: ", "\x1B[1;35m"};
  return {"note: ", "\x1B[1;36m"};
}

// Unicode's line and paragraph separators, and its bidirectional controls.
bool rearranges_text(std::string_view character) {
  return (character >= "\u2028" && character <= "\xE2\x80\xAE") ||
         (character >= "\xE2\x81\xA6" && character <= "\xE2\x81\xA9");
}

// Moves the first character of `text` to `out`, escaped if it is unsafe for a terminal. Returns its width in columns.
size_t move_character(std::string_view& text, std::string& out) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t length = utf8_length(text);
  const bool is_control =
      lead < ' ' || lead == 0x7F || (length == 2 && lead == 0xC2 && static_cast<uint8_t>(text[1]) < 0xA0);
  if (length == 0 || is_control || rearranges_text(text.substr(0, length))) {
    out += format_text("<{:02X}>", lead);
    text.remove_prefix(1);
    return 4;
  }
  out += text.substr(0, length);
  text.remove_prefix(length);
  const bool is_east_asian = lead >= 0xE3 && lead <= 0xED;
  return is_east_asian ? 2 : 1;
}

// As Clang escapes the strings of a parseable fix-it.
std::string escaped(std::string_view text) {
  std::string result;
  for (const uint8_t c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c < ' ' || c >= 0x7F ? format_text("\\{:03o}", c) : std::string(1, static_cast<char>(c));
  }
  return result;
}

class TextWriter {
 public:
  TextWriter(MessageFormat format, bool colour) : format_(format), colour_(colour) {}

  void write(const Message& message) {
    write_includes(message);
    write_heading(message);
    if (message.column != 0) write_excerpt(message);
    if (!message.fix.empty()) write_fixed_line(message);
    if (message.lists_fix) list_fix(message);
  }

  std::string take() { return std::move(out_); }

 private:
  void styled(std::string_view escape, std::string_view text) {
    if (colour_) out_ += escape;
    while (!text.empty()) {
      if (text[0] == '\n') {
        out_ += "\n  ";
        text.remove_prefix(1);
      } else {
        move_character(text, out_);
      }
    }
    if (colour_ && !escape.empty()) out_ += "\x1B[0m";
  }

  void write_includes(const Message& message) {
    if (message.severity == Severity::Note || message.file.empty()) return;
    if (last_includes_ && *last_includes_ == message.included_from) return;
    last_includes_ = &message.included_from;
    const std::span<const Inclusion> chain = message.included_from;
    constexpr size_t kShownAtEachEnd = 5;
    for (size_t i = 0; i < chain.size(); ++i) {
      if (i >= kShownAtEachEnd && i + kShownAtEachEnd < chain.size()) {
        if (i == kShownAtEachEnd) out_ += format_text("... through {} more ...\n", chain.size() - 2 * kShownAtEachEnd);
        continue;
      }
      styled({}, format_ == MessageFormat::Msvc
                     ? format_text("In file included from {}({}):", chain[i].file, chain[i].line)
                     : format_text("In file included from {}:{}:", chain[i].file, chain[i].line));
      out_ += '\n';
    }
  }

  void write_heading(const Message& message) {
    if (message.file.empty()) {
      styled(kBold, "hlslc: ");
    } else if (format_ == MessageFormat::Vi) {
      styled(kBold, format_text("{} +{}:{}: ", message.file, message.line, std::max(message.column, 1U)));
    } else if (message.column == 0) {
      styled(kBold, format_ == MessageFormat::Msvc ? format_text("{}({}): ", message.file, message.line)
                                                   : format_text("{}:{}: ", message.file, message.line));
    } else if (format_ == MessageFormat::Msvc) {
      styled(kBold, format_text("{}({},{}): ", message.file, message.line, message.column));
    } else {
      styled(kBold, format_text("{}:{}:{}: ", message.file, message.line, message.column));
    }
    const SeverityStyle style = style_of(message.severity);
    styled(style.escape, style.label);
    styled(message.severity == Severity::Note ? "" : kBold, message.text);
    if (!message.warning_name.empty()) out_ += format_text(" [-W{}]", message.warning_name);
    out_ += '\n';
  }

  void write_excerpt(const Message& message) {
    const std::string gutter = format_text("{:>5}", message.line);
    out_ += gutter + (message.excerpt.empty() ? " |" : " | ");
    std::string marks;
    for (std::string_view rest = message.excerpt; !rest.empty();) {
      const size_t column = message.excerpt_column + (message.excerpt.size() - rest.size());
      const size_t width = move_source_character(rest, marks.size());
      marks.append(width, column >= message.column && column < message.end_column ? '~' : ' ');
    }
    const size_t caret = std::min(marks.find('~'), marks.size());
    marks.resize(std::max(marks.rfind('~') + 1, caret + 1));
    marks[caret] = '^';
    out_.append("\n").append(gutter.size(), ' ').append(" | ").append(caret, ' ');
    styled(kCaretStyle, std::string_view(marks).substr(caret));
    out_ += '\n';
  }

  // The excerpt as it would be, if the whole fix lies within it.
  void write_fixed_line(const Message& message) {
    std::string line = message.excerpt;
    for (auto edit = message.fix.rbegin(); edit != message.fix.rend(); ++edit) {
      const bool is_inside = edit->line == message.line && edit->end_line == message.line &&
                             edit->column >= message.excerpt_column &&
                             edit->end_column <= message.excerpt_column + message.excerpt.size();
      if (!is_inside) return;
      line.replace(edit->column - message.excerpt_column, edit->end_column - edit->column, edit->text);
    }
    styled(kCaretStyle, "  fix");
    out_ += " | ";
    size_t width = 0;
    for (std::string_view rest = line; !rest.empty();) width += move_source_character(rest, width);
    out_ += '\n';
  }

  size_t move_source_character(std::string_view& text, size_t column) {
    if (text[0] != '\t') return move_character(text, out_);
    text.remove_prefix(1);
    out_.append(kTabWidth - column % kTabWidth, ' ');
    return kTabWidth - column % kTabWidth;
  }

  void list_fix(const Message& message) {
    for (const Replacement& edit : message.fix) {
      out_ += format_text("fix-it:\"{}\":{{{}:{}-{}:{}}}:\"{}\"\n", escaped(message.file), edit.line, edit.column,
                          edit.end_line, edit.end_column, escaped(edit.text));
    }
  }

  MessageFormat format_;
  bool colour_;
  std::string out_;
  const std::vector<Inclusion>* last_includes_ = nullptr;
};

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) move_character(text, result);
  return result;
}

std::string format_messages(std::span<const Message> messages, MessageFormat format, bool colour) {
  if (format == MessageFormat::Sarif) return format_sarif(messages);
  TextWriter writer(format, colour);
  for (const Message& message : messages) writer.write(message);
  return writer.take();
}

}  // namespace hlslc::driver
