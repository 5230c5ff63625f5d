#pragma once

#include <span>
#include <string>

// The platform calls that start another program.
namespace hlslc::platform {

// Empty if the variable is not set.
std::string environment_variable(const std::string& name);
// An empty value removes the variable. Not thread-safe.
void set_environment_variable(const std::string& name, const std::string& value);

// Runs the program that the first argument names, with this process's streams, and waits for it. `status` is 128 plus
// the signal's number if one ended it.
int run_program(std::span<const std::string> arguments, int& status);

}  // namespace hlslc::platform
