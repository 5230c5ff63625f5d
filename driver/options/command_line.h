#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/output_text.h"
#include "driver/pipeline.h"
#include "driver/text_encoding.h"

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
  std::string time_trace;
  std::string messages;  // empty for standard error
};

// A flag that was given, by its name in the flag table.
struct GivenFlag {
  std::string_view name;
  bool only_for_program;  // it concerns the files or the terminal of a single compile
};

// The parsed form of DXC's, glslc's or glslangValidator's command line.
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
  TextEncoding encoding = TextEncoding::Utf8;
  bool show_times = false;
  uint32_t shortest_traced_microseconds = 0;
  bool dumps_to_errors = false;  // the IR dump goes to standard error
  bool lists_passes = false;
  bool output_may_be_source = false;  // after `-P OUTPUT INPUT`, whose order is easily mistaken
  bool shows_includes = false;
  bool shows_warning_names = true;
  bool lists_fixes = false;
  std::vector<GivenFlag> flags;
  std::vector<std::string> response_files;
  std::vector<Message> warnings;
  std::vector<Message> errors;  // if there are any, the other fields are not valid

  size_t count_of(std::string_view flag) const;
  // Warns if the flag was given. `circumstance` follows "has no effect".
  void warn_of_no_effect(std::string_view flag, std::string_view circumstance);
  // Warns of flags for output files and the terminal, which a library ignores, except those in `honoured`.
  void warn_of_program_flags(std::initializer_list<std::string_view> honoured = {});
  // The format for the program's own streams. Unless one was given, Visual Studio gets the one that it links.
  MessageFormat terminal_format() const;
  // The command line's warnings followed by a compilation's messages, without warning names if the options hide them.
  std::vector<Message> all_messages(std::vector<Message> compiled) const;
};

// The arguments leave out the program's name. A first argument of `--compat=NAME` overrides `spelling`.
CommandLine parse_command_line(std::span<const std::string> arguments, Compatibility spelling = Compatibility::Dxc,
                               bool only_preprocess = false);

// The command line that a program of this name takes, so that a link named `glslc` can replace that tool.
Compatibility compatibility_for_program(std::string_view path);

std::string help_text(Compatibility spelling);

}  // namespace hlslc::driver
