#include "support/platform_process.h"

#include <cerrno>
#include <cstdlib>
#include <vector>

#ifdef _WIN32
#include <process.h>

#include <filesystem>
#else
#include <spawn.h>
#include <sys/wait.h>

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it
#endif

namespace hlslc::platform {

#ifdef _WIN32

namespace {

std::wstring to_utf16(const std::string& text) {
  return std::filesystem::path(std::u8string(text.begin(), text.end())).native();
}

// _wspawnvp joins the arguments with spaces. Backslashes escape only in a run that a quote ends.
std::string quoted_argument(const std::string& argument) {
  std::string quoted = "\"";
  size_t backslashes = 0;
  for (const char c : argument) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, '\\') + '"';
}

}  // namespace

std::string environment_variable(const std::string& name) {
  const wchar_t* value = _wgetenv(to_utf16(name).c_str());
  const std::u8string text = std::filesystem::path(value ? value : L"").u8string();
  return {text.begin(), text.end()};
}

void set_environment_variable(const std::string& name, const std::string& value) {
  _wputenv_s(to_utf16(name).c_str(), to_utf16(value).c_str());
}

int run_program(std::span<const std::string> arguments, int& status) {
  std::vector<std::wstring> quoted;
  for (const std::string& argument : arguments) quoted.push_back(to_utf16(quoted_argument(argument)));
  std::vector<const wchar_t*> pointers;
  for (const std::wstring& argument : quoted) pointers.push_back(argument.c_str());
  pointers.push_back(nullptr);
  errno = 0;
  status = static_cast<int>(_wspawnvp(_P_WAIT, to_utf16(arguments[0]).c_str(), pointers.data()));
  return status == -1 ? errno : 0;
}

#else

std::string environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value ? value : "";
}

void set_environment_variable(const std::string& name, const std::string& value) {
  if (value.empty()) {
    unsetenv(name.c_str());
  } else {
    setenv(name.c_str(), value.c_str(), 1);
  }
}

int run_program(std::span<const std::string> arguments, int& status) {
  std::vector<std::string> copies(arguments.begin(), arguments.end());
  std::vector<char*> pointers(copies.size() + 1);
  for (size_t i = 0; i < copies.size(); ++i) pointers[i] = copies[i].data();
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, arguments[0].c_str(), nullptr, nullptr, pointers.data(), environ))
    return error;
  int ending = 0;
  while (waitpid(child, &ending, 0) < 0) {
    if (errno != EINTR) return errno;
  }
  status = WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending);
  return 0;
}

#endif

}  // namespace hlslc::platform
