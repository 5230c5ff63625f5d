#include "tools/lsp/workspace/setup.h"

#include "driver/options/command_line.h"
#include "support/path.h"
#include "tools/lsp/workspace/listing.h"

namespace hlslc::lsp {
namespace {

// Without a profile, a library of a late model takes the code of every stage.
constexpr Profile kAnyStage{Stage::Library, 6, 8};

driver::CommandLine parse(std::vector<std::string> arguments, std::string_view program) {
  arguments.emplace_back("-fsyntax-only");
  return driver::parse_command_line(arguments, driver::compatibility_for_program(program));
}

// What a C++ compiler's flags have in common with hlslc's.
std::vector<std::string> folders_and_macros(const std::vector<std::string>& arguments) {
  std::vector<std::string> kept;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i].starts_with("-I") && !arguments[i].starts_with("-D")) continue;
    kept.push_back(arguments[i]);
    if (arguments[i].size() == 2 && i + 1 < arguments.size()) kept.push_back(arguments[++i]);
  }
  return kept;
}

std::string profile_text(Profile profile) {
  constexpr std::string_view kPrefixes[] = {"vs", "hs", "ds", "gs", "ps", "cs", "as", "ms"};
  const auto stage = static_cast<size_t>(profile.stage);
  const std::string_view prefix = stage < std::size(kPrefixes)     ? kPrefixes[stage]
                                  : profile.stage == Stage::Effect ? "fx"
                                                                   : "lib";
  return format_text("{}_{}_{}", prefix, profile.major, profile.minor);
}

std::string label_of(const Setup& setup) {
  const Options& options = setup.options;
  std::string label(file_name_of(setup.command.source));
  if (setup.has_profile) label += " -T " + profile_text(options.profile);
  if (!options.entry_point_is_optional && options.profile.stage < Stage::Library) label += " -E " + options.entry_point;
  for (const MacroDefinition& macro : options.defines) label += format_text(" -D {}={}", macro.name, macro.value);
  return label;
}

}  // namespace

Setup make_setup(const Command& command) {
  Setup setup{command};
  driver::CommandLine line = parse(command.arguments, command.program);
  if (!line.errors.empty()) {
    setup.fault = line.errors.front().text;
    setup.command.is_whole = false;
    line = parse(folders_and_macros(command.arguments), {});
    if (!line.errors.empty()) line = parse({}, {});
  }
  Options& options = setup.options = std::move(line.options);
  setup.has_profile = line.count_of("-T") > 0 || options.compatibility != Compatibility::Dxc;
  if (!setup.has_profile) options.profile = kAnyStage;
  if (setup.command.is_whole) {
    options.entry_point_is_optional = false;
  } else if (line.count_of("-fspv-target-env") == 0) {
    options.target.environment = Environment::Vulkan1_3;
  }
  for (std::string& folder : options.include_folders) folder = canonical_path(join_path(command.folder, folder));
  // The compiler would look last in its own folder.
  if (setup.command.is_whole) options.include_folders.push_back(command.folder);
  // Positions must be those of the files themselves.
  options.dialect.ignores_line_directives = true;
  options.path_mappings.clear();
  options.only_checks = false;
  options.checks_unreachable_functions = true;
  options.warnings.error_limit = 0;
  setup.label = label_of(setup);
  return setup;
}

}  // namespace hlslc::lsp
