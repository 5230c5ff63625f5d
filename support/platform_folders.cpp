#include "support/platform_folders.h"

#include <filesystem>

namespace hlslc::platform {

std::vector<FolderEntry> list_entries(const std::string& folder) {
  std::vector<FolderEntry> entries;
  std::error_code error;
  std::filesystem::directory_iterator entry(std::u8string(folder.begin(), folder.end()), error);
  for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::u8string name = entry->path().filename().u8string();
    std::error_code ignored;
    entries.push_back({{name.begin(), name.end()}, !entry->is_symlink(ignored) && entry->is_directory(ignored)});
  }
  return entries;
}

}  // namespace hlslc::platform
