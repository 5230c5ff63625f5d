#pragma once

#include <span>
#include <string>
#include <vector>

#include "support/diagnostics.h"

namespace hlslc {
struct Compilation;
}

namespace hlslc::driver {

struct Inclusion {
  std::string file;
  uint32_t line;

  bool operator==(const Inclusion&) const = default;
};

// Replaces the text from one place up to another, in the file of its message.
struct Replacement {
  uint32_t line;
  uint32_t column;
  uint32_t end_line;
  uint32_t end_column;
  std::string text;
};

// A diagnostic that outlives its compilation. Lines and columns count from 1, and columns count bytes.
struct Message {
  Severity severity = Severity::Error;
  std::string text;
  std::string id;            // of its row in support/messages/
  std::string warning_name;  // the row's group
  std::string file;          // empty when no source is to blame
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t end_column = 0;  // just past the range, or past the line if the range goes on
  std::string excerpt;      // the line, or the part of a long one around `column`
  uint32_t excerpt_column = 1;
  std::vector<Inclusion> included_from;  // outermost first
  std::vector<Replacement> fix;          // in source order
  bool lists_fix = false;                // for tools too, in the form of -fdiagnostics-parseable-fixits
};

// A message without a source location, at its row's default level.
Message make_message(MessageText text);

// The same, at a place in the compilation's sources.
Message make_message(const Compilation& compilation, SourceRange range, MessageText text);

// The compilation's diagnostics in source order, each followed by notes for the macro expansions that it lies in.
std::vector<Message> collect_messages(const Compilation& compilation);

enum class MessageFormat : uint8_t { Clang, Msvc, Vi, Sarif };

std::string format_messages(std::span<const Message> messages, MessageFormat format = MessageFormat::Clang,
                            bool colour = false);
// The text with control characters and invalid UTF-8 escaped, so that it is safe to print on a terminal.
std::string printable(std::string_view text);
std::string format_sarif(std::span<const Message> messages);

}  // namespace hlslc::driver
