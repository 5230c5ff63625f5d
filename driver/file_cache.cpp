#include "driver/file_cache.h"

#include <chrono>

namespace hlslc::driver {
namespace {

constexpr size_t kCacheBytes = size_t{256} << 20;

// Clocks of file systems are coarse, so a file that was just written could change again and keep its stamp.
bool has_settled(const platform::FileStamp& stamp) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return now - std::chrono::nanoseconds(stamp.modified_nanoseconds) > std::chrono::seconds(2);
}

}  // namespace

std::shared_ptr<const SourceFile> FileCache::open(const std::string& path) {
  const std::optional<platform::FileStamp> stamp = platform::stamp_file(path);
  if (!stamp) return nullptr;
  {
    const std::lock_guard lock(mutex_);
    const auto found = files_.find(path);
    if (found != files_.end() && found->second->stamp == *stamp) return found->second;
  }
  const bool settled = has_settled(*stamp);
  std::shared_ptr<const SourceFile> file = DiskFileSystem::open(path);
  if (file && settled && file->stamp == *stamp) remember(path, file);
  return file;
}

void FileCache::remember(const std::string& path, const std::shared_ptr<const SourceFile>& file) {
  const std::lock_guard lock(mutex_);
  bytes_added_ += file->text.size();
  if (bytes_added_ > kCacheBytes) {
    files_.clear();
    bytes_added_ = file->text.size();
  }
  files_[path] = file;
}

}  // namespace hlslc::driver
