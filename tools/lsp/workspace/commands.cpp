#include "tools/lsp/workspace/commands.h"

#include <algorithm>

#include "driver/options/flag_parser.h"
#include "support/json.h"
#include "support/path.h"
#include "support/text.h"
#include "tools/cook/compile_commands.h"

namespace hlslc::lsp {
namespace {

constexpr size_t kMostCommandsOfSource = 1024;
constexpr int kDeepestResponseFile = 8;
constexpr size_t kMostResponseFiles = 100'000;
constexpr int kDeepestDatabase = 3;  // the array, an entry and its arguments

// As a shell would, but a backslash escapes only a quote or a space, so that Windows' paths survive.
std::vector<std::string> split_command(std::string_view text) {
  std::vector<std::string> arguments;
  char quote = 0;
  bool is_open = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (!quote && (c == ' ' || c == '\t' || c == '\n')) {
      is_open = false;
      continue;
    }
    if (!std::exchange(is_open, true)) arguments.emplace_back();
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    if (c == '\\' && quote != '\'' && (next == '"' || (!quote && (next == ' ' || next == '\'')))) {
      arguments.back() += text[++i];
    } else if (quote ? c == quote : c == '"' || c == '\'') {
      quote = quote ? '\0' : c;
    } else {
      arguments.back() += c;
    }
  }
  return arguments;
}

bool is_for_shader(std::string_view program, std::string_view file) {
  const std::string_view name = file_name_of(program);
  return is_shader_path(file) || name.starts_with("hlslc") || name.starts_with("dxc");
}

// Makes each `-I` independent of the folder, so that flags from several files can be joined.
void anchor_include_folders(std::vector<std::string>& arguments, std::string_view folder) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == "-I" && i + 1 < arguments.size()) {
      ++i;
      arguments[i] = join_path(folder, arguments[i]);
    } else if (arguments[i].starts_with("-I") && arguments[i].size() > 2) {
      arguments[i] = "-I" + join_path(folder, std::string_view(arguments[i]).substr(2));
    }
  }
}

void append(std::vector<std::string>& arguments, const std::vector<std::string>& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
}

void add_once(std::vector<Command>& commands, Command command) {
  const auto is_same = [&](const Command& other) { return other.arguments == command.arguments; };
  if (commands.size() < kMostCommandsOfSource && std::ranges::none_of(commands, is_same))
    commands.push_back(std::move(command));
}

}  // namespace

void Commands::set_extra_flags(std::vector<std::string> flags, std::string folder) {
  extra_flags_ = std::move(flags);
  extra_folder_ = std::move(folder);
  is_read_ = false;
}

bool Commands::refresh() {
  const auto is_unchanged = [](const auto& entry) { return platform::stamp_file(entry.first) == entry.second; };
  if (is_read_ && configs_ == listing_.configs() && std::ranges::all_of(stamps_, is_unchanged)) return false;
  is_read_ = true;
  configs_ = listing_.configs();
  stamps_.clear();
  response_count_ = 0;
  from_databases_.clear();
  from_configs_.clear();
  by_folder_.clear();
  faults_.clear();
  extra_arguments_ = expand(extra_flags_, extra_folder_);
  anchor_include_folders(extra_arguments_, extra_folder_);
  for (const std::string& path : configs_) {
    if (path.ends_with(".txt")) read_flags(path);
  }
  for (const std::string& path : configs_) {
    if (path.ends_with(".json")) read_database(path);
    if (path.ends_with(".cfg")) read_cook_config(path);
  }
  return true;
}

// Not through Files, which would keep a C++ project's large database in memory.
std::string Commands::read(const std::string& path) {
  std::string bytes;
  if ((stamps_[path] = platform::stamp_file(path))) platform::read_file(path, bytes);
  return normalise_text(std::move(bytes));
}

// The compiler's own expansion would read any path at all, and from the wrong folder.
std::vector<std::string> Commands::expand(const std::vector<std::string>& arguments, const std::string& folder,
                                          int depth) {
  std::vector<std::string> expanded;
  for (const std::string& argument : arguments) {
    if (!argument.starts_with('@')) {
      expanded.push_back(argument);
      continue;
    }
    const std::string path = canonical_path(join_path(folder, std::string_view(argument).substr(1)));
    if (depth == kDeepestResponseFile || ++response_count_ > kMostResponseFiles) continue;
    const bool is_held = listing_.holds(path);
    if (is_held) append(expanded, expand(driver::split_arguments(read(path)), folder, depth + 1));
    if ((!is_held || !stamps_[path]) && faults_.empty())
      faults_.push_back(format_text("{}: this response file is not in the workspace", path));
  }
  return expanded;
}

