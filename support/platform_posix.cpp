#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "support/file_identity.h"
#include "support/platform_process.h"
#include "support/platform_streams.h"
#include "support/platform_system.h"
#include "support/text.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace hlslc::platform {
namespace {

using Status = struct stat;

bool status_of(const std::string& path, Status& status) { return stat(path.c_str(), &status) == 0; }

FileStamp stamp_of(const Status& status) {
#ifdef __APPLE__
  const timespec modified = status.st_mtimespec;
  const timespec changed = status.st_ctimespec;
#else
  const timespec modified = status.st_mtim;
  const timespec changed = status.st_ctim;
#endif
  return {static_cast<uint64_t>(status.st_dev), status.st_ino, static_cast<uint64_t>(status.st_size),
          modified.tv_sec * int64_t{1'000'000'000} + modified.tv_nsec,
          changed.tv_sec * int64_t{1'000'000'000} + changed.tv_nsec};
}

}  // namespace

namespace system {

int open_file(const std::string& path, OpenMode mode) {
  constexpr int kFlags[] = {O_RDONLY, O_WRONLY, O_WRONLY | O_CREAT, O_WRONLY | O_CREAT | O_EXCL};
  return open(path.c_str(), kFlags[static_cast<size_t>(mode)] | O_CLOEXEC, 0666);
}

int close_file(int file) { return close(file) == 0 ? 0 : errno; }

int64_t read_some(int file, char* bytes, size_t size) {
  for (;;) {
    const ssize_t count = read(file, bytes, size);
    if (count >= 0 || errno != EINTR) return count;
  }
}

int64_t write_some(int file, std::string_view bytes) {
  for (;;) {
    const ssize_t count = write(file, bytes.data(), bytes.size());
    if (count >= 0 || errno != EINTR) return count;
  }
}

FileKind kind_of(const std::string& path) {
  Status status;
  if (!status_of(path, status)) return FileKind::Missing;
  return S_ISREG(status.st_mode) ? FileKind::Regular : FileKind::Other;
}

FileStamp stamp_open_file(int file) {
  Status status;
  return fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? stamp_of(status) : FileStamp{};
}

int make_folder(const std::string& path) { return mkdir(path.c_str(), 0777) == 0 ? 0 : errno; }

int lock_file(int file) { return flock(file, LOCK_EX) == 0 ? 0 : errno; }

std::string follow_links(std::string path) {
  constexpr int kMostLinks = 40;
  char target[PATH_MAX];
  for (int i = 0; i < kMostLinks; ++i) {
    const ssize_t size = readlink(path.c_str(), target, sizeof target);
    if (size <= 0) break;
    path.erase(target[0] == '/' ? 0 : path.rfind('/') + 1).append(target, static_cast<size_t>(size));
  }
  return path;
}

std::optional<int> descriptor_named(std::string_view path) {
  if (path == "/dev/stdout") return 1;
  if (path == "/dev/stderr") return 2;
  for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
    if (path.starts_with(folder)) return parse_decimal(path.substr(folder.size()));
  }
  return std::nullopt;
}

uint32_t process_id() { return static_cast<uint32_t>(getpid()); }

}  // namespace system

std::optional<FileStamp> stamp_file(const std::string& path) {
  Status status;
  if (!status_of(path, status) || !S_ISREG(status.st_mode)) return std::nullopt;
  return stamp_of(status);
}

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  if (!folder) return names;
  while (const dirent* entry = readdir(folder.get())) names.emplace_back(entry->d_name);
  std::sort(names.begin(), names.end());
  return names;
}

std::string absolute_folder(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> full(realpath(path.c_str(), nullptr), std::free);
  return full ? full.get() : "";
}

std::optional<FileIdentity> identify_file(const std::string& path) {
  if (system::descriptor_named(path)) return std::nullopt;
  Status status;
  if (status_of(path, status)) {
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    return FileIdentity{static_cast<uint64_t>(status.st_dev), status.st_ino};
  }
  const std::string target = system::follow_links(path);
  const size_t name_start = target.rfind('/') + 1;
  if (!status_of(target.substr(0, name_start) + '.', status)) return FileIdentity{.name = target};
  std::string name = target.substr(name_start);
#ifdef __APPLE__
  std::ranges::transform(name, name.begin(), to_ascii_lower);  // its file systems ignore case by default
#endif
  return FileIdentity{static_cast<uint64_t>(status.st_dev), status.st_ino, std::move(name)};
}

void remove_file(const std::string& path) { unlink(path.c_str()); }

void touch_file(const std::string& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

int replace_file(const std::string& from, const std::string& to) {
  return std::rename(from.c_str(), to.c_str()) == 0 ? 0 : errno;
}

void* allocate_large_pages(size_t size) {
  constexpr size_t kLargePage = size_t{2} << 20;
  size_t space = size + kLargePage;
  void* memory = mmap(nullptr, space, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  std::align(kLargePage, size, memory, space);
#ifdef MADV_HUGEPAGE
  madvise(memory, size, MADV_HUGEPAGE);
#endif
  return memory;
}

std::vector<std::string> program_arguments(int count, char** values) { return {values, values + count}; }

bool is_terminal(Stream stream) {
  if (!isatty(static_cast<int>(stream))) return false;
  const std::string terminal = environment_variable("TERM");
  return !terminal.empty() && terminal != "dumb";
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

void set_environment_variable(const char* name, const std::string& value) {
  value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
}

int run_program(std::span<const std::string> arguments, int& status) {
  std::vector<char*> pointers(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) pointers[i] = const_cast<char*>(arguments[i].c_str());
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

struct Thread::State {
  std::function<void()> work;
  pthread_t handle{};
};

Thread::Thread(std::function<void()> work, size_t stack_size) : state_(new State{std::move(work)}) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size);
  const auto run = [](void* state) -> void* {
    static_cast<State*>(state)->work();
    return nullptr;
  };
  const int error = pthread_create(&state_->handle, &attributes, run, state_.get());
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

Thread::Thread(Thread&&) noexcept = default;

Thread::~Thread() {
  if (state_) pthread_join(state_->handle, nullptr);
}

}  // namespace hlslc::platform

#endif
