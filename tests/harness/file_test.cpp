#include "tests/harness/file_test.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <random>

#include "support/file_identity.h"
#include "support/format.h"
#include "support/path.h"
#include "tests/harness/catch.h"

namespace hlslc::testing {
namespace {

constexpr std::string_view kExpectedMarker = "// ---- expected ----\n";

size_t skipped_tests = 0;

std::map<std::string, FileTests::Run>& runners_by_test_name() {
  static std::map<std::string, FileTests::Run> runners;
  return runners;
}

void run_current_file_test() {
  const std::string name = Catch::getResultCapture().getCurrentTestName();
  runners_by_test_name().at(name)(TestFile(source_path("tests/" + name)));
}

std::vector<std::string> split(std::string_view text, std::string_view separators, bool keep_empty) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    if (keep_empty || !part.empty()) parts.emplace_back(part);
  }
  return parts;
}

}  // namespace

std::vector<std::string> split_lines(std::string_view text) { return split(text, "\n", true); }

std::vector<std::string> split_words(std::string_view text) { return split(text, " \t\n", false); }

std::string source_path(std::string_view relative) {
  // Under Wine this adds the drive, while the working folder is still on it.
  static const std::string root = platform::absolute_folder(HLSLC_SOURCE_DIR);
  return root + '/' + std::string(relative);
}

std::vector<std::string> source_files(std::string_view folder) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(folder))) {
    if (entry.is_regular_file()) paths.push_back(entry.path().generic_string());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

void skip_test(std::string_view reason) {
  if (std::getenv("HLSLC_FORBID_SKIPS")) FAIL("this test may not be skipped, but " << reason);
  WARN("skipped, because " << reason);
  ++skipped_tests;
}

size_t skipped_test_count() { return skipped_tests; }

std::string read_text(const std::string& path) {
  std::string text;
  if (platform::read_file(path, text) != 0) FAIL("cannot read " << path);
  return text;
}

void write_text(const std::string& path, std::string_view text) {
  platform::AtomicFile file;
  if (file.write(path, text) != 0 || file.commit() != 0) FAIL("cannot write " << path);
}

TestFile::TestFile(std::string file_path) : path(std::move(file_path)), input(read_text(path)) {
  if (const size_t marker = input.find(kExpectedMarker); marker != input.npos) {
    expected = input.substr(marker + kExpectedMarker.size());
    input.resize(marker);
  }
}

std::vector<Directive> TestFile::directives(std::initializer_list<std::string_view> names) const {
  std::vector<Directive> found;
  uint32_t number = 0;
  for (const std::string& line : split_lines(input)) {
    ++number;
    const size_t start = line.find_first_not_of(' ');
    const size_t colon = line.find(':');
    if (colon == line.npos || line.compare(start, 3, "// ") != 0) continue;
    const std::string head = line.substr(start + 3, colon - start - 3);
    const std::string name = head.substr(0, head.find(' '));
    if (std::find(names.begin(), names.end(), name) == names.end()) continue;
    const size_t value = std::min(line.find_first_not_of(' ', colon + 1), line.size());
    found.push_back({name, head.substr(std::min(name.size() + 1, head.size())), line.substr(value), number});
  }
  return found;
}

std::string TestFile::value_of(std::string_view name, std::string_view fallback) const {
  const std::vector<Directive> found = directives({name});
  return found.empty() ? std::string(fallback) : found.back().value;
}

std::vector<std::string> TestFile::runs(std::string_view fallback) const {
  std::vector<std::string> values;
  for (const Directive& line : directives({"flags"})) values.push_back(line.value);
  if (values.empty()) values.emplace_back(fallback);
  return values;
}

void TestFile::expect_output(std::string_view actual, std::string_view prefix) const {
  std::string wanted;
  for (const std::string& line : split_lines(actual)) {
    wanted.append(prefix).append(line);
    while (wanted.ends_with(' ')) wanted.pop_back();
    wanted += '\n';
  }
  if (wanted != expected && std::getenv("HLSLC_UPDATE_TESTS")) {
    write_text(path, input + (input.ends_with('\n') ? "" : "\n") + std::string(kExpectedMarker) + wanted);
    WARN("updated " << path);
  } else if (wanted != expected) {
    FAIL_CHECK("expected:\n" << expected << "but got:\n" << wanted << "If that is right, run ./dev update");
  } else {
    SUCCEED();
  }
}

FileTests::FileTests(std::string_view folder, std::string_view extension, Run run) {
  const std::string tag = '[' + std::string(folder) + ']';
  for (const std::string& path : source_files("tests/" + std::string(folder))) {
    if (!path.ends_with(extension)) continue;
    const std::string name = path.substr(source_path("tests/").size());
    runners_by_test_name()[name] = run;
    const Catch::AutoReg registration(Catch::makeTestInvoker(run_current_file_test), CATCH_INTERNAL_LINEINFO, {},
                                      {name, tag});
  }
}

TemporaryFolder::TemporaryFolder() {
  static const std::string parent = platform::absolute_folder(std::filesystem::temp_directory_path().string());
  static std::mt19937 random(std::random_device{}());
  do root_ = format_text("{}/hlslc-{:08x}", parent, static_cast<uint32_t>(random()));
  while (!std::filesystem::create_directory(root_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view text) const {
  platform::create_folders(std::string(folder_of(path(name))));
  write_text(path(name), text);
  return path(name);
}

std::vector<std::string> TemporaryFolder::names() const {
  std::vector<std::string> names = platform::list_folder(root_);
  std::erase_if(names, [](const std::string& name) { return name == "." || name == ".."; });
  return names;
}

}  // namespace hlslc::testing
