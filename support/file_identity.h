#pragma once

#include <compare>

#include "support/platform.h"

namespace hlslc::platform {

// Equal for all paths that lead to one file, through links or not, and whether or not the file exists yet.
struct FileIdentity {
  uint64_t device = 0;
  uint64_t inode = 0;  // the folder's, if there is a name
  std::string name;

  auto operator<=>(const FileIdentity&) const = default;
};

// None for what writing does not replace: a device, a pipe, or an open descriptor such as /dev/stdout.
std::optional<FileIdentity> identify_file(const std::string& path);
// The same for a file that has been read, without asking the system again where the stamp says enough.
std::optional<FileIdentity> identify_file(const std::string& path, const FileStamp& stamp);

// Without links, and with forward slashes. Empty if there is no such folder.
std::string absolute_folder(const std::string& path);

}  // namespace hlslc::platform
