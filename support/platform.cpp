#include "support/platform.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>

#include "support/file_identity.h"
#include "support/format.h"
#include "support/path.h"
#include "support/platform_streams.h"
#include "support/text.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <direct.h>
#include <io.h>
#include <process.h>
#include <sys/utime.h>
#include <windows.h>
// shellapi.h needs windows.h first.
#include <shellapi.h>
#else
#include <dirent.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace hlslc::platform {

#ifdef _WIN32

namespace {

using Status = struct _stat64;

std::wstring widen(const std::string& text) {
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

int open_file(const std::string& path, int flags) {
  return _wopen(widen(path).c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}
bool status_of(const std::string& path, Status& status) { return _wstat64(widen(path).c_str(), &status) == 0; }
bool status_of(int file, Status& status) { return _fstat64(file, &status) == 0; }
FileStamp stamp_of(const Status& status) {
  return {0, 0, static_cast<uint64_t>(status.st_size), status.st_mtime * 1'000'000'000};
}
void use_binary_mode(int file) { _setmode(file, _O_BINARY); }
bool make_folder(const std::string& path) { return _wmkdir(widen(path).c_str()) == 0; }
int lock_file(int file) {
  OVERLAPPED start{};
  return LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(file)), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &start) ? 0
                                                                                                              : EACCES;
}
std::string follow_links(const std::string& path) { return path; }
std::optional<int> descriptor_named(std::string_view) { return std::nullopt; }

bool enable_escape_sequences(Stream stream) {
  const HANDLE console = GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  WIN32_FIND_DATAW entry;
  const HANDLE search = FindFirstFileW(widen(path + "/*").c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return names;
  do names.push_back(narrow(entry.cFileName));
  while (FindNextFileW(search, &entry));
  FindClose(search);
  std::sort(names.begin(), names.end());
  return names;
}

std::string absolute_folder(const std::string& path) {
  const std::unique_ptr<wchar_t, void (*)(void*)> full(_wfullpath(nullptr, widen(path).c_str(), 0), std::free);
  return full ? join_path({}, narrow(full.get())) : "";
}

// Windows' C library gives no inodes, so the lower-case absolute path stands in.
std::optional<FileIdentity> identify_file(const std::string& path) {
  std::string name = absolute_folder(path);
  std::ranges::transform(name, name.begin(), to_ascii_lower);
  if (name.ends_with("/nul")) return std::nullopt;
  return FileIdentity{.name = std::move(name)};
}

void remove_file(const std::string& path) { _wunlink(widen(path).c_str()); }

void touch_file(const std::string& path) { _wutime(widen(path).c_str(), nullptr); }

std::string program_path() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return narrow(path);
}

int replace_file(const std::string& from, const std::string& to) {
  return MoveFileExW(widen(from).c_str(), widen(to).c_str(), MOVEFILE_REPLACE_EXISTING) ? 0 : EACCES;
}

void* allocate_large_pages(size_t size) {
  return VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

std::vector<std::string> program_arguments(int count, char**) {
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> values(CommandLineToArgvW(GetCommandLineW(), &count),
                                                               LocalFree);
  std::vector<std::string> arguments;
  for (int i = 0; values && i < count; ++i) arguments.push_back(narrow(values.get()[i]));
  return arguments;
}

#else

namespace {

using Status = struct stat;

int open_file(const std::string& path, int flags) { return open(path.c_str(), flags | O_CLOEXEC, 0666); }
bool status_of(const std::string& path, Status& status) { return stat(path.c_str(), &status) == 0; }
bool status_of(int file, Status& status) { return fstat(file, &status) == 0; }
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
void use_binary_mode(int) {}
bool make_folder(const std::string& path) { return mkdir(path.c_str(), 0777) == 0; }
int lock_file(int file) { return flock(file, LOCK_EX) == 0 ? 0 : errno; }

// Unlike `realpath`, this also follows a link to a file that does not exist yet.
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

bool enable_escape_sequences(Stream) {
  const char* terminal = std::getenv("TERM");
  return terminal && std::string_view(terminal) != "dumb";
}

}  // namespace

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
  if (descriptor_named(path)) return std::nullopt;
  Status status;
  if (status_of(path, status)) {
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    return FileIdentity{static_cast<uint64_t>(status.st_dev), status.st_ino};
  }
  const std::string target = follow_links(path);
  const size_t name_start = target.rfind('/') + 1;
  if (!status_of(target.substr(0, name_start) + '.', status)) return FileIdentity{.name = target};
  return FileIdentity{static_cast<uint64_t>(status.st_dev), status.st_ino, target.substr(name_start)};
}

void remove_file(const std::string& path) { unlink(path.c_str()); }

void touch_file(const std::string& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

std::string program_path() { return "/proc/self/exe"; }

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

#endif

namespace {

bool is_regular(const Status& status) { return (status.st_mode & S_IFMT) == S_IFREG; }

// Knowing the size saves the last `read`, which would only find the end of the file.
int read_all(int file, size_t known_size, std::string& bytes) {
  if (known_size > kLargestFile) return EFBIG;
  bytes.resize(known_size ? known_size : 4096);
  size_t size = 0;
  for (;;) {
    const auto count = read(file, bytes.data() + size, static_cast<unsigned>(bytes.size() - size));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return errno;
    size += static_cast<size_t>(count);
    if (count == 0 || size == known_size) break;
    if (size >= kLargestFile) return EFBIG;
    if (size == bytes.size()) bytes.resize(size * 2);
  }
  bytes.resize(size);
  return 0;
}

int write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto count = write(file, bytes.data(), static_cast<unsigned>(std::min(bytes.size(), kLargestFile)));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return errno;
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return 0;
}

int write_and_close(int file, std::string_view bytes) {
  if (file < 0) return errno;
  const int error = write_all(file, bytes);
  return close(file) != 0 && error == 0 ? errno : error;
}

}  // namespace

std::optional<FileStamp> stamp_file(const std::string& path) {
  Status status;
  if (!status_of(path, status) || !is_regular(status)) return std::nullopt;
  return stamp_of(status);
}

std::optional<FileIdentity> identify_file(const std::string& path, const FileStamp& stamp) {
  return stamp.inode ? FileIdentity{stamp.device, stamp.inode} : identify_file(path);
}

int create_folders(const std::string& path) {
  Status status;
  if (path.empty() || status_of(path, status)) return 0;
  for (size_t slash = path.find('/', 1); slash != path.npos; slash = path.find('/', slash + 1)) {
    make_folder(path.substr(0, slash));
  }
  return make_folder(path) || errno == EEXIST ? 0 : errno;
}

FileLock::~FileLock() {
  if (file_ >= 0) close(file_);
}

int FileLock::acquire(const std::string& path) {
  file_ = open_file(path, O_WRONLY | O_CREAT);
  return file_ < 0 ? errno : lock_file(file_);
}

int read_file(const std::string& path, std::string& bytes, FileStamp* stamp) {
  const int file = open_file(path, O_RDONLY);
  if (file < 0) return errno;
  Status status;
  const FileStamp found = status_of(file, status) && is_regular(status) ? stamp_of(status) : FileStamp{};
  if (stamp) *stamp = found;
  const int error = read_all(file, found.size, bytes);
  close(file);
  return error;
}

int read_standard_input(std::string& bytes, FileStamp* stamp) {
  if (Status status; stamp && status_of(0, status) && is_regular(status)) *stamp = stamp_of(status);
  use_binary_mode(0);
  return read_all(0, 0, bytes);
}

int write_stream(Stream stream, std::string_view bytes) {
  use_binary_mode(static_cast<int>(stream));
  return write_all(static_cast<int>(stream), bytes);
}

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) && enable_escape_sequences(stream); }

