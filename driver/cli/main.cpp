#include <new>

#include "driver/command.h"
#include "support/platform.h"

int main(int count, char** values) {
  using namespace hlslc::platform;
  try {
    const hlslc::driver::CommandOutcome outcome = hlslc::driver::run_command(program_arguments(count, values));
    write_stream(Stream::Error, outcome.errors);
    const int error = write_stream(Stream::Output, outcome.output);
    if (error == 0) return outcome.status;
    write_stream(Stream::Error, "hlslc: error: cannot write to standard output: " + describe_error(error) + '\n');
  } catch (const std::bad_alloc&) {
    write_stream(Stream::Error, "hlslc: error: out of memory\n");
  }
  return 1;
}
