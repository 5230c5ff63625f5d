#pragma once

#include <compare>

#include "support/platform.h"

namespace hlslc::platform {

// Equal for all paths that lead to one file, through links or not, and whether or not the file exists yet.
struct FileIdentity {
  uint64_t device = 0;
  uint64_t inode = 0;  // the parent folder's, if `name` is set
  std::string name;

  auto operator<=>(const FileIdentity&) const = default;
};

// None for a device, a pipe or a descriptor such as /dev/stdout, since writing to those replaces nothing.
std::optional<FileIdentity> identify_file(const std::string& path);
// The same for a file that has been read. It saves a system call if the stamp has an inode.
std::optional<FileIdentity> identify_file(const std::string& path, const FileStamp& stamp);

// The absolute path with links resolved and forward slashes. Empty if there is no such folder.
std::string absolute_folder(const std::string& path);

}  // namespace hlslc::platform
