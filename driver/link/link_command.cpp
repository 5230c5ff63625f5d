#include "driver/link/link_command.h"

#include <algorithm>
#include <set>

#include "backend/interface/execution_modes.h"
#include "driver/link/linkable.h"
#include "driver/options/flag_parser.h"
#include "driver/version.h"
#include "support/messages/driver.h"
#include "support/messages/link.h"

namespace hlslc::driver {
namespace {

constexpr std::string_view kLinkHelp =
    "Usage: hlslc link [SHARED...] -T PROFILE [OPTION...] [INPUT] -T PROFILE [OPTION...] [INPUT]...\n"
    "Compiles the shaders of one graphics pipeline, and checks that each stage's inputs meet the outputs of the\n"
    "stage before, and that all stages agree on their bindings. It writes no files.\n\n"
    "Each -T starts a shader. The options before the first -T, and an INPUT there, apply to all of them.\n"
    "The options are the compiler's (see hlslc --help).\n\n"
    "  hlslc link -I include -T vs_6_0 mesh.hlsl -T ps_6_0 -D FOG lit.hlsl\n"
    "  hlslc link sky.hlsl -T vs_6_0 -E vertex -T ps_6_0 -E pixel\n";

bool starts_shader(std::string_view argument) {
  return (argument.starts_with("-T") || argument.starts_with("/T")) &&
         (argument.size() == 2 || parse_profile(argument.substr(2)));
}

class LinkCommand {
 public:
  CommandOutcome run(std::span<const std::string> given) {
    std::vector<std::string> response_files;
    read_shaders(expand_response_files(given, response_files, messages_));
    // How messages look is the first shader's choice, which includes the shared options.
    const CommandLine first = lines_[0];
    for (const CommandLine& line : lines_) {
      if (line.action == CommandLine::Action::ShowHelp) return {.output = std::string(kLinkHelp)};
      if (line.action == CommandLine::Action::ShowVersion) return {.output = version_text()};
    }
    if (lines_.size() < 2) fail(msg::link_usage);
    if (!has_failed()) check_command_lines();
    if (!has_failed()) order_stages();
    if (!has_failed()) compile_shaders();
    if (!has_failed()) link();
    const bool colour = first.colour ? *first.colour : platform::wants_colour(platform::Stream::Error);
    for (Message& message : messages_) {
      if (!first.shows_warning_names) message.warning_name.clear();
    }
    return {.status = has_failed() ? 1 : 0, .errors = format_messages(messages_, first.terminal_format(), colour)};
  }

 private:
  void fail(MessageText text) { add({make_message(std::move(text))}); }
  bool has_failed() const { return std::ranges::count(messages_, Severity::Error, &Message::severity) > 0; }

  // Stages often share a source or options, and each would repeat their messages.
  void add(const std::vector<Message>& messages) {
    for (auto first = messages.begin(), last = first; first != messages.end(); first = last) {
      last =
          std::find_if(first + 1, messages.end(), [](const Message& next) { return next.severity != Severity::Note; });
      if (shown_.insert(format_messages({first, last})).second) messages_.insert(messages_.end(), first, last);
    }
  }

  void read_shaders(const std::vector<std::string>& arguments) {
    const auto shared_end = std::ranges::find_if(arguments, starts_shader);
    if (shared_end == arguments.end()) lines_.push_back(parse_command_line(arguments));
    for (auto first = shared_end, last = first; first != arguments.end(); first = last) {
      last = std::find_if(first + 1, arguments.end(), starts_shader);
      std::vector<std::string> own(arguments.begin(), shared_end);
      own.insert(own.end(), first, last);
      lines_.push_back(parse_command_line(own));
    }
  }

  void check_command_lines() {
    bool has_bad_input = false;
    for (const CommandLine& line : lines_) {
      add(line.errors);
      if (line.errors.empty() && line.input.empty()) fail(msg::no_input);
      has_bad_input = has_bad_input || (line.errors.empty() && line.input.empty()) ||
                      std::ranges::count(line.errors, msg::several_inputs.id, &Message::id) > 0;
      for (const GivenFlag& flag : line.flags) {
        if (flag.only_for_program || flag.name == "-P" || flag.name == "-fsyntax-only")
          fail(msg::option_not_for_link(flag.name));
      }
    }
    if (has_bad_input) messages_.push_back(make_message(msg::note_link_arguments));
  }

  void order_stages() {
    const auto position = [](const CommandLine& line) { return pipeline_position(line.options.profile.stage); };
    std::ranges::stable_sort(lines_, {}, position);
    if (!position(lines_[0])) return fail(msg::link_stage_not_graphics);
    for (size_t i = 1; i < lines_.size(); ++i) {
      const Stage earlier = lines_[i - 1].options.profile.stage;
      const Stage later = lines_[i].options.profile.stage;
      if (!can_follow(earlier, later))
        fail(msg::link_stage_order(backend::describe_stage(later), backend::describe_stage(earlier)));
    }
  }

  void compile_shaders() {
    DiskFileSystem disk;
    for (CommandLine& line : lines_) {
      std::string bytes;
      platform::FileStamp stamp;
      if (const int error = platform::read_file(line.input, bytes, &stamp)) {
        fail(msg::cannot_read_because(line.input, platform::describe_error(error)));
        continue;
      }
      Result result = compile(line.options, {.linkable = true, .verify_ir = line.products.verify_ir}, line.input,
                              std::make_shared<const SourceFile>(std::move(bytes), stamp), disk);
      add(line.all_messages(std::move(result.messages)));
      stages_.push_back(std::move(result.linkable));
    }
  }

  void link() {
    std::vector<Message> found;
    for (size_t later = 1; later < stages_.size(); ++later) {
      for (size_t earlier = later; earlier-- > 0;)
        link_stages(*stages_[earlier], *stages_[later], earlier + 1 == later, found);
    }
    add(found);
  }

  std::vector<CommandLine> lines_;
  std::vector<std::shared_ptr<const Linkable>> stages_;
  std::vector<Message> messages_;
  std::set<std::string> shown_;
};

}  // namespace

CommandOutcome run_link(std::span<const std::string> arguments) { return LinkCommand().run(arguments); }

}  // namespace hlslc::driver
