#include "tools/lsp/lsp.h"

#include <csignal>

#include "driver/version.h"
#include "support/format.h"
#include "tools/lsp/protocol/server.h"

namespace hlslc::lsp {

driver::CommandOutcome run_lsp(std::span<const std::string> arguments) {
  for (const std::string& argument : arguments) {
    // Clients add these of their own accord. The input ends when the client does, so its process needs no watching.
    if (argument == "--stdio" || argument.starts_with("--clientProcessId=")) continue;
    if (argument == "--version") return {.output = format_text("hlslc {}\n", driver::version())};
    const std::string usage =
        "Usage: hlslc lsp\n"
        "Serves an editor over the Language Server Protocol, on standard input and output. It takes no options: each\n"
        "shader's flags come from compile_commands.json, compile_flags.txt or a cook config in the workspace.\n";
    if (argument == "--help" || argument == "-h") return {.output = usage};
    return {.status = 1, .errors = usage};
  }
#ifdef SIGPIPE
  // A client that has gone then fails the write, which ends the server in good order.
  std::signal(SIGPIPE, SIG_IGN);
#endif
  return {.status = serve()};
}

}  // namespace hlslc::lsp
