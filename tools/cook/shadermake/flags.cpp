#include "tools/cook/shadermake/flags.h"

#include "driver/options/flag_parser.h"
#include "support/file_identity.h"
#include "support/messages/cook.h"
#include "support/path.h"
#include "support/text.h"

namespace hlslc::cook::shadermake {
namespace {

constexpr uint32_t kShiftedSpaces = 8;
constexpr uint32_t kHighestLevel = 3;

// Where relative folders start. It is absolute, so that an IDE can follow the paths in messages.
std::string base_folder(const Settings& settings) {
  const std::string working = platform::absolute_folder(".");
  return settings.ignore_config_folder ? working : join_path(working, folder_of(settings.config));
}

std::string level_flag(uint32_t level) { return level ? format_text("-O{}", std::min(level, kHighestLevel)) : "-Od"; }

bool has_16_bit_types(std::string_view profile) {
  take_until(profile, '_');
  const uint32_t major = parse_decimal(take_until(profile, '_')).value_or(0);
  return std::pair(major, parse_decimal(profile).value_or(0)) >= std::pair(6U, 2U);
}

std::vector<std::string> shift_flags(const Settings& settings) {
  const std::pair<char, uint32_t> shifts[] = {
      {'s', settings.s_shift}, {'t', settings.t_shift}, {'b', settings.b_shift}, {'u', settings.u_shift}};
  std::vector<std::string> flags;
  for (uint32_t space = 0; space < kShiftedSpaces && !settings.no_shifts; ++space) {
    for (const auto& [letter, shift] : shifts)
      flags.insert(flags.end(), {format_text("-fvk-{}-shift", letter), std::to_string(shift), std::to_string(space)});
  }
  return flags;
}

// Of two definitions of a macro the later wins, and the cook puts a permutation's defines after its flags. So those
// among the flags have to join the defines.
void add_flags(Permutation& permutation, std::span<const std::string> flags) {
  for (size_t i = 0; i < flags.size(); ++i) {
    if (flags[i] == "-D" && i + 1 < flags.size()) {
      permutation.defines.push_back(flags[++i]);
    } else if (flags[i].starts_with("-D") && flags[i].size() > 2) {
      permutation.defines.push_back(flags[i].substr(2));
    } else {
      permutation.flags.push_back(flags[i]);
    }
  }
}

}  // namespace

std::vector<std::string> common_flags(const Settings& settings) {
  std::vector<std::string> flags{"-spirv", "-fspv-target-env=vulkan" + settings.vulkan_version};
  const std::string base = base_folder(settings);
  for (const std::string& folder : settings.include_folders) flags.insert(flags.end(), {"-I", join_path(base, folder)});
  if (settings.warnings_are_errors) flags.emplace_back("-WX");
  if (settings.all_resources_bound) flags.emplace_back("-all-resources-bound");
  if (settings.row_major) flags.emplace_back("-Zpr");
  if (settings.hlsl_2021) flags.insert(flags.end(), {"-HV", "2021"});
  if (settings.pdb || settings.embed_pdb) flags.emplace_back("-Zi");
  if (!settings.memory_layout.empty()) flags.push_back(format_text("-fvk-use-{}-layout", settings.memory_layout));
  for (const std::string& extension : settings.spirv_extensions) flags.push_back("-fspv-extension=" + extension);
  return flags;
}

std::vector<std::string> extra_flags(const Settings& settings) {
  std::vector<std::string> extra;
  for (const std::string& options : settings.compiler_options) {
    for (std::string& flag : driver::split_arguments(options)) extra.push_back(std::move(flag));
  }
  // Response files are read here, so that a change to one changes the flags. The compiler reports any that is missing.
  std::vector<std::string> files;
  std::vector<driver::Message> errors;
  if (auto expanded = driver::expand_response_files(extra, files, errors); errors.empty()) return expanded;
  return extra;
}

Config::Completion line_completion(const Settings& settings) {
  return [&settings, extra = extra_flags(settings), shifts = shift_flags(settings),
          sources = join_path(base_folder(settings), settings.source_folder)](Permutation& line) {
    if (line.stage.starts_with("fx")) line.error = msg::effect_in_shadermake;
    if (!line.compiler.empty() && settings.count_aliases(line.compiler) == 0)
      line.error = msg::unknown_compiler_alias(line.compiler);
    line.file = join_path(sources, line.file);
    std::vector<std::string> own = std::move(line.flags);
    line.flags = {level_flag(settings.optimisation)};
    std::erase_if(own, [&](std::string_view flag) {
      const std::optional<uint32_t> level = flag.starts_with("-O") ? parse_decimal(flag.substr(2)) : std::nullopt;
      if (level) line.flags[0] = level_flag(*level);
      return level.has_value();
    });
    if (has_16_bit_types(line.profile(settings.model))) line.flags.emplace_back("-enable-16bit-types");
    line.defines.insert(line.defines.end(), settings.defines.begin(), settings.defines.end());
    if (!line.no_shifts) line.flags.insert(line.flags.end(), shifts.begin(), shifts.end());
    add_flags(line, extra);
    add_flags(line, own);
    if (std::ranges::count(line.flags, "-fspv-use-descriptor-heap") > 0)
      line.flags.emplace_back("-fspv-extension=SPV_EXT_descriptor_heap");
  };
}

}  // namespace hlslc::cook::shadermake
