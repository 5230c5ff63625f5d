#include "tests/harness/process.h"

#include <array>
#include <cstdlib>
#include <utility>

#include "support/file_identity.h"
#include "support/platform_process.h"
#include "tests/harness/catch.h"

#ifdef _WIN32
#include "support/platform_windows.h"
#else
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif

namespace hlslc::testing {
namespace {

using StreamFiles = std::array<std::string, 3>;

// Under Wine this adds the drive.
const std::string kBuiltFolder = platform::absolute_folder(HLSLC_BUILT_FOLDER);

#ifdef _WIN32

using namespace platform::windows;

intptr_t start_process(const Launch& launch, const StreamFiles& files) {
  std::wstring line;
  append_argument(line, launch.program);
  for (const std::string& argument : launch.arguments) append_argument(line, argument);
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  STARTUPINFOW startup{sizeof startup};
  startup.dwFlags = STARTF_USESTDHANDLES;
  const std::array handles{&startup.hStdInput, &startup.hStdOutput, &startup.hStdError};
  for (size_t i = 0; i < files.size(); ++i) {
    *handles[i] = CreateFileW(native_path(files[i]).c_str(), GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0, nullptr);
  }
  PROCESS_INFORMATION process{};
  CreateProcessW(native_path(launch.program).c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                 native_path(launch.folder).c_str(), &startup, &process);
  for (const HANDLE* handle : handles) CloseHandle(*handle);
  CloseHandle(process.hThread);
  return reinterpret_cast<intptr_t>(process.hProcess);
}

void kill_process(intptr_t id) { TerminateProcess(reinterpret_cast<HANDLE>(id), 1); }

int wait_for_process(intptr_t id) {
  const auto process = reinterpret_cast<HANDLE>(id);
  DWORD status = 0;
  WaitForSingleObject(process, INFINITE);
  GetExitCodeProcess(process, &status);
  CloseHandle(process);
  return static_cast<int>(status);
}

#else

intptr_t start_process(const Launch& launch, const StreamFiles& files) {
  std::vector<std::string> words = split_words(HLSLC_EMULATOR);
  words.push_back(launch.program);
  words.insert(words.end(), launch.arguments.begin(), launch.arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  const pid_t child = fork();
  if (child != 0) return std::max(child, 0);
  for (int i = 0; i < 3; ++i) dup2(open(files[i].c_str(), O_RDWR | O_CLOEXEC), i);
  if (chdir(launch.folder.c_str()) == 0) execvp(pointers[0], pointers.data());
  _exit(127);
}

void kill_process(intptr_t id) { kill(static_cast<pid_t>(id), SIGKILL); }

int wait_for_process(intptr_t id) {
  int status = 0;
  waitpid(static_cast<pid_t>(id), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

#endif

}  // namespace

std::string built_path(std::string_view relative) { return kBuiltFolder + '/' + std::string(relative); }

ScopedVariable::ScopedVariable(const char* name, const std::string& value)
    : name_(name), earlier_(platform::environment_variable(name)) {
  platform::set_environment_variable(name, value);
}

ScopedVariable::~ScopedVariable() { platform::set_environment_variable(name_, earlier_); }

Process::Process(const Launch& launch)
    : id_(start_process(launch,
                        {streams_.write("0", launch.input), streams_.write("1", ""), streams_.write("2", "")})) {
  if (id_ == 0) FAIL("cannot start " << launch.program);
}

Process::~Process() {
  if (id_ == 0) return;
  kill_process(id_);
  wait();
}

int Process::wait() { return wait_for_process(std::exchange(id_, 0)); }

}  // namespace hlslc::testing
