#include "driver/options/command_line.h"

#include "driver/options/flag_parser.h"
#include "support/messages/driver.h"
#include "support/path.h"
#include "support/platform_process.h"
#include "support/text.h"

namespace hlslc::driver {
namespace {

using enum Flag::Form;

void add_path_mapping(FlagParser& p) {
  const std::string_view mapping = p.value();
  const size_t equals = mapping.find('=');
  if (equals == mapping.npos) return p.error(msg::bad_prefix_map(p.flag_name(), mapping));
  p.options.path_mappings.push_back({std::string(mapping.substr(0, equals)), std::string(mapping.substr(equals + 1))});
}

void set_message_format(FlagParser& p) {
  using enum MessageFormat;
  p.line.message_format = p.choice<MessageFormat>(
      {{"clang", Clang}, {"msvc", Msvc}, {"msvc-fallback", Msvc}, {"vi", Vi}, {"sarif", Sarif}});
}

void set_colour(FlagParser& p) {
  if (p.peek() == "") {
    p.value();
    p.line.colour = true;
    if (p.peek() != "auto" && p.peek() != "always" && p.peek() != "never") return;
  }
  p.line.colour = p.choice<std::optional<bool>>({{"auto", std::nullopt}, {"always", true}, {"never", false}});
}

constexpr Flag kCommonFlags[] = {
    {Heading, "", "", "hlslc's own options"},
    {Long, "--reflect", "FILE", "Describe the shader's interface in JSON",
     [](FlagParser& p) { p.line.outputs.reflection = p.path(); }, kOnlyForProgram},
    {Long, "--reflect-header", "FILE", "Write C++ structs with the buffers' layouts",
     [](FlagParser& p) { p.line.outputs.reflection_header = p.path(); }, kOnlyForProgram},
    {Long, "-ffile-prefix-map", "OLD=NEW", "Replace this start of each path in modules and messages", add_path_mapping},
    {Long, "--diagnostics-format -fdiagnostics-format", "FORMAT", "clang (the default), msvc, vi or sarif",
     set_message_format},
    {Optional, "--color -fdiagnostics-color", "WHEN", "Colour messages: always, never or auto (without this option)",
     set_colour},
    {Long, "-ferror-limit", "N", "Show at most N errors (20 by default; 0 for all)",
     [](FlagParser& p) { p.options.warnings.error_limit = p.number(); }},
    {Switch, "--check-reachable-only", "", "Save time by not checking functions that nothing calls",
     [](FlagParser& p) { p.options.checks_unreachable_functions = false; }},
    {Switch, "-fsyntax-only", "", "Only check the source, which needs no entry point, and write nothing",
     [](FlagParser& p) { p.options.only_checks = true; }},
    {Optional, "--dump-ir", "PASS", "Print the IR that is emitted, or after PASS, 'lower' or 'all'",
     [](FlagParser& p) { p.line.products.dump_ir = p.value(); }, kOnlyForProgram},
    {Switch, "--verify-ir", "", "Check the IR after each pass",
     [](FlagParser& p) { p.line.products.verify_ir = true; }},
    {Switch, "--time -ftime-report", "", "Print the time that each phase took",
     [](FlagParser& p) { p.line.show_times = true; }, kOnlyForProgram},
    {Switch, "--help -h -?", "", "Print this text",
     [](FlagParser& p) { p.line.action = CommandLine::Action::ShowHelp; }},
    {Switch, "--version", "", "Print the version",
     [](FlagParser& p) { p.line.action = CommandLine::Action::ShowVersion; }},
    {Long, "--compat", "TOOL", "As the first argument: take the command line of dxc, glslc, glslang or shadermake",
     [](FlagParser& p) { p.error(msg::misplaced_compat(p.value())); }},
};

Spelling spelling_for(Compatibility tool) {
  if (tool == Compatibility::Dxc) return dxc_spelling();
  return tool == Compatibility::Glslc ? glslc_spelling() : glslang_spelling();
}

std::optional<Compatibility> compatibility_named(std::string_view name) {
  if (name == "dxc") return Compatibility::Dxc;
  if (name == "glslc") return Compatibility::Glslc;
  if (name == "glslang" || name == "glslangValidator") return Compatibility::Glslang;
  return std::nullopt;
}

std::string describe_flag(const Flag& flag) {
  constexpr size_t kHelpColumn = 40;
  if (flag.form == Heading) return format_text("\n{}:\n", flag.help);
  const std::string text = "  " + synopsis_of(flag);
  if (text.size() + 2 > kHelpColumn) return format_text("{}\n{:{}}{}\n", text, "", kHelpColumn, flag.help);
  return format_text("{:{}}{}\n", text, kHelpColumn, flag.help);
}

void keep_to_checking(CommandLine& line) {
  if (line.products.only_preprocess) return line.warn_of_no_effect("-fsyntax-only", "when only preprocessing");
  for (const std::string_view flag :
       {"-Fo", "-Fc", "-Fh", "-MD", "-MF", "-o", "--reflect", "--reflect-header", "--dump-ir"})
    line.warn_of_no_effect(flag, "with '-fsyntax-only'");
  line.outputs = {.time_trace = line.outputs.time_trace, .messages = line.outputs.messages};
  line.options.entry_point_is_optional =
      line.count_of("-E") + line.count_of("-e") + line.count_of("-fentry-point") == 0;
  if (!line.options.entry_point_is_optional) return;
  line.warn_of_no_effect("--check-reachable-only", "with '-fsyntax-only' and no entry point");
  line.options.checks_unreachable_functions = true;
}

}  // namespace

size_t CommandLine::count_of(std::string_view flag) const {
  return static_cast<size_t>(std::ranges::count(flags, flag, &GivenFlag::name));
}

void CommandLine::warn_of_no_effect(std::string_view flag, std::string_view circumstance) {
  if (count_of(flag) == 0 || count_of("-Qunused-arguments") != 0 || options.warnings.silent) return;
  warnings.push_back(make_message(msg::option_without_effect(flag, circumstance)));
}

void CommandLine::warn_of_program_flags(std::initializer_list<std::string_view> honoured) {
  for (const GivenFlag& flag : flags) {
    if (flag.only_for_program && std::ranges::count(honoured, flag.name) == 0)
      warn_of_no_effect(flag.name, "in the library");
  }
}

MessageFormat CommandLine::terminal_format() const {
  if (count_of("--diagnostics-format") + count_of("-fdiagnostics-format") > 0) return message_format;
  return platform::environment_variable("VisualStudioEdition").empty() ? message_format : MessageFormat::Msvc;
}

std::vector<Message> CommandLine::all_messages(std::vector<Message> compiled) const {
  compiled.insert(compiled.begin(), warnings.begin(), warnings.end());
  for (Message& message : compiled) {
    if (!shows_warning_names) message.warning_name.clear();
    message.lists_fix = lists_fixes;
  }
  return compiled;
}

std::span<const Flag> common_flags() { return kCommonFlags; }

std::string synopsis_of(const Flag& flag) {
  std::string text;
  for (std::string_view names = flag.names; !names.empty();) {
    text.append(text.empty() ? "" : ", ").append(take_until(names, ' '));
  }
  if (flag.form == Switch) return text;
  if (flag.form == Optional) return format_text("{}[={}]", text, flag.values);
  const bool joins_with_equals = flag.form == Long && flag.values.find(' ') == flag.values.npos;
  return text.append(flag.form == Prefix ? "" : joins_with_equals ? "=" : " ").append(flag.values);
}

std::string with_extension(std::string_view path, std::string_view extension) {
  const std::string_view name = file_name_of(path);
  return std::string(folder_of(path)).append(name.substr(0, name.rfind('.'))).append(extension);
}

Compatibility compatibility_for_program(std::string_view path) {
  return compatibility_named(with_extension(file_name_of(path), "")).value_or(Compatibility::Dxc);
}

CommandLine parse_command_line(std::span<const std::string> arguments, Compatibility spelling, bool only_preprocess) {
  CommandLine line;
  line.products.only_preprocess = only_preprocess;
  const std::vector<std::string> expanded = expand_response_files(arguments, line.response_files, line.errors);
  arguments = expanded;
  if (constexpr std::string_view kCompat = "--compat="; !arguments.empty() && arguments[0].starts_with(kCompat)) {
    if (const std::optional<Compatibility> named = compatibility_named(arguments[0].substr(kCompat.size()))) {
      spelling = *named;
      arguments = arguments.subspan(1);
    }
  }
  line.options.compatibility = spelling;
  if (line.errors.empty()) FlagParser(line, arguments).parse(spelling_for(spelling));
  if (line.options.only_checks) keep_to_checking(line);

  line.products.listing = !line.outputs.listing.empty();
  line.products.reflection = !line.outputs.reflection.empty();
  line.products.reflection_header = !line.outputs.reflection_header.empty();
  return line;
}

std::string help_text(Compatibility spelling) {
  const Spelling tool = spelling_for(spelling);
  std::string text(tool.usage);
  for (const std::span<const Flag> table : {tool.flags, common_flags()}) {
    for (const Flag& flag : table) text += describe_flag(flag);
  }
  return text;
}

}  // namespace hlslc::driver
