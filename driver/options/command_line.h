#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/output_text.h"
#include "driver/pipeline.h"

namespace hlslc::driver {

// Each is empty if that output is not wanted, and "-" for standard output.
struct OutputPaths {
  std::string module;
  std::string listing;
  std::string header;
  std::string preprocessed;
  std::string dependencies;
  std::string reflection;
  std::string reflection_header;
  std::string messages;  // empty for standard error
};

// A flag that was written, by its name in the table.
struct GivenFlag {
  std::string_view name;
  bool only_for_program;  // it concerns the files or the terminal of a single compile
};

// One model lies under DXC's, glslc's and glslangValidator's command lines.
struct CommandLine {
  enum class Action : uint8_t { Compile, ShowHelp, ShowVersion };

  Action action = Action::Compile;
  Options options;
  Products products;
  std::string input;  // "-" for standard input; may be empty for the library
  OutputPaths outputs;
  HeaderStyle header_style = HeaderStyle::ByteArray;
  std::string header_variable;
  std::string dependency_target;
  MessageFormat message_format = MessageFormat::Clang;
  std::optional<bool> colour;
  bool show_times = false;
  bool output_may_be_source = false;  // after `-P OUTPUT INPUT`, whose order is easily mistaken
  bool shows_includes = false;
  bool shows_warning_names = true;
  std::vector<GivenFlag> flags;
  std::vector<std::string> response_files;
  std::vector<Message> warnings;
  std::vector<Message> errors;  // if there are any, the rest means nothing

  size_t count_of(std::string_view flag) const;
  // Warns if the flag was given. `circumstance` follows "has no effect".
  void warn_of_no_effect(std::string_view flag, std::string_view circumstance);
  // For a library, which writes no files. `honoured` are flags that it has a use for nonetheless.
  void warn_of_program_flags(std::initializer_list<std::string_view> honoured = {});
  // The warnings above, and then a compilation's messages in the form that was asked for.
  std::vector<Message> all_messages(std::vector<Message> compiled) const;
};

// The arguments leave out the program's name. A first argument of `--compat=NAME` overrides `spelling`.
CommandLine parse_command_line(std::span<const std::string> arguments, Compatibility spelling = Compatibility::Dxc,
                               bool only_preprocess = false);

// Whose command line a program of this name takes, so that a link named `glslc` stands in for that tool.
Compatibility compatibility_for_program(std::string_view path);

std::string help_text(Compatibility spelling);

}  // namespace hlslc::driver
