#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "driver/pipeline.h"

namespace hlslc::driver {

// Compiles many shaders, sharing the work on their headers. Any number of threads may call it at once; it keeps a
// header cache for each that does.
class Compiler {
 public:
  Compiler();
  ~Compiler();

  Result compile(const Options& options, const Products& products, std::string path,
                 std::shared_ptr<const SourceFile> source, FileSystem& file_system);

 private:
  std::unique_ptr<frontend::HeaderCache> take_cache();

  std::mutex mutex_;
  std::vector<std::unique_ptr<frontend::HeaderCache>> idle_caches_;
};

}  // namespace hlslc::driver
