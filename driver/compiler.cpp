#include "driver/compiler.h"

#include "frontend/sharing/header_cache.h"

namespace hlslc::driver {

Compiler::Compiler() = default;
Compiler::~Compiler() = default;

std::unique_ptr<frontend::HeaderCache> Compiler::take_cache() {
  const std::lock_guard lock(mutex_);
  if (idle_caches_.empty()) return std::make_unique<frontend::HeaderCache>();
  std::unique_ptr<frontend::HeaderCache> cache = std::move(idle_caches_.back());
  idle_caches_.pop_back();
  return cache;
}

Result Compiler::compile(const Options& options, const Products& products, std::string path,
                         std::shared_ptr<const SourceFile> source, FileSystem& file_system) {
  // If memory runs out halfway, the exception takes the cache with it.
  std::unique_ptr<frontend::HeaderCache> cache = take_cache();
  Result result = driver::compile(options, products, std::move(path), std::move(source), file_system, cache.get());
  const std::lock_guard lock(mutex_);
  idle_caches_.push_back(std::move(cache));
  return result;
}

}  // namespace hlslc::driver
