#include "tools/cook/compile_commands.h"

#include "support/file_identity.h"
#include "support/json.h"
#include "support/messages/cook.h"
#include "support/path.h"
#include "tools/cook/product.h"

namespace hlslc::cook {
namespace {

// CMake's own database has the same name, and starts otherwise.
constexpr std::string_view kCommandsStart = "[\n{\"arguments\":[\"hlslc\",";
constexpr std::string_view kNoCommands = "[\n]\n";

std::string format_commands(const Request& request, const Config& config) {
  const std::string folder = platform::absolute_folder(".");
  std::string text = "[";
  for (const size_t index : config.first_of_each_line(kOfferedPermutations)) {
    const Permutation permutation = config[index];
    if (permutation.error) continue;
    const std::string file = join_path(folder_of(request.config), permutation.file);
    std::vector<std::string> arguments{"hlslc"};
    arguments.insert(arguments.end(), request.flags.begin(), request.flags.end());
    arguments.insert(arguments.end(), permutation.flags.begin(), permutation.flags.end());
    arguments.insert(arguments.end(), {"-T", permutation.profile(request.model), "-E", permutation.entry});
    for (const std::string& define : permutation.defines) arguments.insert(arguments.end(), {"-D", define});
    arguments.push_back(file);
    const Json entry{{"arguments", arguments}, {"directory", folder}, {"file", file}};
    text.append(text.size() == 1 ? "\n" : ",\n").append(entry.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  return text + "\n]\n";
}

}  // namespace

void write_compile_commands(const Request& request, const Config& config) {
  const std::string& path = request.compile_commands;
  if (path.empty()) return;
  const std::string text = format_commands(request, config);
  if (platform::stamp_file(path)) {
    const std::string old = read_or_nothing(path);
    if (old == text) return;
    if (!old.starts_with(kCommandsStart) && old != kNoCommands) throw CookError{msg::not_cook_commands(path)};
  }
  platform::AtomicFile file;
  check_file_error(file.write(path, text), "write", path);
  check_file_error(file.commit(), "write", path);
}

}  // namespace hlslc::cook
