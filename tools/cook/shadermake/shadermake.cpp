#include "tools/cook/shadermake/shadermake.h"

#include <thread>

#include "driver/options/flag_parser.h"
#include "support/messages/cook.h"
#include "support/path.h"
#include "support/platform_process.h"
#include "support/text.h"
#include "tools/cook/report.h"
#include "tools/cook/shadermake/flags.h"
#include "tools/cook/shadermake/outputs.h"

namespace hlslc::cook::shadermake {
namespace {

using driver::Message;

constexpr const char* kRealToolVariable = "HLSLC_SHADERMAKE";

bool starts_with_compat(std::span<const std::string> arguments) {
  return arguments.size() > 1 && same_but_for_case(arguments[1], "--compat=shadermake");
}

int run_real_tool(std::string_view option, std::span<const std::string> arguments) {
  std::vector<std::string> command{platform::environment_variable(kRealToolVariable)};
  if (command[0].empty()) throw CookError{msg::shadermake_needs_real_tool(option)};
  command.insert(command.end(), arguments.begin(), arguments.end());
  // If the variable names hlslc itself, that copy must not pass the work on again.
  platform::set_environment_variable(kRealToolVariable, "");
  int status = 0;
  check_file_error(platform::run_program(command, status), "run", command[0]);
  return status;
}

// Many configs may write to one folder, so each keeps its modules and its record in a cook's folder of its own. A
// record lacks the relaxed includes, so it holds only for the same ones.
std::string store_path(const Settings& settings) {
  std::string key = format_text("{}\n{}\n{}", settings.config, settings.source_folder, settings.extension);
  for (const std::string& name : settings.relaxed_includes) key += '\n' + name;
  return join_path(settings.folder, ".hlslc/shadermake-" + digest_of(key).text());
}

// ShaderMake's `#ifdef` compares its name with the whole of each -D, so it does not see one that has a value.
std::vector<MacroDefinition> config_macros(const Settings& settings) {
  std::vector<MacroDefinition> macros{{.name = "__spirv__"}};
  macros.reserve(settings.defines.size() + 1);
  for (const std::string& define : settings.defines) macros.push_back({.name = define});
  return macros;
}

// Drops the relaxed includes from what each permutation depends on.
void relax(const Settings& settings, Inputs& inputs, std::span<Cooked> cooked) {
  const auto is_relaxed = [&](const Input* input) {
    return std::ranges::any_of(settings.relaxed_includes, [&](const std::string& name) {
      return input->path.ends_with('/' + join_path("", name));
    });
  };
  for (Cooked& permutation : cooked) {
    if (settings.relaxed_includes.empty() || !permutation.inputs) continue;
    InputList kept = *permutation.inputs;
    std::erase_if(kept, is_relaxed);
    permutation.inputs = &inputs.intern(std::move(kept));
  }
}

std::string describe_commands(const Job& job, const BatchResult& result) {
  std::string text;
  for (const CompileTime& time : result.times) {
    const Permutation line = job.config[time.permutation];
    std::vector<std::string> words = job.request.flags;
    words.insert(words.end(), line.flags.begin(), line.flags.end());
    words.insert(words.end(), {"-T", line.profile(job.request.model), "-E", line.entry});
    for (const std::string& define : line.defines) words.insert(words.end(), {"-D", define});
    words.push_back(line.file);
    text += "hlslc";
    for (const std::string& word : words) text += word.find(' ') == word.npos ? ' ' + word : " \"" + word + '"';
    text += '\n';
  }
  return text;
}

// Returns what to show on standard output. Like ShaderMake, it says nothing when there was nothing to do.
std::string make(const Settings& settings, const Config& lines, const Job& job, const Display& display,
                 std::vector<Message>& messages) {
  ProgressDisplay progress(display, job.count);
  const Record earlier = job.folder.recall(job.inputs, job.products, job.request.thread_count);
  BatchResult result = compile_all(job, std::span(earlier.cooked).first(settings.force ? 0 : earlier.cooked.size()),
                                   nullptr, [&](size_t done) { progress.update(done); });
  add_messages(job, result, messages);
  relax(settings, job.inputs, result.cooked);

  Record record{.cooked = result.cooked};
  const bool stopped = result.counts.failed > 0 && !settings.keep_going;
  if (stopped) add_new_products(record.cooked, earlier.cooked);
  job.folder.save(record);
  job.folder.sweep(record);

  std::string text = settings.verbose ? describe_commands(job, result) : "";
  if (stopped) return text;
  const size_t written = write_outputs(settings, lines, job, result.cooked);
  if (written == 0 && result.counts.unchanged == job.count) return text;
  std::string summary = summarise(job, result, progress.seconds());
  if (settings.compact_progress) summary.resize(summary.find('\n') + 1);
  return text + (settings.project.empty() ? "" : settings.project + ": ") + summary;
}

Request make_request(const Settings& settings) {
  const uint32_t jobs = settings.jobs ? settings.jobs : std::max(std::thread::hardware_concurrency(), 1U);
  Request request{.config = settings.config,
                  .folder = store_path(settings),
                  .model = settings.model,
                  .flags = common_flags(settings),
                  .thread_count = settings.serial ? 1 : jobs,
                  .keep_going = settings.keep_going};
  // -X may say how messages are shown. A mistake in it is reported for the lines, which also give the profile.
  std::vector<std::string> flags = request.flags;
  std::ranges::copy(extra_flags(settings), std::back_inserter(flags));
  request.compiler = driver::parse_command_line(flags, Compatibility::Dxc, true);
  return request;
}

bool has_slang_line(const Settings& settings, const Config& lines) {
  for (size_t i = 0; i < lines.size() && settings.count_aliases("SLANG") > 0; ++i) {
    if (same_but_for_case(lines[i].compiler, "SLANG")) return true;
  }
  return false;
}

// Nothing if a line needs Slang.
std::optional<std::string> make_config(const Settings& settings, const Request& request, const Display& display,
                                       std::vector<Message>& messages) {
  std::vector<Message> errors;
  Inputs inputs;
  const Config lines = read_config(settings.config, inputs, config_macros(settings), errors, ConfigDialect::ShaderMake);
  if (has_slang_line(settings, lines)) return std::nullopt;
  messages.insert(messages.end(), errors.begin(), errors.end());
  if (!errors.empty()) return "";

  const Config config = lines.completed_by(line_completion(settings));
  Products products;
  OutputFolder store(request.folder, settings.config, config.digest(), 0, true);
  return make(settings, lines, {request, config, inputs, products, store, 0, config.size()}, display, messages);
}

}  // namespace

bool is_requested(std::span<const std::string> arguments) {
  return starts_with_compat(arguments) ||
         (!arguments.empty() &&
          same_but_for_case(driver::with_extension(file_name_of(arguments[0]), ""), "ShaderMake"));
}

driver::CommandOutcome run(std::span<const std::string> arguments, const Display& display) {
  arguments = arguments.subspan(starts_with_compat(arguments) ? 2 : 1);
  std::vector<Message> messages;
  const Settings settings = read_settings(arguments, messages);
  if (settings.help) return {.output = help_text()};
  const auto has_errors = [&] { return std::ranges::count(messages, Severity::Error, &Message::severity) > 0; };
  const Request request = make_request(settings);
  std::string output;
  try {
    // The real tool judges its own command line.
    if (const std::string option = settings.option_for_real_tool(); !option.empty()) {
      messages.clear();
      return {.status = run_real_tool(option, arguments)};
    }
    if (!has_errors()) {
      auto made = make_config(settings, request, settings.compact_progress ? Display() : display, messages);
      if (!made) return {.status = run_real_tool("--compilerSPIRV SLANG", arguments)};
      output = std::move(*made);
    }
  } catch (const CookError& error) {
    messages.push_back(driver::make_message(error.message));
  }
  const bool colour =
      settings.colour || request.compiler.colour.value_or(platform::wants_colour(platform::Stream::Error));
  return {has_errors() ? 1 : 0, std::move(output), format_messages(messages, request.compiler.message_format, colour)};
}

}  // namespace hlslc::cook::shadermake
