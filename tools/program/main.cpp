#include <csignal>
#include <new>

#include "driver/command.h"
#include "support/platform.h"
#include "tools/cook/cook.h"

int main(int count, char** values) {
  using namespace hlslc::platform;
#ifdef SIGXFSZ
  // Exceeding the file size limit then fails the write instead of killing the process, so temporary files are removed.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  try {
    const std::vector<std::string> arguments = program_arguments(count, values);
    const auto display = [](std::string_view text) { write_stream(Stream::Error, text); };
    const hlslc::driver::CommandOutcome outcome = arguments.size() > 1 && arguments[1] == "cook"
                                                      ? hlslc::cook::run_cook(std::span(arguments).subspan(2), display)
                                                      : hlslc::driver::run_command(arguments);
    write_stream(Stream::Error, outcome.errors);
    const int error = write_stream(Stream::Output, outcome.output);
    if (error == 0) return outcome.status;
    write_stream(Stream::Error, "hlslc: error: cannot write to standard output: " + describe_error(error) + '\n');
  } catch (const std::bad_alloc&) {
    write_stream(Stream::Error, "hlslc: error: out of memory\n");
  }
  return 1;
}
