// The least that a compiler which validates can do: start, read the sources and validate the module.
// Usage: hlslc_floor MODULE SOURCE... -- ARGUMENT...

#include <algorithm>
#include <cstring>

#include "backend/validate.h"
#include "driver/options/command_line.h"
#include "support/compilation.h"
#include "support/platform.h"

int main(int count, char** words) {
  using namespace hlslc;
  const std::vector<std::string> arguments(words + 1, words + count);
  const auto separator = std::ranges::find(arguments, "--");
  if (separator == arguments.begin() || separator == arguments.end()) return 2;
  std::vector<std::string> files;
  for (auto path = arguments.begin(); path != separator; ++path) {
    if (platform::read_file(*path, files.emplace_back()) != 0) return 1;
  }
  std::vector<uint32_t> module(files[0].size() / sizeof(uint32_t));
  std::memcpy(module.data(), files[0].data(), module.size() * sizeof(uint32_t));

  const driver::CommandLine line = driver::parse_command_line(std::vector(separator + 1, arguments.end()));
  Compilation compilation(line.options);
  backend::validate(compilation, module);
  return compilation.diagnostics.error_count() == 0 ? 0 : 1;
}
