#include <csignal>
#include <new>

#include "driver/command.h"
#include "support/platform.h"
#include "tools/cook/shadermake/shadermake.h"
#include "tools/lsp/lsp.h"

namespace {

hlslc::driver::CommandOutcome run_tool(std::span<const std::string> arguments) {
  using namespace hlslc;
  const auto display = [](std::string_view text) { platform::write_stream(platform::Stream::Error, text); };
  if (cook::shadermake::is_requested(arguments)) return cook::shadermake::run(arguments, display);
  if (arguments.size() > 1 && arguments[1] == "cook") return cook::run_cook(arguments.subspan(2), display);
  if (arguments.size() > 1 && arguments[1] == "lsp") return lsp::run_lsp(arguments.subspan(2));
  return driver::run_command(arguments);
}

}  // namespace

#ifdef _WIN32
int wmain(int count, wchar_t**) {
  char** const values = nullptr;
#else
int main(int count, char** values) {
#endif
  using namespace hlslc::platform;
#ifdef SIGXFSZ
  // Exceeding the file size limit then fails the write instead of killing the process, so temporary files are removed.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  try {
    const hlslc::driver::CommandOutcome outcome = run_tool(program_arguments(count, values));
    write_stream(Stream::Error, outcome.errors);
    const int error = write_stream(Stream::Output, outcome.output);
    if (error == 0) return outcome.status;
    write_stream(Stream::Error, "hlslc: error: cannot write to standard output: " + describe_error(error) + '\n');
  } catch (const std::bad_alloc&) {
    write_stream(Stream::Error, "hlslc: error: out of memory\n");
  }
  return 1;
}
