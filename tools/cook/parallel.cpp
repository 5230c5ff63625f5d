#include "tools/cook/parallel.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

#include "support/platform_process.h"

namespace hlslc::cook {

void run_tasks(size_t count, uint32_t thread_count, const Task& task) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr exception;
  const auto work = [&](uint32_t thread) {
    try {
      for (size_t index = next++; index < count; index = next++) {
        if (!task(index, thread)) next = count;
      }
    } catch (...) {
      next = count;
      const std::lock_guard lock(mutex);
      exception = std::current_exception();
    }
  };

  std::vector<platform::Thread> helpers;
  for (uint32_t thread = 1; thread < std::min<size_t>(thread_count, count); ++thread) {
    try {
      helpers.emplace_back([&work, thread] { work(thread); });
    } catch (const std::exception&) {
      break;  // the threads that did start will do the work
    }
  }
  work(0);
  helpers.clear();
  if (exception) std::rethrow_exception(exception);
}

}  // namespace hlslc::cook
