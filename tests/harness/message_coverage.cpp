// Checks the table of messages against the code, the tests and the manual.

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include "support/messages/table.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

// The messages that a test cannot cause.
constexpr std::string_view kUntriggerable[] = {
    // These guard against faults of earlier phases.
    "internal_no_opcode", "internal_malformed_ir", "resource_in_memory", "resource_without_counter",
    "data_among_resources", "misplaced_list",
    // This needs another process to win a race.
    "changed_during_cook",
    // This takes several functions of a million instructions each.
    "too_many_ids"};

// Finds the string literals of C++ source, with adjacent ones joined.
class StringScanner {
 public:
  explicit StringScanner(std::string_view source) : rest_(source) {}

  std::vector<std::string> run() {
    while (!rest_.empty()) {
      if (take("//")) {
        take_through("\n");
      } else if (take("R\"(")) {
        add(take_through(")\""));
      } else if (take("\"")) {
        add(take_quoted('"'));
      } else if (take("'")) {
        take_quoted('\'');
      } else if (!take(" ") && !take("\n")) {
        take_code();
      }
    }
    return strings_;
  }

 private:
  bool take(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  std::string take_through(std::string_view end) {
    std::string text(rest_.substr(0, rest_.find(end)));
    rest_.remove_prefix(std::min(text.size() + end.size(), rest_.size()));
    return text;
  }

  std::string take_quoted(char quote) {
    std::string text;
    for (; !rest_.empty() && !take({&quote, 1}); rest_.remove_prefix(1))
      text += take("\\") && rest_[0] == 'n' ? '\n' : rest_[0];
    return text;
  }

  // Takes a word, a number with its digit separators, or one other character.
  void take_code() {
    const auto is_word = [&](unsigned char c) { return std::isalnum(c) || c == '_' || (c == '\'' && rest_[0] <= '9'); };
    const size_t length = std::max<size_t>(std::ranges::find_if_not(rest_, is_word) - rest_.begin(), 1);
    follows_string_ = false;
    rest_.remove_prefix(length);
  }

  void add(const std::string& text) {
    if (!std::exchange(follows_string_, true)) strings_.emplace_back();
    strings_.back() += text;
  }

  std::string_view rest_;
  bool follows_string_ = false;
  std::vector<std::string> strings_;
};

// The fixed text between a format string's fields.
std::vector<std::string> fixed_pieces(std::string_view format) {
  std::vector<std::string> pieces(1);
  for (size_t i = 0; i < format.size() && format[i] != '\n'; ++i) {
    if (format.substr(i, 2) == "{{" || format.substr(i, 2) == "}}") {
      pieces.back() += format[i++];
    } else if (format[i] == '{' && format.find('}', i) != format.npos) {
      i = format.find('}', i);
      pieces.emplace_back();
    } else {
      pieces.back() += format[i];
    }
  }
  return pieces;
}

bool has_in_order(std::string_view text, const std::vector<std::string>& pieces) {
  size_t position = 0;
  for (const std::string& piece : pieces) {
    if ((position = text.find(piece, position)) == text.npos) return false;
    position += piece.size();
  }
  return true;
}

// Each format string, with its fixed pieces.
using Formats = std::map<std::string, std::vector<std::string>>;

// Where "expected {}" and "expected a name" both fit a line, the line tests only the second.
std::vector<std::string> formats_tested_by(std::string_view line, const Formats& formats) {
  std::vector<std::string> fitting;
  for (const auto& [format, pieces] : formats) {
    if (has_in_order(line, pieces)) fitting.push_back(format);
  }
  std::vector<std::string> tested;
  for (const std::string& format : fitting) {
    const auto is_closer = [&](const std::string& other) {
      return has_in_order(other, formats.at(format)) && !has_in_order(format, formats.at(other));
    };
    if (std::ranges::none_of(fitting, is_closer)) tested.push_back(format);
  }
  return tested;
}

// The messages in the expected output of file tests, and the strings of tests in C++.
std::set<std::string> expected_lines() {
  std::set<std::string> lines;
  for (const std::string& path : source_files("tests")) {
    if (path.ends_with("_test.cpp") || path.ends_with("_tests.cpp")) {
      for (const std::string& string : StringScanner(read_text(path)).run()) {
        for (const std::string& line : split_lines(string)) lines.insert(line);
      }
    } else if (path.ends_with(".hlsl") || path.ends_with(".ir")) {
      for (const std::string& line : split_lines(TestFile(path).expected)) {
        if (!line.starts_with("//  ")) lines.insert(line);  // the indented ones quote the source
      }
    }
  }
  return lines;
}

TEST_CASE("every message has a test", "[coverage]") {
  Formats formats;
  std::set<std::string> untested;
  for (const MessageRow& row : all_message_rows()) {
    const std::string format(row.pattern);
    formats[format] = fixed_pieces(format);
    if (format != "{}" && std::ranges::count(kUntriggerable, row.id) == 0) untested.insert(format);
  }
  REQUIRE(untested.contains("argument {} of '{}' must be a constant"));
  for (const std::string& line : expected_lines()) {
    for (const std::string& format : formats_tested_by(line, formats)) untested.erase(format);
  }
  std::string list;
  for (const std::string& format : untested) list.append(format).append("\n");
  if (!list.empty()) FAIL(untested.size() << " of " << formats.size() << " messages have no test:\n" << list);
}

TEST_CASE("every message has an id of its own, and code that reports it", "[coverage]") {
  std::multiset<std::string> unused;
  for (const MessageRow& row : all_message_rows()) {
    INFO(row.id);
    CHECK(!unused.contains(std::string(row.id)));
    CHECK((row.level == MessageLevel::Note) == (row.id.starts_with("note_") || row.id.starts_with("why_")));
    CHECK((row.level != MessageLevel::Warning || !row.group.empty()));
    unused.emplace(row.id);
  }
  for (const char* folder : {"support", "ir", "frontend", "backend", "driver", "tools"}) {
    for (const std::string& path : source_files(folder)) {
      const std::string source = read_text(path);
      for (size_t at = 0; (at = source.find("msg::", at)) != source.npos;) {
        at += 5;
        unused.erase(source.substr(at, source.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", at) - at));
      }
    }
  }
  CHECK(unused == std::multiset<std::string>{});
}

// The first message of this row in a diagnostic test, with its excerpt.
std::string example_of(const MessageRow& row, std::span<const std::string> lines) {
  std::vector<std::string> pieces = fixed_pieces(row.pattern);
  pieces.push_back(format_text(" [-W{}]", row.group));
  const auto heading = std::ranges::find_if(lines, [&](const std::string& line) { return has_in_order(line, pieces); });
  if (heading == lines.end()) return {};
  std::string example = heading->substr(heading->find(": ") + 2) + '\n';
  for (auto line = heading + 1; line != lines.end() && line->starts_with("//  "); ++line)
    example += line->substr(3) + '\n';
  return example;
}

std::string list_of_warnings() {
  std::vector<std::string> lines;
  for (const char* folder : {"tests/diagnostics/warnings", "tests/diagnostics"}) {
    for (const std::string& path : source_files(folder)) {
      if (path.ends_with(".hlsl")) std::ranges::move(split_lines(TestFile(path).expected), std::back_inserter(lines));
    }
  }
  std::map<std::string_view, std::string> sections;
  for (const MessageRow& row : all_message_rows()) {
    if (row.group.empty()) continue;
    if (row.group.starts_with("link-")) {
      CHECK(read_text(source_path("docs/linking.md")).find(format_text("`{}`", row.group)) != std::string::npos);
      continue;
    }
    const char* level = row.level == MessageLevel::Advice  ? "advice"
                        : row.level == MessageLevel::OptIn ? "off by default"
                        : row.level == MessageLevel::Error ? "an error"
                                                           : "a warning";
    // A test file cannot show this one's NUL bytes.
    const std::string example = row.id == "null_character"
                                    ? fill_message(row, fmt::make_format_args("a.hlsl")).text + '\n'
                                    : example_of(row, lines);
    INFO(row.id);
    CHECK(!example.empty());
    sections[row.group] += format_text("\n`{}` is {}:\n\n```\n{}```\n", row.id, level, example);
  }
  std::string list;
  for (const auto& [group, section] : sections) list += format_text("\n## -W{}\n{}", group, section);
  return list;
}

TEST_CASE("the manual lists every warning", "[coverage]") {
  const std::string path = source_path("docs/warnings.md");
  const std::string page = read_text(path);
  const std::string wanted = page.substr(0, page.find("\n## -W")) + list_of_warnings();
  if (std::getenv("HLSLC_UPDATE_TESTS")) write_text(path, wanted);
  CHECK(read_text(path) == wanted);
}

}  // namespace
}  // namespace hlslc::testing
