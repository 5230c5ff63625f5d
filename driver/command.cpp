#include "driver/command.h"

#include <deque>
#include <utility>

#include "driver/file_claims.h"
#include "driver/link/link_command.h"
#include "driver/options/command_line.h"
#include "driver/output_text.h"
#include "driver/real_dxc.h"
#include "driver/version.h"
#include "support/messages/driver.h"
#include "support/path.h"
#include "support/unicode.h"

namespace hlslc::driver {
namespace {

// The content that writing to this path would replace. Empty for a new file, a device or a pipe.
std::string replaced_text(const std::string& path) {
  std::string text;
  if (!platform::stamp_file(path) || !platform::identify_file(path)) return {};
  return platform::read_file(path, text) == 0 && decode_by_mark(text) ? text : "unreadable";
}

bool starts_as_messages(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  if (text.empty() || line.starts_with("In file included from ") || line.starts_with("error: ")) return true;
  if (text.starts_with("{\n  \"version\": \"2.1.0\"")) return true;
  const auto has = [&](std::string_view label) { return line.find(label) != line.npos; };
  return !line.starts_with("//") && !line.starts_with("/*") && (has(": error: ") || has(": warning: "));
}

bool starts_as_preprocessed(std::string_view text) { return text.empty() || text.starts_with("#line "); }

class Command {
 public:
  explicit Command(CommandLine line) : line_(std::move(line)), messages_(std::move(line_.errors)) {}

  CommandOutcome run() {
    if (!messages_.empty()) {
      outcome_.status = 1;
    } else if (line_.action == CommandLine::Action::ShowHelp) {
      outcome_.output = help_text(line_.options.compatibility);
    } else if (line_.action == CommandLine::Action::ShowVersion) {
      outcome_.output = version_text();
    } else {
      compile_input();
    }
    report_messages();
    return std::move(outcome_);
  }

 private:
  struct Output {
    std::string path;
    std::string_view bytes;
  };

  void fail(MessageText text) {
    messages_.push_back(make_message(std::move(text)));
    outcome_.status = 1;
  }

  void check_written(std::string_view path, int error) {
    if (error != 0) fail(msg::cannot_write(path, platform::describe_error(error)));
  }

  void compile_input() {
    if (line_.input.empty()) return fail(msg::no_input);
    const bool declares_array = !line_.outputs.header.empty() && line_.header_style <= HeaderStyle::WordArray;
    if (declares_array && !is_c_identifier(line_.header_variable)) {
      return fail(msg::bad_array_name(line_.header_variable));
    }
    if (line_.output_may_be_source && !starts_as_preprocessed(replaced_text(line_.outputs.preprocessed))) {
      return fail(msg::preprocess_would_overwrite(line_.outputs.preprocessed, line_.input));
    }
    const bool from_pipe = line_.input == "-";
    std::string bytes;
    platform::FileStamp stamp;
    if (const int error = from_pipe ? platform::read_standard_input(bytes, &stamp)
                                    : platform::read_file(line_.input, bytes, &stamp)) {
      return fail(msg::cannot_read_because(line_.input, platform::describe_error(error)));
    }
    const bool is_effect = line_.options.profile.stage == Stage::Effect;
    if (is_effect && !line_.outputs.header.empty()) return fail(msg::effect_as_array);
    if (is_effect && line_.outputs.module != "-") line_.products.effect_name = line_.outputs.module;
    if (is_file(line_.outputs.reflection_header))
      line_.products.header_name = file_name_of(line_.outputs.reflection_header);
    const std::string name = from_pipe ? "<stdin>" : line_.input;
    claims_.add_input(name, stamp);
    for (const std::string& path : line_.response_files) claims_.add_input(path);
    ClaimingFileSystem disk(claims_, line_.encoding);
    bytes = assume_encoding(std::move(bytes), line_.encoding);
    Result result =
        compile(line_.options, line_.products, name, std::make_shared<const SourceFile>(std::move(bytes), stamp), disk);
    if (line_.shows_includes) {
      const bool output_is_taken = line_.outputs.module == "-" || line_.outputs.preprocessed == "-";
      (output_is_taken ? report_ : outcome_.output) += format_includes(std::span(result.files_read).subspan(1));
    }
    if (from_pipe) result.files_read.erase(result.files_read.begin());
    messages_ = line_.all_messages(std::move(result.messages));
    if (line_.lists_passes) result.ir_dump = format_passes(result.ir_dump);
    (line_.dumps_to_errors ? report_ : outcome_.output) += result.ir_dump;
    if (line_.show_times) report_ += format_times(result.times);
    outcome_.status = result.succeeded ? 0 : 1;
    knows_all_inputs_ = result.read_all_files;
    write_outputs(result);
  }

