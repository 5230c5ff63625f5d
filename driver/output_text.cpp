#include "driver/output_text.h"

#include "support/path.h"
#include "support/text.h"

namespace hlslc::driver {
namespace {

template <typename Items>
std::string format_items(const Items& items, size_t per_line) {
  constexpr size_t kDigits = 2 * sizeof(items[0]);
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    text += i % per_line == 0 ? "\n  0x" : " 0x";
    for (size_t digit = kDigits; digit-- > 0;) text += "0123456789abcdef"[(items[i] >> (4 * digit)) & 15];
    text += ',';
  }
  return text;
}

std::string escape_for_make(std::string_view path) {
  std::string text;
  size_t backslashes = 0;
  for (const char& c : path) {
    const bool ends_drive = &c == path.data() + 1 && is_absolute_path(path);
    // In Make, backslashes are literal unless they precede a character that needs escaping. Then they must be doubled.
    if (c == ' ' || c == '\t' || c == '#' || (c == ':' && !ends_drive)) text.append(backslashes + 1, '\\');
    if (c == '$') text += '$';
    text += c == '\n' ? '?' : c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return text;
}

}  // namespace

bool is_c_identifier(std::string_view name) {
  return !name.empty() && !is_ascii_digit(name[0]) && std::all_of(name.begin(), name.end(), is_word_character);
}

std::string format_header(std::span<const uint32_t> module, HeaderStyle style, std::string_view variable) {
  if (style == HeaderStyle::ByteArray) {
    return format_text("const unsigned char {}[] = {{{}\n}};\n", variable, format_items(bytes_of(module), 12));
  }
  std::string words = format_items(module, 8);
  if (style == HeaderStyle::WordArray)
    return format_text("#pragma once\nconst uint32_t {}[] = {{{}\n}};\n", variable, words);
  words.pop_back();
  return style == HeaderStyle::Initialiser ? format_text("{{{}\n}}\n", words) : words.substr(1) + '\n';
}

std::string format_dependencies(std::string_view target, std::span<const std::string> files) {
  std::string text = escape_for_make(target) + ':';
  for (const std::string& file : files) text.append(" \\\n  ").append(escape_for_make(file));
  return text + '\n';
}

std::string format_times(std::span<const PhaseTime> times) {
  std::string text;
  double total = 0;
  for (const PhaseTime& time : times) {
    text += format_text("{:<12}{:9.3f} ms\n", time.phase, time.milliseconds);
    total += time.milliseconds;
  }
  return text + format_text("{:<12}{:9.3f} ms\n", "total", total);
}

std::string format_time_trace(std::span<const PhaseTime> times, uint32_t shortest_microseconds) {
  std::string events;
  uint64_t start = 0;
  for (const PhaseTime& time : times) {
    const auto length = static_cast<uint64_t>(time.milliseconds * 1000);
    if (length >= shortest_microseconds) {
      events += format_text(R"({}{{"pid": 1, "tid": 0, "ph": "X", "ts": {}, "dur": {}, "name": "{}"}})",
                            events.empty() ? "\n  " : ",\n  ", start, length, time.phase);
    }
    start += length;
  }
  return format_text("{{\"traceEvents\": [{}\n]}}\n", events);
}

std::string format_includes(std::span<const std::string> files) {
  std::string text;
  for (size_t i = 0; i < files.size(); ++i) {
    const bool needs_dot = !is_absolute_path(files[i]) && !files[i].starts_with("../");
    text += format_text("; Opening file [{}{}], stack top [{}]\n", needs_dot ? "./" : "", printable(files[i]), i);
  }
  return text;
}

std::string format_passes(std::string_view ir_dump) {
  constexpr std::string_view kHeading = "// after ";
  std::string text;
  while (!ir_dump.empty()) {
    const std::string_view line = take_until(ir_dump, '\n');
    if (line.starts_with(kHeading)) text.append(line.substr(kHeading.size())).push_back('\n');
  }
  return text;
}

}  // namespace hlslc::driver
