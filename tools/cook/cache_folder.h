#pragma once

#include <mutex>
#include <string>

#include "support/digest.h"

namespace hlslc::cook {

// A folder of files with a size limit and least-recently-used eviction, shared by any number of threads and processes.
// A file may vanish or be damaged at any time, so readers must verify what they get.
class CacheFolder {
 public:
  enum class Kind : uint8_t { Entry, Content };

  CacheFolder(const std::string& path, uint64_t size_limit);

  // Empty if there is no such file.
  std::string read(const Digest& name, Kind kind) const;
  void note_use(const Digest& name, Kind kind) const;
  void write(const Digest& name, Kind kind, std::string_view bytes);

  // Why writing to the cache stopped, if it did. The cook continues without it.
  std::string problem();

 private:
  std::string path_of(const Digest& name, Kind kind) const;
  bool reserve(uint64_t size);
  void add_to_total(uint64_t size);
  uint64_t evict_down_to(uint64_t size) const;

  std::string path_;
  uint64_t size_limit_;
  std::mutex mutex_;
  uint64_t reserved_ = 0;  // counted in the total, but not yet used
  std::string problem_;
};

}  // namespace hlslc::cook