void Commands::read_flags(const std::string& path) {
  const std::string text = read(path);
  Command command{.origin = path, .folder = std::string(folder_of(path)), .has_common_flags = true};
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    // A line is one argument, as for clangd. But a flag and its value are split, since that is what people write.
    const bool is_joined_folder = line.starts_with("-I") && !line.starts_with("-I ") && line.find('"') == line.npos;
    if (line.starts_with('#') || (line.starts_with('-') && !is_joined_folder)) {
      append(command.arguments, driver::split_arguments(line));
    } else if (!line.empty()) {
      command.arguments.emplace_back(line);
    }
  }
  command.arguments = expand(command.arguments, command.folder);
  anchor_include_folders(command.arguments, command.folder);
  by_folder_[std::string(folder_of(path))] = std::move(command);
}

void Commands::read_database(const std::string& path) {
  const auto text_of = [](const Json& entry, const char* key) {
    const auto found = entry.find(key);
    return found != entry.end() && found->is_string() ? found->get<std::string>() : std::string();
  };
  const auto add_entry = [&](const Json& entry) {
    std::vector<std::string> arguments = split_command(text_of(entry, "command"));
    if (const auto listed = entry.find("arguments"); listed != entry.end() && listed->is_array()) {
      arguments.clear();
      for (const Json& argument : *listed) arguments.push_back(argument.is_string() ? argument.get<std::string>() : "");
    }
    const std::string folder = canonical_path(join_path(folder_of(path), text_of(entry, "directory")));
    const std::string source = listing_.resolve(join_path(folder, text_of(entry, "file")));
    if (arguments.empty() || !is_for_shader(arguments[0], source)) return;
    const std::string program = arguments[0];
    arguments.erase(arguments.begin());
    add_once(from_databases_[source], {source, path, folder, program, expand(arguments, folder), true, true});
  };
  // Each entry is dropped once it is read, since nearly all of a large database is C++.
  const auto on_event = [&](int depth, Json::parse_event_t event, Json& value) {
    const bool is_entry = depth == 1 && event == Json::parse_event_t::object_end;
    if (is_entry) add_entry(value);
    return !is_entry && depth <= kDeepestDatabase;
  };
  const std::string text = read(path);
  if (!text.empty() && !Json::parse(text, on_event, false).is_array())
    faults_.push_back(format_text("{}: this is not a JSON array of commands", path));
}

void Commands::read_cook_config(const std::string& path) {
  const std::string text = read(path);
  // Many other programs have files of this name.
  if (text.find(" -T") == text.npos && text.find("--profile") == text.npos) return;
  std::vector<driver::Message> errors;
  const Command common = common_command(path);
  const cook::Config config(path, text, make_setup(common).options.defines, errors);
  for (const size_t i : config.first_of_each_line(cook::kOfferedPermutations)) {
    const cook::Permutation permutation = config[i];
    if (permutation.error) continue;
    std::string source = listing_.resolve(join_path(folder_of(path), permutation.file));
    // The cook matches names in any letter case, and ShaderMake may be given another folder for the sources.
    if (const std::vector<std::string> found = listing_.find_included(permutation.file, path);
        !listing_.sources().contains(source) && !found.empty())
      source = listing_.resolve(found[0]);
    Command command{source, path, std::string(folder_of(path))};
    command.arguments = expand(permutation.flags, command.folder);
    append(command.arguments, {"-T", permutation.profile("6_5"), "-E", permutation.entry});
    for (const std::string& define : permutation.defines) append(command.arguments, {"-D", define});
    add_once(from_configs_[source], std::move(command));
  }
}

Command Commands::common_command(const std::string& path) const {
  Command command{.folder = std::string(folder_of(path))};
  for (const auto& [folder, flags] : by_folder_) {
    if (path.starts_with(folder)) command = flags;
  }
  command.source = path;
  return command;
}

std::vector<Command> Commands::for_source(const std::string& path) const {
  std::vector<Command> commands{common_command(path)};
  if (const auto listed = from_databases_.find(path); listed != from_databases_.end()) {
    commands = listed->second;
  } else if (const auto cooked = from_configs_.find(path); cooked != from_configs_.end()) {
    // A config lacks the cook's own command line, which compile_flags.txt can supply.
    const std::vector<std::string> common = commands[0].arguments;
    commands = cooked->second;
    for (Command& command : commands) {
      command.arguments.insert(command.arguments.begin(), common.begin(), common.end());
      command.has_common_flags = !common.empty();
    }
  }
  for (Command& command : commands) {
    append(command.arguments, extra_arguments_);
    command.has_common_flags = command.has_common_flags || !extra_arguments_.empty();
  }
  return commands;
}

std::set<std::string> Commands::listed_sources() const {
  std::set<std::string> paths;
  for (const auto& entry : from_databases_) paths.insert(entry.first);
  for (const auto& entry : from_configs_) paths.insert(entry.first);
  std::erase_if(paths, [&](const std::string& path) { return !listing_.holds(path); });
  return paths;
}

}  // namespace hlslc::lsp