bool wants_colour(Stream stream) {
  const char* refusal = std::getenv("NO_COLOR");
  return !(refusal && *refusal) && is_terminal(stream);
}

// `strerror` depends on the locale and need not be safe across threads.
std::string describe_error(int error) {
  switch (error) {
    case ENOENT: return "no such file or folder";
    case EACCES:
    case EPERM: return "permission denied";
    case EISDIR: return "it is a folder";
    case ENOTDIR: return "part of the path is not a folder";
    case ENOSPC: return "the disk is full";
    case EROFS: return "the file system is read-only";
    case EFBIG: return "the file is too large";
    case ENAMETOOLONG: return "the name is too long";
    case EPIPE: return "the reader has gone";
    default: return format_text("system error {}", error);
  }
}

FileStream::~FileStream() { finish(); }

int FileStream::open_to_read(const std::string& path) {
  file_ = open_file(path, O_RDONLY);
  return file_ < 0 ? errno : 0;
}

int FileStream::create(const std::string& path) {
  file_ = open_file(path, O_WRONLY | O_CREAT | O_EXCL);
  return file_ < 0 ? errno : 0;
}

void FileStream::open_standard_input() {
  use_binary_mode(0);
  file_ = 0;
}

int FileStream::read_some(std::span<char>& buffer) {
  for (;;) {
    const auto count = read(file_, buffer.data(), static_cast<unsigned>(buffer.size()));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return errno;
    buffer = buffer.first(static_cast<size_t>(count));
    return 0;
  }
}

int FileStream::append(std::string_view bytes) { return write_all(file_, bytes); }

int FileStream::finish() { return file_ < 0 || close(std::exchange(file_, -1)) == 0 ? 0 : errno; }

AtomicFile::~AtomicFile() {
  if (!temporary_path_.empty()) remove_file(temporary_path_);
}

int AtomicFile::write(const std::string& path, std::string_view bytes) {
  // Write through the descriptor: its file may already hold other output, or have been unlinked.
  if (const std::optional<int> descriptor = descriptor_named(path)) return write_all(*descriptor, bytes);
  // A device or a pipe must not be replaced.
  if (Status status; status_of(path, status) && !is_regular(status)) {
    return write_and_close(open_file(path, O_WRONLY), bytes);
  }
  path_ = follow_links(path);
  for (uint32_t attempt = 0;; ++attempt) {
    std::string temporary_path = format_text("{}.{}-{}.tmp", path_, getpid(), attempt);
    const int file = open_file(temporary_path, O_WRONLY | O_CREAT | O_EXCL);
    if (file < 0 && errno == EEXIST) continue;
    if (file >= 0) temporary_path_ = std::move(temporary_path);
    return write_and_close(file, bytes);
  }
}

int AtomicFile::commit() {
  if (temporary_path_.empty()) return 0;
  const int error = replace_file(temporary_path_, path_);
  if (error == 0) temporary_path_.clear();
  return error;
}

}  // namespace hlslc::platform
