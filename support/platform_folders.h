#pragma once

#include <string>
#include <vector>

namespace hlslc::platform {

struct FolderEntry {
  std::string name;
  bool is_folder;  // and not a link to one
};

// In no order. Empty if the folder cannot be read.
std::vector<FolderEntry> list_entries(const std::string& folder);

}  // namespace hlslc::platform
