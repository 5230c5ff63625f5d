#pragma once

#include <chrono>
#include <mutex>
#include <unordered_map>

#include "support/source_file.h"

namespace hlslc::driver {

// The disk, as many compilations on many threads share it. Each use of a file checks that it has not changed.
class FileCache : public DiskFileSystem {
 public:
  // Clocks of file systems are coarse, so a file that was just written could change again and keep its stamp. It is
  // read each time until it is this old.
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
