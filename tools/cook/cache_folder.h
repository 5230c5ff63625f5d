#pragma once

#include <mutex>
#include <string>

#include "tools/cook/digest.h"

namespace hlslc::cook {

// Named files within a size limit, which any number of threads and processes may use at once. A file may vanish or be
// damaged at any moment, so readers check what they get. Those that were used longest ago make room.
class CacheFolder {
 public:
  enum class Kind : uint8_t { Entry, Content };

  CacheFolder(const std::string& path, uint64_t size_limit);

  // Empty if there is no such file.
  std::string read(const Digest& name, Kind kind) const;
  void note_use(const Digest& name, Kind kind) const;
  void write(const Digest& name, Kind kind, std::string_view bytes);

  // Why writing stopped, if it did. A cook goes on without it.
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
