#ifdef _WIN32

#include "support/platform_windows.h"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "support/file_identity.h"
#include "support/path.h"
#include "support/platform_streams.h"
#include "support/platform_system.h"

namespace hlslc::platform {
namespace {

using namespace windows;

constexpr std::wstring_view kLongPrefix = LR"(\\?\)";
constexpr std::wstring_view kLongSharePrefix = LR"(\\?\UNC\)";
constexpr std::wstring_view kDevicePrefix = LR"(\\.\)";

// Files are shared in every way, so that reading a source never stops an editor from saving it.
class File {
 public:
  File(const std::wstring& path, DWORD access, DWORD creation = OPEN_EXISTING, DWORD flags = 0)
      : handle_(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            creation, flags, nullptr)) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (*this) CloseHandle(handle_);
  }

  // Only for questions about it. It may be a folder.
  static File inspect(const std::wstring& path) {
    return {path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS};
  }

  explicit operator bool() const { return handle_ != INVALID_HANDLE_VALUE; }
  HANDLE handle() const { return handle_; }
  void disown() { handle_ = INVALID_HANDLE_VALUE; }

 private:
  HANDLE handle_;
};

HANDLE handle_of(int file) { return reinterpret_cast<HANDLE>(_get_osfhandle(file)); }

int fail_with(int error) {
  errno = error;
  return -1;
}

bool is_device(const std::wstring& path) { return path.starts_with(kDevicePrefix); }

bool has_attribute(const std::wstring& path, DWORD attribute) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

// The error of a failed attempt to make `path`. Windows calls a folder missing when a file has its name.
int creation_error(std::wstring path) {
  const int error = last_error();
  while (error == ENOENT && path.rfind(L'\\') != path.npos) {
    path.resize(path.rfind(L'\\'));
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES) return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? ENOENT : ENOTDIR;
  }
  return error;
}

int64_t unix_nanoseconds(LARGE_INTEGER time) {
  constexpr int64_t kTicksTo1970 = 116'444'736'000'000'000;
  constexpr int64_t kMostTicks = INT64_MAX / 100;
  return std::clamp<int64_t>(time.QuadPart - kTicksTo1970, -kMostTicks, kMostTicks) * 100;
}

// All zero on a file system without lasting ids, such as FAT. ReFS uses all 128 bits.
FileIdentity identity_of(HANDLE file) {
  FILE_ID_INFO info;
  if (!GetFileInformationByHandleEx(file, FileIdInfo, &info, sizeof info)) return {};
  uint64_t halves[2];
  std::memcpy(halves, &info.FileId, sizeof halves);
  return {info.VolumeSerialNumber ^ halves[1], halves[0]};
}

std::optional<FileStamp> stamp_of(HANDLE file) {
  FILE_BASIC_INFO info;
  LARGE_INTEGER size;
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandleEx(file, FileBasicInfo, &info, sizeof info) ||
      (info.FileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 || !GetFileSizeEx(file, &size)) {
    return std::nullopt;
  }
  const FileIdentity identity = identity_of(file);
  return FileStamp{identity.device, identity.inode, static_cast<uint64_t>(size.QuadPart),
                   unix_nanoseconds(info.LastWriteTime), unix_nanoseconds(info.ChangeTime)};
}

// With forward slashes, and without the prefix of a long path.
std::string plain_path(std::wstring path) {
  if (path.starts_with(kLongSharePrefix)) path.replace(0, kLongSharePrefix.size(), L"//");
  if (path.starts_with(kLongPrefix)) path.erase(0, kLongPrefix.size());
  std::ranges::replace(path, L'\\', L'/');
  return narrow(path);
}

// With links resolved. Empty if there is no such file.
std::string final_path(const std::wstring& path) {
  const File file = File::inspect(path);
  if (!file) return {};
  std::wstring resolved(GetFinalPathNameByHandleW(file.handle(), nullptr, 0, 0) + 1, L'\0');
  resolved.resize(GetFinalPathNameByHandleW(file.handle(), resolved.data(), static_cast<DWORD>(resolved.size()), 0));
  return plain_path(resolved.empty() ? path : resolved);
}

