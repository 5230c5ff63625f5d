#include "driver/command.h"

#include <deque>
#include <utility>

#include "driver/options/command_line.h"
#include "driver/output_text.h"
#include "driver/version.h"
#include "support/path.h"

namespace hlslc::driver {
namespace {

class Command {
 public:
  explicit Command(CommandLine line) : line_(std::move(line)), messages_(std::move(line_.errors)) {}

  CommandOutcome run() {
    if (!messages_.empty()) {
      outcome_.status = 1;
    } else if (line_.action == CommandLine::Action::ShowHelp) {
      outcome_.output = help_text(line_.options.compatibility);
    } else if (line_.action == CommandLine::Action::ShowVersion) {
      outcome_.output = format_text("hlslc {}\n", version());
    } else {
      compile_input();
    }
    report_messages();
    return std::move(outcome_);
  }

 private:
  struct PendingFile {
    explicit PendingFile(std::string_view file_path) : path(file_path) {}

    std::string path;
    platform::AtomicFile file;
  };

  void fail(std::string text) {
    messages_.push_back({Severity::Error, std::move(text)});
    outcome_.status = 1;
  }

  void check_written(std::string_view path, int error) {
    if (error != 0) fail(format_text("cannot write '{}': {}", path, platform::describe_error(error)));
  }

  void compile_input() {
    if (line_.input.empty()) return fail("no input file was given; --help shows the usage");
    const bool declares_array = !line_.outputs.header.empty() && line_.header_style <= HeaderStyle::WordArray;
    if (declares_array && !is_c_identifier(line_.header_variable)) {
      return fail(format_text("'{}' cannot be the name of an array in C", line_.header_variable));
    }
    const bool from_pipe = line_.input == "-";
    std::string bytes;
    platform::FileStamp stamp;
    if (const int error =
            from_pipe ? platform::read_standard_input(bytes) : platform::read_file(line_.input, bytes, &stamp)) {
      return fail(format_text("cannot read '{}': {}", line_.input, platform::describe_error(error)));
    }
    const bool is_effect = line_.options.profile.stage == Stage::Effect;
    if (is_effect && !line_.outputs.header.empty())
      return fail("an effect has several modules, so it cannot be written as one array");
    if (is_effect && line_.outputs.module != "-") line_.products.effect_name = line_.outputs.module;
    DiskFileSystem disk;
    Result result = compile(line_.options, line_.products, from_pipe ? "<stdin>" : line_.input,
                            std::make_shared<const SourceFile>(std::move(bytes), stamp), disk);
    if (from_pipe) result.files_read.erase(result.files_read.begin());
    messages_ = std::move(result.messages);
    outcome_.output = std::move(result.ir_dump);
    if (line_.show_times) times_ = format_times(result.times);
    outcome_.status = result.succeeded ? 0 : 1;
    if (result.succeeded) write_outputs(result);
  }

  // No file is replaced until all have been written.
  void write_outputs(const Result& result) {
    std::deque<PendingFile> files;
    const auto write = [&](const std::string& path, std::string_view bytes) {
      if (path.empty() || outcome_.status != 0) return;
      if (path == "-") {
        outcome_.output += bytes;
      } else {
        check_written(path, files.emplace_back(path).file.write(path, bytes));
      }
    };
    const OutputPaths& paths = line_.outputs;
    write(paths.module, result.effect_manifest.empty() ? bytes_of(result.module) : result.effect_manifest);
    if (!paths.module.empty() && paths.module != "-") {
      for (const EffectModule& module : result.effect_modules) {
        write(join_path(folder_of(paths.module), module.file), bytes_of(module.words));
      }
    }
    write(paths.listing, result.listing);
    write(paths.preprocessed, result.preprocessed);
    write(paths.reflection, result.reflection);
    write(paths.reflection_header, result.reflection_header);
    if (!paths.header.empty())
      write(paths.header, format_header(result.module, line_.header_style, line_.header_variable));
    if (!paths.dependencies.empty())
      write(paths.dependencies, format_dependencies(line_.dependency_target, result.files_read));
    for (PendingFile& pending : files) {
      if (outcome_.status == 0) check_written(pending.path, pending.file.commit());
    }
  }

  void report_messages() {
    const std::string& path = line_.outputs.messages;
    if (path == "-") {
      outcome_.output += format_messages(std::exchange(messages_, {}), line_.message_format);
    } else if (!path.empty()) {
      platform::AtomicFile file;
      int error = file.write(path, format_messages(messages_, line_.message_format));
      if (error == 0) error = file.commit();
      if (error == 0) messages_.clear();
      check_written(path, error);
    }
    // A SARIF log is wanted even when it is empty.
    if (!messages_.empty() || (path.empty() && line_.message_format == MessageFormat::Sarif)) {
      const bool colour = line_.colour ? *line_.colour : platform::wants_colour(platform::Stream::Error);
      outcome_.errors = format_messages(messages_, line_.message_format, colour);
    }
    outcome_.errors += times_;
  }

  CommandLine line_;
  std::vector<Message> messages_;
  std::string times_;
  CommandOutcome outcome_;
};

}  // namespace

CommandOutcome run_command(std::span<const std::string> arguments) {
  if (arguments.empty()) return Command(parse_command_line({})).run();
  return Command(parse_command_line(arguments.subspan(1), compatibility_for_program(arguments[0]))).run();
}

}  // namespace hlslc::driver
