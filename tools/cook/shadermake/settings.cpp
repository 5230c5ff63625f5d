#include "tools/cook/shadermake/settings.h"

#include <utility>
#include <variant>

#include "driver/options/flag_parser.h"
#include "support/messages/cook.h"
#include "support/messages/driver.h"
#include "support/path.h"
#include "support/suggestion.h"
#include "support/text.h"

namespace hlslc::cook::shadermake {
namespace {

// An option that only concerns running another compiler, or another platform.
struct Unneeded {
  bool takes_value;
};

using Switch = bool Settings::*;
using Number = uint32_t Settings::*;
using Text = std::string Settings::*;
using List = std::vector<std::string> Settings::*;

struct Option {
  char letter;
  std::string_view name;
  std::variant<Switch, Number, Text, List, Unneeded> field;
  std::string_view help;

  bool takes_value() const {
    const auto* unneeded = std::get_if<Unneeded>(&field);
    return unneeded ? unneeded->takes_value : !std::holds_alternative<Switch>(field);
  }
};

constexpr Option kOptions[] = {
    {'p', "platform", &Settings::platform, "SPIRV; DXIL, DXBC and METAL go to the program in HLSLC_SHADERMAKE"},
    {'c', "config", &Settings::config, "The list of shaders"},
    {'o', "out", &Settings::folder, "Where the output goes"},
    {'b', "binary", &Settings::binary, "Write each permutation to a file"},
    {'h', "header", &Settings::header, "Write each permutation as a C array"},
    {'B', "binaryBlob", &Settings::binary_blob, "Write each shader's permutations to one file"},
    {0, "blob", &Settings::binary_blob, "The same"},
    {'H', "headerBlob", &Settings::header_blob, "Write each shader's permutations as one C array"},
    {'m', "shaderModel", &Settings::model, "For lines that give none (6_5); 16-bit types are on from 6_2"},
    {'O', "optimization", &Settings::optimisation, "0 to 3 (3)"},
    {'X', "compilerOptions", &Settings::compiler_options, "More of DXC's options, separated by spaces"},
    {0, "WX", &Settings::warnings_are_errors, "-WX"},
    {0, "allResourcesBound", &Settings::all_resources_bound, "-all-resources-bound"},
    {0, "PDB", &Settings::pdb, "-Zi; SPIR-V keeps its debug information in the module"},
    {0, "embedPDB", &Settings::embed_pdb, "-Zi"},
    {0, "matrixRowMajor", &Settings::row_major, "-Zpr"},
    {0, "hlsl2021", &Settings::hlsl_2021, "-HV 2021"},
    {0, "slang", &Settings::slang, "Hand the work to the program in HLSLC_SHADERMAKE"},
    {'I', "include", &Settings::include_folders, "An include folder, from the config's"},
    {'D', "define", &Settings::defines, "NAME or NAME=VALUE, which overrides a line's"},
    {'f', "force", &Settings::force, "Compile and write everything again"},
    {0, "project", &Settings::project, "A name to show in the summary"},
    {0, "sourceDir", &Settings::source_folder, "Where the config's files are, from the config's folder"},
    {0, "relaxedInclude", &Settings::relaxed_includes, "An include whose changes recompile nothing"},
    {0, "outputExt", &Settings::extension, "The outputs' extension (.spirv)"},
    {0, "serial", &Settings::serial, "Use one thread"},
    {'j', "jobs", &Settings::jobs, "Threads; 0 is one for each core (0)"},
    {0, "flatten", &Settings::flatten, "Leave the sources' folders out of the outputs' names"},
    {0, "continue", &Settings::keep_going, "Compile the rest after an error"},
    {0, "colorize", &Settings::colour, "Show messages in colour"},
    {0, "verbose", &Settings::verbose, "Show the command line of each compilation"},
    {0, "ignoreConfigDir", &Settings::ignore_config_folder, "Start relative folders from the working folder"},
    {0, "compactProgress", &Settings::compact_progress, "Show only a summary of one line"},
    {0, "vulkanMemoryLayout", &Settings::memory_layout, "dx, gl or scalar"},
    {0, "vulkanVersion", &Settings::vulkan_version, "The target (1.3)"},
    {0, "spirvExt", &Settings::spirv_extensions, "Allow this extension too, besides Khronos's"},
    {0, "sRegShift", &Settings::s_shift, "Added to s registers in spaces 0 to 7 (100)"},
    {0, "tRegShift", &Settings::t_shift, "The same for t (200)"},
    {0, "bRegShift", &Settings::b_shift, "The same for b (300)"},
    {0, "uRegShift", &Settings::u_shift, "The same for u (400)"},
    {0, "noRegShifts", &Settings::no_shifts, "Shift no register"},
    {0, "compiler", &Settings::compiler, "Not run: hlslc compiles SPIR-V itself. slangc means --slang"},
    {0, "compilerAlias", &Settings::compiler_aliases, "DXC=PATH or SLANG=PATH, for a line's --compilerSPIRV"},
    {0, "retryCount", Unneeded{true}, "Not needed, since no process is started"},
    {0, "useAPI", Unneeded{false}, "The same"},
    {0, "stripReflection", Unneeded{false}, "Applies only to DXIL and DXBC"},
    {0, "slangHLSL", Unneeded{false}, "Applies only with --slang"},
    {0, "metalSdk", Unneeded{true}, "Applies only to METAL"},
    {0, "metalStd", Unneeded{true}, "The same"},
    {0, "metalMinOS", Unneeded{true}, "The same"},
    {0, "metalFromDXIL", Unneeded{false}, "The same"},
    {0, "metalShaderConverter", Unneeded{true}, "The same"},
    {0, "metalShaderConverterOptions", Unneeded{true}, "The same"},
    {0, "help", &Settings::help, "Show this"},
};

template <typename Key>
const Option* find_option(Key Option::*key, Key wanted) {
  const Option* found = std::ranges::find(kOptions, wanted, key);
  return found == std::end(kOptions) ? nullptr : found;
}

// As C writes it: decimal, hexadecimal or octal.
std::optional<uint32_t> parse_c_number(std::string_view text) {
  const int base = text.starts_with("0x") || text.starts_with("0X") ? 16 : text.starts_with('0') ? 8 : 10;
  if (base == 16) text.remove_prefix(2);
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

class SettingsReader {
 public:
  SettingsReader(std::span<const std::string> arguments, std::vector<driver::Message>& messages)
      : rest_(arguments), messages_(messages) {}

  Settings run() {
    for (bool options_ended = false; !rest_.empty();) {
      const std::string_view argument = take();
      if (options_ended || argument.size() < 2 || argument[0] != '-') {
        if (!argument.empty()) report(msg::stray_shadermake_argument(argument));
      } else if (argument == "--") {
        options_ended = true;
      } else if (argument[1] == '-') {
        read_long(argument);
      } else {
        read_letters(argument.substr(1));
      }
    }
    return std::move(settings_);
  }

 private:
  void report(MessageText text) { messages_.push_back(driver::make_message(std::move(text))); }
  std::string_view take() { return std::exchange(rest_, rest_.subspan(1)).front(); }

  void read_long(std::string_view argument) {
    const size_t equals = argument.find('=');
    const std::string_view spelling = argument.substr(0, equals);
    if (const Option* option = find_option(&Option::name, spelling.substr(2)))
      return apply(*option, spelling,
                   equals == argument.npos ? std::nullopt : std::optional(argument.substr(equals + 1)));
    const Option* negated = argument.starts_with("--no-") ? find_option(&Option::name, argument.substr(5)) : nullptr;
    if (const Switch* field = negated ? std::get_if<Switch>(&negated->field) : nullptr) {
      settings_.** field = false;
      return;
    }
    Suggester suggester(spelling.substr(2));
    for (const Option& option : kOptions) suggester.consider(option.name);
    report(suggester.best().empty() ? msg::unknown_option(spelling)
                                    : msg::misspelt_option(spelling, format_text("--{}", suggester.best())));
  }

  // Switches may be joined, as in -bH. What follows a letter that takes a value is that value.
  void read_letters(std::string_view letters) {
    for (size_t i = 0; i < letters.size(); ++i) {
      const Option* option = find_option(&Option::letter, letters[i]);
      if (!option) return report(msg::unknown_option(format_text("-{}", letters)));
      const bool is_joined = option->takes_value() && i + 1 < letters.size();
      apply(*option, format_text("-{}", letters[i]), is_joined ? std::optional(letters.substr(i + 1)) : std::nullopt);
      if (is_joined) return;
    }
  }

  void apply(const Option& option, std::string_view spelling, std::optional<std::string_view> joined) {
    if (!option.takes_value()) {
      if (joined) report(msg::bad_option_value(spelling, "no value", *joined));
      if (const Switch* field = std::get_if<Switch>(&option.field)) settings_.** field = true;
      return;
    }
    if (!joined && rest_.empty()) return report(msg::option_needs_value(spelling));
    const std::string_view value = joined ? *joined : take();
    if (const Text* field = std::get_if<Text>(&option.field)) settings_.** field = value;
    if (const List* field = std::get_if<List>(&option.field)) (settings_.**field).emplace_back(value);
    if (const Number* field = std::get_if<Number>(&option.field)) {
      const std::optional<uint32_t> number = parse_c_number(value);
      if (!number) report(msg::bad_option_value(spelling, "a number", value));
      settings_.** field = number.value_or(0);
    }
  }

  std::span<const std::string> rest_;
  std::vector<driver::Message>& messages_;
  Settings settings_;
};

MessageText find_fault(const Settings& settings) {
  if (settings.platform.empty()) return msg::shadermake_needs("-p SPIRV");
  if (settings.platform != "SPIRV") return msg::bad_option_value("-p", "SPIRV, DXIL, DXBC or METAL", settings.platform);
  if (settings.config.empty()) return msg::shadermake_needs("-c CONFIG");
  if (settings.folder.empty()) return msg::shadermake_needs("-o FOLDER");
  if (!settings.binary && !settings.header && !settings.binary_blob && !settings.header_blob)
    return msg::shadermake_needs("--binary, --header, --binaryBlob or --headerBlob");
  std::string_view minor = settings.model;
  if (!parse_decimal(take_until(minor, '_')) || !parse_decimal(minor))
    return msg::bad_option_value("-m", "a shader model such as 6_5", settings.model);
  const std::string& layout = settings.memory_layout;
  if (!layout.empty() && layout != "dx" && layout != "gl" && layout != "scalar")
    return msg::bad_option_value("--vulkanMemoryLayout", "dx, gl or scalar", layout);
  for (const std::string& alias : settings.compiler_aliases) {
    std::string_view path = alias;
    const std::string_view name = take_until(path, '=');
    const bool is_known = same_but_for_case(name, "DXC") || same_but_for_case(name, "SLANG");
    if (!is_known || path.empty() || settings.count_aliases(name) > 1)
      return msg::bad_option_value("--compilerAlias", "DXC=PATH or SLANG=PATH, once each", alias);
  }
  return {};
}

}  // namespace

std::string Settings::option_for_real_tool() const {
  if (platform == "DXIL" || platform == "DXBC" || platform == "METAL") return "-p " + platform;
  if (same_but_for_case(driver::with_extension(file_name_of(compiler), ""), "slangc")) return "--compiler " + compiler;
  return slang ? "--slang" : "";
}

size_t Settings::count_aliases(std::string_view name) const {
  return static_cast<size_t>(std::ranges::count_if(
      compiler_aliases, [&](std::string_view alias) { return same_but_for_case(take_until(alias, '='), name); }));
}

Settings read_settings(std::span<const std::string> arguments, std::vector<driver::Message>& messages) {
  Settings settings = SettingsReader(arguments, messages).run();
  // ShaderMake's manual gives -h to both --help and --header.
  settings.help = settings.help || (arguments.size() == 1 && arguments[0] == "-h");
  const bool has_errors = std::ranges::count(messages, Severity::Error, &driver::Message::severity) > 0;
  if (MessageText fault = find_fault(settings); fault && !has_errors)
    messages.push_back(driver::make_message(std::move(fault)));
  return settings;
}

std::string help_text() {
  std::string text =
      "Usage: hlslc --compat=shadermake -p SPIRV -c CONFIG -o FOLDER --binary [OPTION...]\n"
      "Takes ShaderMake's command line and writes the same files.\n\n";
  for (const Option& option : kOptions) {
    const std::string letter = option.letter ? format_text("-{},", option.letter) : "";
    const std::string name = format_text("--{}{}", option.name, option.takes_value() ? " X" : "");
    text += format_text("  {:4}{:32}{}\n", letter, name, option.help);
  }
  return text;
}

}  // namespace hlslc::cook::shadermake
