#include "support/platform.h"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "support/file_identity.h"
#include "support/format.h"
#include "support/platform_process.h"
#include "support/platform_streams.h"
#include "support/platform_system.h"

namespace hlslc::platform {
namespace {

using namespace system;

// Knowing the size saves the last `read`, which would only find the end of the file.
int read_all(int file, size_t known_size, std::string& bytes) {
  if (known_size > kLargestFile) return EFBIG;
  bytes.resize(known_size ? known_size : 4096);
  size_t size = 0;
  for (;;) {
    const int64_t count = read_some(file, bytes.data() + size, bytes.size() - size);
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
    const int64_t count = write_some(file, bytes.substr(0, kLargestFile));
    if (count < 0) return errno;
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return 0;
}

int write_and_close(int file, std::string_view bytes) {
  if (file < 0) return errno;
  const int error = write_all(file, bytes);
  const int late_error = close_file(file);
  return error != 0 ? error : late_error;
}

}  // namespace

std::optional<FileIdentity> identify_file(const std::string& path, const FileStamp& stamp) {
  return stamp.inode ? FileIdentity{stamp.device, stamp.inode} : identify_file(path);
}

int create_folders(const std::string& path) {
  if (path.empty() || kind_of(path) != FileKind::Missing) return 0;
  for (size_t slash = path.find_first_of(kSeparators, 1); slash != path.npos;
       slash = path.find_first_of(kSeparators, slash + 1)) {
    make_folder(path.substr(0, slash));
  }
  const int error = make_folder(path);
  return error == EEXIST ? 0 : error;
}

FileLock::~FileLock() {
  if (file_ >= 0) close_file(file_);
}

int FileLock::acquire(const std::string& path) {
  file_ = open_file(path, OpenMode::WriteAny);
  return file_ < 0 ? errno : lock_file(file_);
}

int read_file(const std::string& path, std::string& bytes, FileStamp* stamp) {
  const int file = open_file(path, OpenMode::Read);
  if (file < 0) return errno;
  const FileStamp found = stamp_open_file(file);
  if (stamp) *stamp = found;
  const int error = read_all(file, found.size, bytes);
  close_file(file);
  return error;
}

int read_standard_input(std::string& bytes, FileStamp* stamp) {
  if (stamp) *stamp = stamp_open_file(0);
  return read_all(0, 0, bytes);
}

int write_stream(Stream stream, std::string_view bytes) { return write_all(static_cast<int>(stream), bytes); }

bool wants_colour(Stream stream) { return environment_variable("NO_COLOR").empty() && is_terminal(stream); }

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
    case EBUSY: return "another program has it open";
    case EILSEQ: return "the system does not allow that name";
    case ENOEXEC: return "it is not a program for this system";
    case EPIPE: return "the reader has gone";
    default: return format_text("system error {}", error);
  }
}

FileStream::~FileStream() { finish(); }

int FileStream::open_to_read(const std::string& path) {
  file_ = open_file(path, OpenMode::Read);
  return file_ < 0 ? errno : 0;
}

int FileStream::create(const std::string& path) {
  file_ = open_file(path, OpenMode::WriteNew);
  return file_ < 0 ? errno : 0;
}

void FileStream::open_standard_input() { file_ = 0; }

int FileStream::read_some(std::span<char>& buffer) {
  const int64_t count = system::read_some(file_, buffer.data(), buffer.size());
  if (count < 0) return errno;
  buffer = buffer.first(static_cast<size_t>(count));
  return 0;
}

int FileStream::append(std::string_view bytes) { return write_all(file_, bytes); }

int FileStream::finish() { return file_ < 0 ? 0 : close_file(std::exchange(file_, -1)); }

AtomicFile::~AtomicFile() {
  if (!temporary_path_.empty()) remove_file(temporary_path_);
}

int AtomicFile::write(const std::string& path, std::string_view bytes) {
  // Write through the descriptor: its file may already hold other output, or have been unlinked.
  if (const std::optional<int> descriptor = descriptor_named(path)) return write_all(*descriptor, bytes);
  // A device or a pipe must not be replaced.
  if (kind_of(path) == FileKind::Other) return write_and_close(open_file(path, OpenMode::WriteExisting), bytes);
  path_ = follow_links(path);
  for (uint32_t attempt = 0;; ++attempt) {
    std::string temporary_path = format_text("{}.{:08x}-{}.tmp", path_, process_id(), attempt);
    const int file = open_file(temporary_path, OpenMode::WriteNew);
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
