#include "driver/real_dxc.h"

#include "driver/options/flag_parser.h"
#include "support/messages/driver.h"
#include "support/path.h"
#include "support/platform_process.h"
#include "support/text.h"

namespace hlslc::driver {
namespace {

#ifdef _WIN32
constexpr std::string_view kDxcProgram = "dxc.exe";
constexpr std::string_view kDxcLibrary = "dxcompiler.dll";
#elif defined(__APPLE__)
constexpr std::string_view kDxcProgram = "dxc";
constexpr std::string_view kDxcLibrary = "libdxcompiler.dylib";
#else
constexpr std::string_view kDxcProgram = "dxc";
constexpr std::string_view kDxcLibrary = "libdxcompiler.so";
#endif

// Set for the program that is run, in case that is hlslc again.
constexpr const char* kForwardedVariable = "HLSLC_FORWARDED";

bool uses_own_features(const CommandLine& line) {
  if (line.options.compatibility != Compatibility::Dxc || line.options.profile.stage == Stage::Effect) return true;
  return std::ranges::any_of(line.flags, [](const GivenFlag& flag) {
    return flag.name.starts_with("--") || flag.name == "-fsyntax-only" || flag.name == "-ffile-prefix-map";
  });
}

CommandOutcome refuse(MessageText text) {
  const Message message = make_message(std::move(text));
  return {1, {}, format_messages({&message, 1})};
}

}  // namespace

std::string named_dxc() { return platform::environment_variable("HLSLC_DXC"); }

std::string find_dxc_part(const std::string& named, DxcPart part) {
  const bool is_file = platform::stamp_file(named).has_value();
  const bool is_library = file_name_of(named).find("dxcompiler") != std::string_view::npos;
  // A bare name would be looked up on the library path.
  if (is_file && is_library == (part == DxcPart::Library)) return folder_of(named).empty() ? "./" + named : named;
  const std::string folder = is_file ? std::string(folder_of(named)) + '.' : named;
  for (const std::string_view place : {"", "bin/", "lib/", "../bin/", "../lib/", "bin/x64/"}) {
    std::string path = format_text("{}/{}{}", folder, place, part == DxcPart::Library ? kDxcLibrary : kDxcProgram);
    if (platform::stamp_file(path)) return path;
  }
  return {};
}

bool asks_for_spirv(std::span<const std::string> arguments) {
  std::vector<std::string> files;
  std::vector<Message> errors;
  return std::ranges::any_of(expand_response_files(arguments, files, errors), [](const std::string& argument) {
    return argument == "-spirv" || argument == "/spirv" || argument == "--spirv";
  });
}

std::optional<CommandOutcome> forward_to_dxc(std::span<const std::string> arguments) {
  const std::string named = named_dxc();
  const bool stands_in = same_but_for_case(with_extension(file_name_of(arguments[0]), ""), "dxc");
  if (named.empty() && !stands_in) return std::nullopt;
  const std::span<const std::string> rest = arguments.subspan(1);
  if (rest.empty() || asks_for_spirv(rest)) return std::nullopt;
  const CommandLine line = parse_command_line(rest, compatibility_for_program(arguments[0]));
  if (uses_own_features(line) || line.action != CommandLine::Action::Compile) return std::nullopt;
  if (named.empty()) return line.products.only_preprocess ? std::nullopt : std::optional(refuse(msg::dxil_requested));

  if (!platform::environment_variable(kForwardedVariable).empty()) return refuse(msg::dxc_is_hlslc(named));
  const std::string program = find_dxc_part(named, DxcPart::Program);
  if (program.empty()) return refuse(msg::dxc_not_found(named, "program"));
  platform::set_environment_variable(kForwardedVariable, "1");
  CommandOutcome outcome;
  std::vector<std::string> command(arguments.begin(), arguments.end());
  command[0] = program;
  const int error = platform::run_program(command, outcome.status);
  return error == 0 ? outcome : refuse(msg::dxc_unusable(program, platform::describe_error(error)));
}

}  // namespace hlslc::driver
