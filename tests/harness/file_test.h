#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hlslc::testing {

// A line of the form `// name argument: value`.
struct Directive {
  std::string name;
  std::string argument;
  std::string value;
  uint32_t line;
};

// A test's data file. Its expected output, if it has one, follows the line `// ---- expected ----`.
struct TestFile {
  explicit TestFile(std::string file_path);

  // The directives with one of these names, in order.
  std::vector<Directive> directives(std::initializer_list<std::string_view> names) const;
  // The value of the last directive with this name.
  std::string value_of(std::string_view name, std::string_view fallback = {}) const;
  // The value of each `// flags:` line, or else the fallback.
  std::vector<std::string> runs(std::string_view fallback) const;

  // Checks `actual` against the expected output, or under `./dev update` rewrites the expected output. In the file,
  // each of its lines starts with `prefix`.
  void expect_output(std::string_view actual, std::string_view prefix = "// ") const;

  std::string path;
  std::string input;
  std::string expected;
};

// Makes a test case of each file under tests/`folder`, named by its path from tests/ and tagged [`folder`].
class FileTests {
 public:
  using Run = void (*)(const TestFile&);
  FileTests(std::string_view folder, std::string_view extension, Run run);
};

std::vector<std::string> split_lines(std::string_view text);
std::vector<std::string> split_words(std::string_view text);
std::string read_text(const std::string& path);
void write_text(const std::string& path, std::string_view text);

// A path from the root of the repository.
std::string source_path(std::string_view relative);
// The paths of all files under a folder of the repository, in order.
std::vector<std::string> source_files(std::string_view folder);

// Reports that the test case cannot run here, which fails it under HLSLC_FORBID_SKIPS. The caller then returns.
void skip_test(std::string_view reason);
size_t skipped_test_count();

// Tests leave out the parts that these rule out.
#ifdef _WIN32
constexpr bool kCanMakeSymbolicLinks = false;  // that takes a privilege
constexpr const char* kNullDevice = "NUL";
#else
constexpr bool kCanMakeSymbolicLinks = true;
constexpr const char* kNullDevice = "/dev/null";
#endif
#ifdef __linux__
constexpr bool kNamesHaveCase = true;
#else
constexpr bool kNamesHaveCase = false;
#endif

// A folder that is removed with all it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string path(std::string_view name = {}) const { return root_ + '/' + std::string(name); }
  // Returns the file's path.
  std::string write(std::string_view name, std::string_view text) const;
  std::vector<std::string> names() const;

 private:
  std::string root_;
};

}  // namespace hlslc::testing
