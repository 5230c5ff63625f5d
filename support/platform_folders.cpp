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
    const bool is_link = entry->is_symlink(ignored);
    entries.push_back({{name.begin(), name.end()}, !is_link && entry->is_directory(ignored), is_link});
  }
  return entries;
}

std::string real_path(const std::string& path) {
  std::error_code ignored;
  const std::u8string real =
      std::filesystem::canonical(std::u8string(path.begin(), path.end()), ignored).generic_u8string();
  return {real.begin(), real.end()};
}

}  // namespace hlslc::platform
