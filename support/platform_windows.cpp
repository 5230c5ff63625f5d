#ifdef _WIN32

#include "support/platform_windows.h"

#include <process.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "support/format.h"
#include "support/platform_process.h"
#include "support/platform_streams.h"
#include "support/platform_system.h"

namespace hlslc::platform {
namespace windows {

std::wstring widen(std::string_view text) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, nullptr, 0), L'\0');
  MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), static_cast<int>(wide.size()));
  return wide;
}

std::string narrow(std::wstring_view wide) {
  const int size = static_cast<int>(wide.size());
  std::string text(WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, nullptr, 0, nullptr, nullptr), '\0');
  WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), static_cast<int>(text.size()), nullptr, nullptr);
  return text;
}

int last_error() {
  switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME: return EILSEQ;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA: return EPIPE;
    case ERROR_BAD_EXE_FORMAT: return ENOEXEC;
    default: return EIO;
  }
}

// Backslashes are literal, except in a run that a double quote ends.
void append_argument(std::wstring& line, std::string_view argument) {
  line += line.empty() ? L"\"" : L" \"";
  size_t backslashes = 0;
  for (const wchar_t c : widen(argument)) {
    if (c == L'"') line.append(backslashes + 1, L'\\');
    backslashes = c == L'\\' ? backslashes + 1 : 0;
    line += c;
  }
  line.append(backslashes, L'\\').push_back(L'"');
}

}  // namespace windows

using namespace windows;

uint32_t system::process_id() { return GetCurrentProcessId(); }

void* allocate_large_pages(size_t size) {
  return VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

// The program starts at `wmain`, so the C library has split the wide command line.
std::vector<std::string> program_arguments(int count, char**) {
  std::vector<std::string> arguments;
  for (int i = 0; i < count; ++i) arguments.push_back(narrow(__wargv[i]));
  return arguments;
}

bool is_terminal(Stream stream) {
  const HANDLE console = GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::string environment_variable(const char* name) {
  const std::wstring wide_name = widen(name);
  std::wstring value(GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0), L'\0');
  value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), static_cast<DWORD>(value.size())));
  return narrow(value);
}

void set_environment_variable(const char* name, const std::string& value) {
  SetEnvironmentVariableW(widen(name).c_str(), value.empty() ? nullptr : widen(value).c_str());
}

int run_program(std::span<const std::string> arguments, int& status) {
  std::wstring line;
  for (const std::string& argument : arguments) append_argument(line, argument);
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION process;
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &process)) {
    return last_error();
  }
  DWORD code = 1;
  WaitForSingleObject(process.hProcess, INFINITE);
  GetExitCodeProcess(process.hProcess, &code);
  CloseHandle(process.hThread);
  CloseHandle(process.hProcess);
  status = static_cast<int>(code);
  return 0;
}

void* load_function(const std::string& library, const char* name, std::string& problem) {
  // The flag makes Windows look for the library's own imports beside it.
  const HMODULE handle = LoadLibraryExW(native_path(library).c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
  const FARPROC function = handle ? GetProcAddress(handle, name) : nullptr;
  if (!function) problem = format_text("Windows error {}", static_cast<uint32_t>(GetLastError()));
  return reinterpret_cast<void*>(function);
}

struct Thread::State {
  std::function<void()> work;
  HANDLE handle = nullptr;

  static unsigned __stdcall run(void* state) {
    static_cast<State*>(state)->work();
    return 0;
  }
};

Thread::Thread(std::function<void()> work, size_t stack_size) : state_(new State{std::move(work)}) {
  state_->handle = reinterpret_cast<HANDLE>(_beginthreadex(nullptr, static_cast<unsigned>(stack_size), State::run,
                                                           state_.get(), STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (!state_->handle) throw std::system_error(errno, std::generic_category());
}

Thread::Thread(Thread&&) noexcept = default;

Thread::~Thread() {
  if (!state_) return;
  WaitForSingleObject(state_->handle, INFINITE);
  CloseHandle(state_->handle);
}

}  // namespace hlslc::platform

#endif