std::string without_case(std::wstring name) {
  const int size = static_cast<int>(name.size());
  LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, name.data(), size, name.data(), size);
  return narrow(name);
}

// A console takes UTF-16, whatever its code page. Old ones refuse much more than 32 kB at once.
int64_t write_console(HANDLE console, std::string_view text) {
  size_t size = std::min<size_t>(text.size(), 8192);
  for (int i = 0; i < 3 && size < text.size() && (text[size] & 0xC0) == 0x80; ++i) --size;
  const std::wstring wide = widen(text.substr(0, size));
  DWORD written = 0;
  if (!WriteConsoleW(console, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr))
    return fail_with(last_error());
  return static_cast<int64_t>(size);
}

// If the program that has `to` open lets it be deleted, it goes on reading the old file under another name.
bool replace_open_file(const std::wstring& from, const std::wstring& to) {
  const std::wstring aside = from + L".old";
  if (!MoveFileExW(to.c_str(), aside.c_str(), MOVEFILE_REPLACE_EXISTING)) return false;
  if (!MoveFileExW(from.c_str(), to.c_str(), 0)) {
    MoveFileExW(aside.c_str(), to.c_str(), 0);
    return false;
  }
  DeleteFileW(aside.c_str());
  return true;
}

// A file that was opened with `fopen` cannot be renamed, but can be written to.
int overwrite_in_place(const std::wstring& from, const std::wstring& to) {
  const File source(from, GENERIC_READ);
  if (!source) return last_error();
  const File target(to, GENERIC_WRITE, TRUNCATE_EXISTING);
  if (!target) return last_error();
  std::string buffer(size_t{1} << 20, '\0');
  for (DWORD size = 1, written = 0; size > 0;) {
    if (!ReadFile(source.handle(), buffer.data(), static_cast<DWORD>(buffer.size()), &size, nullptr) ||
        !WriteFile(target.handle(), buffer.data(), size, &written, nullptr)) {
      const int error = last_error();
      // Part of a file, with a new date, would pass for a finished one.
      const File emptied(to, GENERIC_WRITE, TRUNCATE_EXISTING);
      return error;
    }
  }
  DeleteFileW(from.c_str());
  return 0;
}

}  // namespace

std::wstring windows::native_path(const std::string& path) {
  std::wstring wide = widen(path);
  std::ranges::replace(wide, L'/', L'\\');
  // The prefix stops Windows from resolving `..`, which an include's name may add.
  if (wide.starts_with(kLongPrefix)) wide = widen(plain_path(wide));
  std::wstring full(GetFullPathNameW(wide.c_str(), 0, nullptr, nullptr), L'\0');
  full.resize(GetFullPathNameW(wide.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  // The limit is lower for a folder, and this leaves room for a suffix too.
  if (full.size() < MAX_PATH - 20 || is_device(full)) return full;
  return full.starts_with(LR"(\\)") ? full.replace(0, 2, kLongSharePrefix) : full.insert(0, kLongPrefix);
}

namespace system {

int open_file(const std::string& path, OpenMode mode) {
  constexpr DWORD kCreations[] = {OPEN_EXISTING, OPEN_EXISTING, OPEN_ALWAYS, CREATE_NEW};
  const std::wstring name = native_path(path);
  File file(name, mode == OpenMode::Read ? GENERIC_READ : GENERIC_WRITE, kCreations[static_cast<size_t>(mode)]);
  if (!file) {
    const int error = mode == OpenMode::Read ? last_error() : creation_error(name);
    return fail_with(error == EACCES && has_attribute(name, FILE_ATTRIBUTE_DIRECTORY) ? EISDIR : error);
  }
  const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(file.handle()), _O_BINARY | _O_NOINHERIT);
  if (descriptor >= 0) file.disown();
  return descriptor;
}

int close_file(int file) { return _close(file) == 0 ? 0 : errno; }

// These two pass the C library by, and with it the text mode of the standard streams.
int64_t read_some(int file, char* bytes, size_t size) {
  DWORD count = 0;
  if (ReadFile(handle_of(file), bytes, static_cast<DWORD>(std::min(size, kLargestFile)), &count, nullptr)) return count;
  return GetLastError() == ERROR_BROKEN_PIPE ? 0 : fail_with(last_error());
}

int64_t write_some(int file, std::string_view bytes) {
  const HANDLE handle = handle_of(file);
  DWORD count = 0;
  if (GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &count)) return write_console(handle, bytes);
  if (WriteFile(handle, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr)) return count;
  return fail_with(last_error());
}

FileKind kind_of(const std::string& path) {
  const std::wstring name = native_path(path);
  if (is_device(name)) return FileKind::Other;
  const DWORD attributes = GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return FileKind::Missing;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::Other : FileKind::Regular;
}

FileStamp stamp_open_file(int file) { return stamp_of(handle_of(file)).value_or(FileStamp{}); }

int make_folder(const std::string& path) {
  const std::wstring name = native_path(path);
  return CreateDirectoryW(name.c_str(), nullptr) ? 0 : creation_error(name);
}

int lock_file(int file) {
  OVERLAPPED start{};
  return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &start) ? 0 : last_error();
}

