#pragma once

#include <chrono>
#include <mutex>
#include <unordered_map>

#include "support/source_file.h"

namespace hlslc::driver {

// A cache of source files that compilations on any thread share. Each `open` checks that the file has not changed.
class FileCache : public DiskFileSystem {
 public:
  // File times are coarse, so a file that was just written could change again and keep its stamp. A file is cached only
  // once it is older than `settling_time`.
  explicit FileCache(std::chrono::milliseconds settling_time = std::chrono::seconds(2))
      : settling_time_(settling_time) {}

  std::shared_ptr<const SourceFile> open(const std::string& path) override;

 private:
  void remember(const std::string& path, const std::shared_ptr<const SourceFile>& file);

  std::chrono::milliseconds settling_time_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<const SourceFile>> files_;
  size_t bytes_added_ = 0;
};

}  // namespace hlslc::driver