  // The module is written last, so a build system that sees it updated can trust the other outputs, even after a kill.
  void write_outputs(const Result& result) {
    const OutputPaths& paths = line_.outputs;
    const std::string header = paths.header.empty() || !result.succeeded
                                   ? ""
                                   : format_header(result.module, line_.header_style, line_.header_variable);
    const std::string rule =
        paths.dependencies.empty() ? "" : format_dependencies(line_.dependency_target, result.files_read);
    std::vector<Output> outputs;
    const auto add = [&](const std::string& path, std::string_view bytes) {
      if (!path.empty()) outputs.push_back({path, bytes});
    };
    std::deque<std::string> encoded;
    const auto add_text = [&](const std::string& path, std::string_view text) {
      const bool is_wide = is_file(path) && line_.encoding != TextEncoding::Utf8;
      add(path, is_wide ? encoded.emplace_back(encode_file(text, line_.encoding)) : text);
    };
    const std::string trace =
        paths.time_trace.empty() ? "" : format_time_trace(result.times, line_.shortest_traced_microseconds);
    add(paths.time_trace, trace);
    add(paths.dependencies, rule);
    add_text(paths.listing, result.listing);
    add(paths.reflection, result.reflection);
    add(paths.reflection_header, result.reflection_header);
    add_text(paths.header, header);
    add_text(paths.preprocessed, result.preprocessed);
    if (!result.effect_modules.empty() && is_file(paths.module) && platform::identify_file(paths.module)) {
      for (const EffectModule& module : result.effect_modules)
        add(join_path(folder_of(paths.module), module.file), bytes_of(module.words));
    }
    add(paths.module, result.effect_manifest.empty() ? bytes_of(result.module) : result.effect_manifest);

    for (const Output& output : outputs) claim(output.path);
    if (!claim(paths.messages)) line_.outputs.messages.clear();
    if (outcome_.status == 0) write_together(outputs);
  }

  static bool is_file(const std::string& path) { return !path.empty() && path != "-"; }

  bool claim(const std::string& path) {
    const MessageText conflict = is_file(path) ? claims_.add_output(path) : MessageText{};
    if (conflict) fail(conflict);
    return !conflict;
  }

  // No file is replaced until all have been written.
  void write_together(std::span<const Output> outputs) {
    std::deque<platform::AtomicFile> files(outputs.size());
    for (size_t i = 0; i < outputs.size() && outcome_.status == 0; ++i) {
      if (is_file(outputs[i].path)) check_written(outputs[i].path, files[i].write(outputs[i].path, outputs[i].bytes));
    }
    if (outcome_.status == 0 && is_file(line_.outputs.messages)) write_messages();
    for (size_t i = 0; i < outputs.size() && outcome_.status == 0; ++i) {
      if (outputs[i].path == "-") outcome_.output += outputs[i].bytes;
      check_written(outputs[i].path, files[i].commit());
    }
  }

  // Writes the -Fe file. Any later message goes to standard error.
  void write_messages() {
    const std::string path = std::exchange(line_.outputs.messages, {});
    // After an early error, the path may name an include that was never reached. Replace only what looks like an old
    // log.
    if (!knows_all_inputs_ && !starts_as_messages(replaced_text(path))) {
      messages_.push_back(make_message(msg::note_kept_source(path)));
      return;
    }
    platform::AtomicFile file;
    const std::string text = format_messages(messages_, line_.message_format);
    int error =
        file.write(path, line_.message_format == MessageFormat::Sarif ? text : encode_file(text, line_.encoding));
    if (error == 0) error = file.commit();
    if (error == 0) messages_.clear();
    check_written(path, error);
    wrote_messages_ = true;
  }

  void report_messages() {
    if (line_.outputs.messages == "-") {
      outcome_.output += format_messages(std::exchange(messages_, {}), line_.message_format);
      wrote_messages_ = true;
    } else if (!line_.outputs.messages.empty()) {
      write_messages();
    }
    // SARIF output is a log even when there are no messages, since tools expect one.
    if (!messages_.empty() || (!wrote_messages_ && line_.message_format == MessageFormat::Sarif)) {
      const bool colour = line_.colour ? *line_.colour : platform::wants_colour(platform::Stream::Error);
      outcome_.errors = format_messages(messages_, line_.terminal_format(), colour);
    }
    outcome_.errors += report_;
  }

  CommandLine line_;
  std::vector<Message> messages_;
  std::string report_;  // printed after the messages
  FileClaims claims_;
  bool knows_all_inputs_ = false;
  bool wrote_messages_ = false;
  CommandOutcome outcome_;
};

}  // namespace

CommandOutcome run_command(std::span<const std::string> arguments) {
  if (arguments.empty()) return Command(parse_command_line({})).run();
  if (arguments.size() > 1 && arguments[1] == "link") return run_link(arguments.subspan(2));
  if (std::optional<CommandOutcome> outcome = forward_to_dxc(arguments)) return std::move(*outcome);
  return Command(parse_command_line(arguments.subspan(1), compatibility_for_program(arguments[0]))).run();
}

}  // namespace hlslc::driver
