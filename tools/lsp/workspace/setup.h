#pragma once

#include <string>
#include <vector>

#include "support/options.h"

namespace hlslc::lsp {

// One way in which the build compiles a file, as far as it is known.
struct Command {
  std::string source;
  std::string origin;  // the file that it is from; empty if there is none
  std::string folder;  // that its relative paths start from
  std::string program;
  std::vector<std::string> arguments;
  bool has_common_flags = false;  // from compile_flags.txt or the settings
  bool is_whole = false;          // no flag is missing from it, so nothing may be guessed

  bool operator==(const Command&) const = default;
};

// What a file is checked with: a command's options, and the guesses that complete them.
struct Setup {
  Command command;
  Options options;
  std::string label;  // the source's name, the profile, the entry point and the macros
  bool has_profile = false;
  std::vector<std::string> assumed_macros;
  std::string fault;  // why the command's flags could not be used
};

Setup make_setup(const Command& command);

}  // namespace hlslc::lsp
