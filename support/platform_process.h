#pragma once

#include <functional>
#include <memory>
#include <span>

#include "support/platform.h"

// The environment, threads, and other programs and libraries.
namespace hlslc::platform {

// Empty if it is not set.
std::string environment_variable(const char* name);
// An empty value removes it. Not thread-safe.
void set_environment_variable(const char* name, const std::string& value);

// Runs the program that the first argument names, with this process's streams, and waits for it. `status` is 128 plus
// the signal's number if one ended it.
int run_program(std::span<const std::string> arguments, int& status);

// Loads a shared library for good, and finds a function in it. Null if either fails, and `problem` then says why.
void* load_function(const std::string& library, const char* name, std::string& problem);

// A thread with a stack that any compilation fits in. On macOS, std::thread's is too small.
class Thread {
 public:
  // Throws std::system_error if it cannot start.
  explicit Thread(std::function<void()> work, size_t stack_size = size_t{8} << 20);
  Thread(Thread&&) noexcept;
  // Waits for it to end.
  ~Thread();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hlslc::platform
