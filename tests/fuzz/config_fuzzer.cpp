#include <algorithm>

#include "driver/options/command_line.h"
#include "support/source_file.h"
#include "tests/fuzz/shader_input.h"
#include "tools/cook/config.h"

namespace hlslc::fuzz {
namespace {

// Walks the path as the operating system would.
bool leaves_its_folder(std::string_view path) {
  if (path.starts_with('/') || path.starts_with('\\')) return true;
  for (int depth = 0; !path.empty();) {
    const std::string_view part = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(std::min(part.size() + 1, path.size()));
    if (part == ".." && --depth < 0) return true;
    if (!part.empty() && part != "." && part != "..") ++depth;
  }
  return false;
}

void read_permutation(const cook::Config& config, size_t index, std::vector<driver::Message>& errors) {
  cook::Permutation permutation = config[index];
  if (permutation.error) errors.push_back(config.at_line(permutation.line, driver::make_message(permutation.error)));
  for (const std::string& path : {permutation.file, permutation.output_folder}) {
    if (cook::stays_inside(path) && leaves_its_folder(path)) require_no_fault("a path may leave the output folder");
  }
  remove_response_files(permutation.flags);
  for (driver::Message& error : driver::parse_command_line(permutation.flags).errors)
    errors.push_back(std::move(error));
}

void read_config(std::string bytes) {
  constexpr size_t kMostPermutationsRead = 16;
  const MacroDefinition macros[] = {{"DEBUG", "1"}};
  std::vector<driver::Message> errors;
  const cook::Config config("shaders.cfg", normalise_text(std::move(bytes)), macros, errors);
  const size_t step = config.size() / kMostPermutationsRead + 1;
  for (size_t index = 0; index < config.size(); index += step) read_permutation(config, index, errors);
  if (config.size() > 0) read_permutation(config, config.size() - 1, errors);
  require_no_fault(find_fault_in_messages(errors));
}

}  // namespace
}  // namespace hlslc::fuzz

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  hlslc::fuzz::read_config({data, size});
  return 0;
}
