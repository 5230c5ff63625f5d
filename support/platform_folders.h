#pragma once

#include <string>
#include <vector>

namespace hlslc::platform {

struct FolderEntry {
  std::string name;
  bool is_folder;  // and not a link to one
  bool is_link;
};

// In no order. Empty if the folder cannot be read.
std::vector<FolderEntry> list_entries(const std::string& folder);
// With every link followed. Empty if there is no such file or folder.
std::string real_path(const std::string& path);

}  // namespace hlslc::platform
