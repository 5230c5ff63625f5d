// The form of the table of messages. A row of a .def file here is
//
//     MESSAGE(id, default level, warning group, text)
//
// The id names the message in the code, as `msg::id`, and in SARIF. The group is what follows -W, and is DXC's name
// where DXC has the warning; no flag or pragma changes the level of a row without one. The text is a {fmt} pattern.
// Notes have ids that start with `note_`, or with `why_` if they say why a call does not fit.

#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "support/format.h"

namespace hlslc {

enum class MessageLevel : uint8_t {
  Note,    // explains the message before it
  OptIn,   // advice that is hidden until its group is named
  Advice,  // a warning that -WX leaves alone, since DXC compiles the code even under -WX
  Warning,
  Error,
};

struct MessageRow {
  std::string_view id;
  MessageLevel level;
  std::string_view group;
  std::string_view pattern;
};

// A row with its fields filled in, or no message at all.
struct MessageText {
  const MessageRow* row = nullptr;
  std::string text;

  explicit operator bool() const { return row != nullptr; }
};

MessageText fill_message(const MessageRow& row, fmt::format_args arguments);

consteval size_t count_fields(std::string_view pattern) {
  size_t count = 0;
  for (size_t i = 0; i + 1 < pattern.size(); ++i) {
    if (pattern[i] != '{') continue;
    const char next = pattern[++i];
    if (next != '{') count = next == '}' ? count + 1 : std::max<size_t>(count, static_cast<size_t>(next - '0') + 1);
  }
  return count;
}

// The count is part of the type, so that a call with the wrong number of arguments does not compile.
template <size_t FieldCount>
struct MessageWithFields : MessageRow {
  template <typename... Args>
  [[gnu::cold]] MessageText operator()(const Args&... arguments) const {
    static_assert(sizeof...(Args) == FieldCount, "the message has another number of fields");
    return fill_message(*this, fmt::make_format_args(arguments...));
  }

  operator MessageText() const { return (*this)(); }  // NOLINT(google-explicit-constructor)
};

#define HLSLC_DEFINE_MESSAGE(id, level, group, pattern) \
  inline constexpr MessageWithFields<count_fields(pattern)> id{{#id, MessageLevel::level, group, pattern}};

}  // namespace hlslc
