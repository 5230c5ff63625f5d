#include "tools/cook/request.h"

#include <thread>

#include "driver/options/flag_parser.h"
#include "support/messages/cook.h"
#include "support/messages/driver.h"
#include "support/messages/link.h"
#include "support/text.h"

namespace hlslc::cook {
namespace {

template <bool Request::*Member>
bool turn_on(Request& request, std::string_view) {
  return request.*Member = true;
}

template <std::string Request::*Member>
bool set_text(Request& request, std::string_view value) {
  request.*Member = value;
  return !value.empty();
}

bool set_thread_count(Request& request, std::string_view value) {
  request.thread_count = parse_decimal(value).value_or(0);
  return request.thread_count > 0;
}

bool set_cache_size(Request& request, std::string_view value) {
  const size_t unit = value.empty() ? value.npos : std::string_view("kmgt").find(to_ascii_lower(value.back()));
  const uint64_t number = parse_decimal(value.substr(0, value.size() - 1)).value_or(0);
  if (unit == value.npos || number == 0 || number >> (52 - 10 * unit) != 0) return false;
  request.cache_size = number << (10 * (unit + 1));
  return true;
}

bool set_shard(Request& request, std::string_view value) {
  const size_t slash = value.find('/');
  if (slash == value.npos) return false;
  request.shard = {parse_decimal(value.substr(0, slash)).value_or(0),
                   parse_decimal(value.substr(slash + 1)).value_or(0)};
  return request.shard->number >= 1 && request.shard->number <= request.shard->count;
}

bool add_merged_folder(Request& request, std::string_view value) {
  return !request.merged_folders.emplace_back(value).empty();
}

struct CookOption {
  std::string_view name;
  std::string_view value;  // empty for a switch
  std::string_view help;
  bool (*apply)(Request& request, std::string_view value);  // false if the value is bad
  std::string_view expected = "a path";
};

constexpr CookOption kCookOptions[] = {
    {"-o", "FOLDER", "Where the output goes", set_text<&Request::folder>},
    {"-j", "N", "Threads (one for each core by default)", set_thread_count, "a number of threads"},
    {"-m", "MODEL", "Shader model of lines that give none (6_5 by default)", set_text<&Request::model>, "a model"},
    {"--pack", "", "Also write shaders.pack, which <hlslc/pack.h> reads", turn_on<&Request::pack>},
    {"--headers", "", "Also write a C header with each shader's modules", turn_on<&Request::headers>},
    {"--blobs", "", "Also write ShaderMake's .spirv blobs", turn_on<&Request::blobs>},
    {"--header-blobs", "", "Also write those blobs as C arrays", turn_on<&Request::header_blobs>},
    {"--cache", "FOLDER", "Share compilations with other cooks through this folder", set_text<&Request::cache>},
    {"--cache-size", "SIZE", "Its limit (2G by default)", set_cache_size, "a size such as 500M or 20G"},
    {"--link", "", "Check that the stages of each pipeline fit together", turn_on<&Request::link>},
    {"--keep-going", "", "Cook the rest after an error", turn_on<&Request::keep_going>},
    {"--overwrite", "", "Replace edited files, others' files and another config's output",
     turn_on<&Request::overwrite>},
    {"--watch", "", "Cook again whenever a file that was read changes", turn_on<&Request::watch>},
    {"--quiet", "", "Show only errors and warnings", turn_on<&Request::quiet>},
    {"--trace", "FILE", "Write a timeline that Perfetto opens", set_text<&Request::trace>},
    {"--compile-commands", "FILE", "List the compiles for an editor, as a compile_commands.json",
     set_text<&Request::compile_commands>},
    {"--shard", "I/N", "Cook only part I of N, counting from 1", set_shard, "I/N, with I from 1 to N"},
    {"--merge", "FOLDER", "Compile nothing, but collect this shard; repeat it for each", add_merged_folder},
};

// Reads one of the cook's own options. Returns how many arguments it took, or 0 if the first is not such an option.
size_t read_cook_option(Request& request, std::span<const std::string> arguments,
                        std::vector<driver::Message>& errors) {
  const std::string_view argument = arguments[0];
  for (const CookOption& option : kCookOptions) {
    if (!argument.starts_with(option.name)) continue;
    std::string_view value = argument.substr(option.name.size());
    const bool takes_next = value.empty() && !option.value.empty();
    if (takes_next && arguments.size() == 1) {
      errors.push_back(driver::make_message(msg::option_needs_value(option.name)));
      return 1;
    }
    if (takes_next) {
      value = arguments[1];
    } else if (value.starts_with('=') && option.name.starts_with("--") && !option.value.empty()) {
      value.remove_prefix(1);
    } else if (!value.empty() && option.name != "-j") {
      continue;
    }
    if (!option.apply(request, value))
      errors.push_back(driver::make_message(msg::bad_option_value(option.name, option.expected, value)));
    return takes_next ? 2 : 1;
  }
  return 0;
}

MessageText find_conflict(const Request& request) {
  if (request.config.empty() || request.folder.empty()) return msg::cook_usage;
  if (request.shard && (request.pack || request.headers || request.blobs || request.header_blobs))
    return msg::shard_with_gathered_output;
  if (!request.merged_folders.empty() && (request.shard || request.watch)) return msg::merge_with_shard;
  if (!request.merged_folders.empty() && !request.cache.empty()) return msg::merge_with_cache;
  if (request.link && (request.shard || !request.merged_folders.empty())) return msg::link_with_shards;
  if (request.cache_size && request.cache.empty()) return msg::cache_size_without_cache;
  if (request.compiler.options.compatibility != Compatibility::Dxc) return msg::cook_with_compat;
  if (!request.compiler.input.empty()) return msg::several_configs(request.compiler.input);
  if (request.compiler.count_of("-T") + request.compiler.count_of("-E") > 0) return msg::profile_outside_config;
  return find_idle_flag(request.compiler);
}

}  // namespace

MessageText find_idle_flag(const driver::CommandLine& line) {
  for (const driver::GivenFlag& flag : line.flags) {
    if (flag.only_for_program || flag.name == "-P" || flag.name == "-fsyntax-only")
      return msg::option_for_single_compile(flag.name);
  }
  return {};
}

Request read_request(std::span<const std::string> given, std::vector<driver::Message>& errors) {
  Request request{.thread_count = std::max(std::thread::hardware_concurrency(), 1U)};
  const std::vector<std::string> expanded = driver::expand_response_files(given, request.response_files, errors);
  std::span<const std::string> arguments = expanded;
  if (!arguments.empty() && !arguments[0].starts_with('-')) {
    request.config = arguments[0];
    arguments = arguments.subspan(1);
  }
  while (!arguments.empty()) {
    const size_t count = read_cook_option(request, arguments, errors);
    if (count == 0) request.flags.push_back(arguments[0]);
    arguments = arguments.subspan(std::max<size_t>(count, 1));
  }
  // Parse as if only preprocessing, so that the missing profile is no error. Each config line gives its own.
  request.compiler = driver::parse_command_line(request.flags, Compatibility::Dxc, true);
  errors.insert(errors.end(), request.compiler.errors.begin(), request.compiler.errors.end());
  if (MessageText conflict = find_conflict(request); errors.empty() && conflict)
    errors.push_back(driver::make_message(std::move(conflict)));
  return request;
}

std::string cook_help() {
  std::string text =
      "Usage: hlslc cook CONFIG -o FOLDER [OPTION...]\n"
      "Compiles every permutation in a ShaderMake config that has changed since the last cook into FOLDER.\n\n";
  for (const CookOption& option : kCookOptions)
    text += format_text("  {:25}{}\n", format_text("{} {}", option.name, option.value), option.help);
  return text + "\nAny other option is the compiler's, and applies to every line.\n";
}

}  // namespace hlslc::cook
