#include "driver/file_cache.h"

#include <algorithm>

namespace hlslc::driver {
namespace {

constexpr size_t kCacheBytes = size_t{256} << 20;

std::chrono::nanoseconds age_of(const platform::FileStamp& stamp) {
  const std::chrono::nanoseconds last_change(std::max(stamp.modified_nanoseconds, stamp.changed_nanoseconds));
  return std::chrono::system_clock::now().time_since_epoch() - last_change;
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
  const bool settled = age_of(*stamp) > settling_time_;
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
