#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace hlslc::cook {

// Returns false to stop further tasks from starting.
using Task = std::function<bool(size_t index, uint32_t thread)>;

// Runs the task for each index below `count`. An exception ends the run, and is thrown again here.
void run_tasks(size_t count, uint32_t thread_count, const Task& task);

}  // namespace hlslc::cook
