#pragma once

#include "support/platform.h"

// What platform.cpp builds on. platform_posix.cpp and platform_windows.cpp each define these, and also those public
// functions that the two systems do in wholly different ways.
namespace hlslc::platform::system {

#ifdef _WIN32
constexpr std::string_view kSeparators = "/\\";
#else
constexpr std::string_view kSeparators = "/";
#endif

enum class OpenMode : uint8_t { Read, WriteExisting, WriteAny, WriteNew };
enum class FileKind : uint8_t { Missing, Regular, Other };

// Returns a descriptor, or -1 and sets `errno`.
int open_file(const std::string& path, OpenMode mode);
int close_file(int file);
// Each returns the number of bytes moved, or -1 and sets `errno`.
int64_t read_some(int file, char* bytes, size_t size);
int64_t write_some(int file, std::string_view bytes);

FileKind kind_of(const std::string& path);
// All zero unless it is a regular file.
FileStamp stamp_open_file(int file);
int make_folder(const std::string& path);
int lock_file(int file);
// Where a write to `path` would land. That file need not exist.
std::string follow_links(std::string path);
// The descriptor that a path such as /dev/stdout stands for.
std::optional<int> descriptor_named(std::string_view path);
uint32_t process_id();

}  // namespace hlslc::platform::system
