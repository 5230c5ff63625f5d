#pragma once

#include <span>
#include <string>

namespace hlslc::driver {

// A command's exit status, and its text for standard output and standard error.
struct CommandOutcome {
  int status = 0;
  std::string output;
  std::string errors;
};

// Does all that the hlslc program does, except printing. The arguments start with the program's name.
CommandOutcome run_command(std::span<const std::string> arguments);

}  // namespace hlslc::driver
