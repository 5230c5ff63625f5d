// Fails if the sources can report a message that no test expects.

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <set>

#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

// A message is a string of three or more words among the arguments of one of these, or in a `{Severity::...}`.
constexpr std::string_view kReporters[] = {"error", "error_at", "warning", "advise",    "note",   "fatal",
                                           "fail",  "failure",  "refuse",  "refuse_if", "report", "CookError"};

// The starts of the messages that a test cannot cause.
constexpr std::string_view kUntriggerable[] = {
    // These guard against faults of earlier phases.
    "internal error", "this keeps a resource in memory", "'{}' has no counter", "'{}' is data in a global struct",
    "a list in braces can only",
    // This needs another process to win a race.
    "'{}' changed during the cook",
    // This takes several functions of a million instructions each.
    "the module needs more than SPIR-V's limit of {} ids"};

struct SourceString {
  std::string text;
  bool is_reported;
};

// Finds the string literals of C++ source, with adjacent ones joined.
class StringScanner {
 public:
  explicit StringScanner(std::string_view source) : rest_(source) {}

  std::vector<SourceString> run() {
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
    const std::string_view token = rest_.substr(0, length);
    if (token == "(" || token == "{") {
      const bool reports = std::ranges::count(kReporters, last_token_) > 0 || rest_.starts_with("{Severity::");
      in_report_.push_back(in_report_.back() || reports);
    } else if ((token == ")" || token == "}") && in_report_.size() > 1) {
      in_report_.pop_back();
    }
    last_token_ = token;
    rest_.remove_prefix(length);
  }

  void add(const std::string& text) {
    if (!last_token_.empty() || strings_.empty()) strings_.push_back({{}, in_report_.back()});
    strings_.back().text += text;
    last_token_ = {};
  }

  std::string_view rest_;
  std::string_view last_token_;  // empty after a string
  std::vector<bool> in_report_{false};
  std::vector<SourceString> strings_;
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
      for (const SourceString& string : StringScanner(read_text(path)).run()) {
        for (const std::string& line : split_lines(string.text)) lines.insert(line);
      }
    } else if (path.ends_with(".hlsl")) {
      for (const std::string& line : split_lines(TestFile(path).expected)) {
        if (!line.starts_with("//  ")) lines.insert(line);  // the indented ones quote the source
      }
    }
  }
  return lines;
}

TEST_CASE("every message has a test", "[coverage]") {
  Formats formats;
  std::map<std::string, std::string> untested;  // with the file that has it
  for (const char* folder : {"support", "ir", "grammar", "frontend", "backend", "driver", "tools"}) {
    for (const std::string& path : source_files(folder)) {
      for (const auto& [text, is_reported] : StringScanner(read_text(path)).run()) {
        const auto is_exempt = [&text = text](std::string_view start) { return text.starts_with(start); };
        if (!is_reported || split_words(text).size() < 3 || std::ranges::any_of(kUntriggerable, is_exempt)) continue;
        formats[text] = fixed_pieces(text);
        untested[text] = path.substr(source_path("").size());
      }
    }
  }
  REQUIRE(formats.contains("argument {} of '{}' must be a constant"));
  for (const std::string& line : expected_lines()) {
    for (const std::string& format : formats_tested_by(line, formats)) untested.erase(format);
  }
  std::string list;
  for (const auto& [format, path] : untested) list.append(path).append(": ").append(format).append("\n");
  if (!list.empty()) FAIL(untested.size() << " of " << formats.size() << " messages have no test:\n" << list);
}

}  // namespace
}  // namespace hlslc::testing