std::string follow_links(std::string path) {
  const std::wstring name = native_path(path);
  std::string target = has_attribute(name, FILE_ATTRIBUTE_REPARSE_POINT) ? final_path(name) : "";
  return target.empty() ? path : target;
}

std::optional<int> descriptor_named(std::string_view) { return std::nullopt; }

}  // namespace system

std::optional<FileStamp> stamp_file(const std::string& path) {
  const std::wstring name = native_path(path);
  if (is_device(name)) return std::nullopt;
  const File file = File::inspect(name);
  return file ? stamp_of(file.handle()) : std::nullopt;
}

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  WIN32_FIND_DATAW entry;
  const HANDLE search = FindFirstFileW(native_path(join_path(path, "*")).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return names;
  do names.push_back(narrow(entry.cFileName));
  while (FindNextFileW(search, &entry));
  FindClose(search);
  std::ranges::sort(names);
  return names;
}

std::string absolute_folder(const std::string& path) { return final_path(native_path(path)); }

std::optional<FileIdentity> identify_file(const std::string& path) {
  if (system::kind_of(path) == system::FileKind::Other) return std::nullopt;
  const std::wstring name = native_path(path);
  if (const File file = File::inspect(name); file) {
    if (FileIdentity identity = identity_of(file.handle()); identity.inode != 0) return identity;
  }
  const size_t name_start = name.rfind(L'\\') + 1;
  const File folder = File::inspect(name.substr(0, name_start));
  FileIdentity identity = folder ? identity_of(folder.handle()) : FileIdentity{};
  identity.name = without_case(name.substr(identity.inode != 0 ? name_start : 0));
  return identity;
}

void remove_file(const std::string& path) { DeleteFileW(native_path(path).c_str()); }

void touch_file(const std::string& path) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  if (const File file(native_path(path), FILE_WRITE_ATTRIBUTES); file) SetFileTime(file.handle(), nullptr, &now, &now);
}

// Windows does not rename over an open file. Virus scanners and indexers hold new files for a moment, so this waits.
int replace_file(const std::string& from, const std::string& to) {
  constexpr DWORD kLongestPause = 512;
  const std::wstring source = native_path(from);
  const std::wstring target = native_path(to);
  if (has_attribute(target, FILE_ATTRIBUTE_READONLY)) return EACCES;
  for (DWORD milliseconds = 1; milliseconds <= kLongestPause; milliseconds *= 2) {
    if (MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING)) return 0;
    const int error = last_error();
    if (has_attribute(target, FILE_ATTRIBUTE_DIRECTORY)) return EISDIR;
    if (error != EACCES && error != EBUSY) return error;
    if (replace_open_file(source, target)) return 0;
    Sleep(milliseconds);
  }
  return overwrite_in_place(source, target);
}

}  // namespace hlslc::platform

#endif
