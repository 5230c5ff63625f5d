#pragma once

#include <map>
#include <unordered_map>

#include "driver/file_cache.h"
#include "tools/lsp/workspace/text.h"

namespace hlslc::lsp {

// What some work read, with null for each path where it found nothing.
using Snapshot = std::map<std::string, TextPtr>;

// The editor's text for the files that it has open, and the disk's for the rest. Paths are canonical.
class Files {
 public:
  // Null unless it is open or a regular file. It is the same pointer for as long as the content is the same.
  TextPtr read(const std::string& path);
  bool is_current(const Snapshot& snapshot);

  void set_open(const std::string& path, const std::string& text);
  void close(const std::string& path) { open_.erase(path); }
  const Snapshot& open_files() const { return open_; }

  // Each path is looked at on the disk only once between two calls of this.
  void look_again();

 private:
  struct Stored {
    TextPtr text;
    uint64_t round = 0;
  };

  Snapshot open_;
  std::unordered_map<std::string, Stored> stored_;
  driver::FileCache disk_;
  uint64_t round_ = 1;
};

}  // namespace hlslc::lsp
