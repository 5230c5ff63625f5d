#pragma once

#include <span>
#include <string>

namespace hlslc::driver {

// What a command leaves for the terminal.
struct CommandOutcome {
  int status = 0;
  std::string output;
  std::string errors;
};

// Does all that the hlslc program does, except to print. The arguments start with the program's name.
CommandOutcome run_command(std::span<const std::string> arguments);

}  // namespace hlslc::driver
