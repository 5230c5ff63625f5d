#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// All that hlslc asks of the operating system. Paths are UTF-8. A function that can fail returns an `errno` value,
// which is zero for success.
namespace hlslc::platform {

constexpr size_t kLargestFile = size_t{256} << 20;

// Tells files apart, and one version of a file from the next. All zero where the system does not say.
struct FileStamp {
  uint64_t device = 0;
  uint64_t inode = 0;
  uint64_t size = 0;
  int64_t modified_nanoseconds = 0;
  int64_t changed_nanoseconds = 0;  // ctime, which unlike mtime cannot be set back by a tool

  bool operator==(const FileStamp&) const = default;
};

enum class Stream : uint8_t { Output = 1, Error = 2 };

std::optional<FileStamp> stamp_file(const std::string& path);
int read_file(const std::string& path, std::string& bytes, FileStamp* stamp = nullptr);
int read_standard_input(std::string& bytes, FileStamp* stamp = nullptr);
int write_stream(Stream stream, std::string_view bytes);
std::vector<std::string> list_folder(const std::string& path);
int create_folders(const std::string& path);
void remove_file(const std::string& path);
bool wants_colour(Stream stream);
std::string describe_error(int error);

// A file that appears whole or not at all: `write` fills a temporary file beside it, and `commit` renames that.
class AtomicFile {
 public:
  AtomicFile() = default;
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  int write(const std::string& path, std::string_view bytes);
  int commit();

 private:
  std::string path_;
  std::string temporary_path_;
};

// An exclusive lock between processes. The system releases it if the process dies.
class FileLock {
 public:
  FileLock() = default;
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  int acquire(const std::string& path);

 private:
  int file_ = -1;
};

// Memory that is never freed, in pages as large as the system offers. Null if there is none.
void* allocate_large_pages(size_t size);

// The program's arguments in UTF-8, with its name first.
std::vector<std::string> program_arguments(int count, char** values);

}  // namespace hlslc::platform
