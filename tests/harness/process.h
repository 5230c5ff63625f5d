#pragma once

#include "tests/harness/file_test.h"

// Runs the built hlslc as a process, on every platform.
namespace hlslc::testing {

#ifdef _WIN32
constexpr std::string_view kProgramSuffix = ".exe";
constexpr std::string_view kDxcLibraryName = "dxcompiler.dll";
#elif defined(__APPLE__)
constexpr std::string_view kProgramSuffix;
constexpr std::string_view kDxcLibraryName = "libdxcompiler.dylib";
#else
constexpr std::string_view kProgramSuffix;
constexpr std::string_view kDxcLibraryName = "libdxcompiler.so";
#endif

// A path from the build folder.
std::string built_path(std::string_view relative);

// Sets a variable of this process and its children, until the end of the scope.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  const char* name_;
  std::string earlier_;
};

struct Launch {
  std::vector<std::string> arguments;  // without the program's name
  std::string folder = ".";
  std::string input;
  std::string program = built_path("hlslc").append(kProgramSuffix);
};

// Its standard streams are files. It is killed if it is still running when this is destroyed.
class Process {
 public:
  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Returns its exit status, or -1 if a signal ended it.
  int wait();
  // What it has written so far.
  std::string output() const { return read_text(streams_.path("1")); }
  std::string errors() const { return read_text(streams_.path("2")); }

 private:
  TemporaryFolder streams_;
  intptr_t id_ = 0;
};

}  // namespace hlslc::testing
