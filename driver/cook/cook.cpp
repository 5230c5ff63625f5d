#include "driver/cook/cook.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "driver/cook/formats.h"
#include "driver/options/flag_parser.h"
#include "support/path.h"
#include "support/text.h"

namespace hlslc::cook {
namespace {

using driver::Message;
using Clock = std::chrono::steady_clock;

constexpr std::string_view kHelp = R"(Usage: hlslc cook CONFIG -o FOLDER [OPTION...]
Compiles every permutation in a ShaderMake config that has changed since the last cook into FOLDER.

  -j N            Threads (one for each core by default)
  -m MODEL        Shader model of lines that give none (6_5 by default)
  --blobs         Also write ShaderMake's .spirv blobs
  --keep-going    Cook the rest after an error
  --trace FILE    Write a timeline that Perfetto opens

Any other option is the compiler's, and applies to every line.
)";

struct Request {
  std::string config;
  std::string folder;
  std::string trace;
  BatchOptions batch{.thread_count = std::max(std::thread::hardware_concurrency(), 1U)};
  bool blobs = false;
  driver::CommandLine compiler;  // the flags for all lines
};

// Returns whether the option is one of the cook's own that takes a value.
bool apply_option(Request& request, std::string_view name, const std::string& value, std::vector<Message>& errors) {
  if (name == "-o") {
    request.folder = value;
  } else if (name == "-m") {
    request.batch.model = value;
  } else if (name == "--trace") {
    request.trace = value;
  } else if (name == "-j") {
    request.batch.thread_count = parse_decimal(value).value_or(0);
    if (request.batch.thread_count == 0)
      errors.push_back({.text = format_text("'-j' takes a number of threads, not '{}'", value)});
  } else {
    return false;
  }
  return true;
}

Request read_request(std::span<const std::string> given, std::vector<Message>& errors) {
  Request request;
  const std::vector<std::string> arguments = driver::expand_response_files(given, errors);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    if (i == 0 && !argument.starts_with('-')) {
      request.config = argument;
    } else if (argument == "--blobs" || argument == "--keep-going") {
      (argument == "--blobs" ? request.blobs : request.batch.keep_going) = true;
    } else if (argument.size() > 2 && argument.starts_with("-j")) {
      apply_option(request, "-j", argument.substr(2), errors);
    } else if (i + 1 < arguments.size() && apply_option(request, argument, arguments[i + 1], errors)) {
      ++i;
    } else {
      request.batch.flags.push_back(argument);
    }
  }
  request.batch.source_folder = folder_of(request.config);
  // Only preprocessing needs no profile.
  request.compiler = driver::parse_command_line(request.batch.flags, Compatibility::Dxc, true);
  errors.insert(errors.end(), request.compiler.errors.begin(), request.compiler.errors.end());
  return request;
}

// A bar on a terminal, and elsewhere a line now and then.
class ProgressDisplay {
 public:
  ProgressDisplay(const Display& display, size_t total) : display_(display), total_(total) {}
  ProgressDisplay(const ProgressDisplay&) = delete;
  ~ProgressDisplay() {
    if (redraws_ && last_shown_ > 0) display_("\r\x1B[K");
  }

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void update(size_t done) {
    constexpr size_t kWidth = 30;
    const double now = seconds();
    if (!display_ || now - last_shown_ < (redraws_ ? 0.1 : 5)) return;
    last_shown_ = now;
    const double left = now * static_cast<double>(total_ - done) / static_cast<double>(done);
    const std::string text = format_text("{} of {} permutations, {:.0f} s left", done, total_, left);
    display_(redraws_ ? format_text("\r[{:{}}] {}\x1B[K", std::string(kWidth * done / total_, '#'), kWidth, text)
                      : text + '\n');
  }

 private:
  const Display& display_;
  size_t total_;
  bool redraws_ = platform::wants_colour(platform::Stream::Error);
  Clock::time_point start_ = Clock::now();
  double last_shown_ = 0;
};

void add_messages(const Config& config, const BatchResult& result, std::vector<Message>& messages) {
  for (const GroupedMessage& group : result.messages) {
    messages.insert(messages.end(), group.messages.begin(), group.messages.end());
    std::string text = format_text("in {} permutation{}:", group.count, group.count == 1 ? "" : "s");
    for (const size_t index : group.first_permutations) text += '\n' + config.text_of(index);
    messages.push_back({Severity::Note, group.count > group.first_permutations.size() ? text + "\n..." : text});
  }
}

std::string summarise(const Config& config, BatchResult& result, double seconds) {
  constexpr size_t kSlowestShown = 3;
  std::set<std::pair<uint64_t, uint64_t>> modules;
  for (const auto& [key, product] : result.products) {
    if (product.inputs) modules.emplace(product.module.high, product.module.low);
  }
  const size_t compiled = config.size() - result.unchanged - result.shared - result.failed;
  std::string text =
      format_text("{} permutations: {} compiled, {} shared, {} unchanged, {} failed; {} modules in {:.2f} s\n",
                  config.size(), compiled, result.shared, result.unchanged, result.failed, modules.size(), seconds);
  std::sort(result.times.begin(), result.times.end(),
            [](const CompileTime& a, const CompileTime& b) { return a.seconds > b.seconds; });
  for (const CompileTime& time : std::span(result.times).first(std::min(result.times.size(), kSlowestShown))) {
    const uint32_t line = config[time.permutation].line;
    text += format_text("{:9.1f} ms  line {}: {}\n", time.seconds * 1000, line,
                        driver::printable(config.text_of(time.permutation)));
  }
  return text;
}

void write_trace(const std::string& path, std::string_view text) {
  platform::AtomicFile file;
  int error = file.write(path, text);
  if (error == 0) error = file.commit();
  if (error != 0) throw OutputError{format_text("cannot write '{}': {}", path, platform::describe_error(error))};
}

// Returns the summary, or nothing if the cook stopped early.
std::string cook(const Request& request, const Display& display, std::vector<Message>& messages) {
  std::string bytes;
  if (const int error = platform::read_file(request.config, bytes)) {
    throw OutputError{format_text("cannot read '{}': {}", request.config, platform::describe_error(error))};
  }
  const Config config(request.config, normalise_text(std::move(bytes)), request.compiler.options.defines, messages);
  if (!messages.empty()) return {};

  OutputFolder folder(request.folder);
  Inputs inputs;
  ProgressDisplay progress(display, config.size());
  BatchResult result = compile_all(config, request.batch, inputs, folder, [&](size_t done) { progress.update(done); });
  add_messages(config, result, messages);
  if (!request.trace.empty()) write_trace(request.trace, format_trace(config, result));
  if (result.failed > 0 && !request.batch.keep_going) return {};

  const std::set<std::string> blobs = request.blobs ? write_blobs(config, result, folder) : std::set<std::string>();
  folder.write("manifest.json", format_manifest(config, request.batch, result));
  folder.finish(result.products, blobs);
  return summarise(config, result, progress.seconds());
}

}  // namespace

driver::CommandOutcome run_cook(std::span<const std::string> arguments, const Display& display) {
  std::vector<Message> messages;
  const Request request = read_request(arguments, messages);
  const driver::CommandLine& compiler = request.compiler;
  if (compiler.action != driver::CommandLine::Action::Compile) return {.output = std::string(kHelp)};
  if (messages.empty() && (request.config.empty() || request.folder.empty())) {
    messages.push_back({.text = "expected 'hlslc cook CONFIG -o FOLDER'"});
  }
  driver::CommandOutcome outcome;
  try {
    if (messages.empty()) outcome.output = cook(request, display, messages);
  } catch (const OutputError& error) {
    messages.push_back({.text = error.text});
  }
  const auto is_error = [](const Message& message) { return message.severity == Severity::Error; };
  outcome.status = std::any_of(messages.begin(), messages.end(), is_error) ? 1 : 0;
  outcome.errors = driver::format_messages(messages, compiler.message_format,
                                           compiler.colour.value_or(platform::wants_colour(platform::Stream::Error)));
  return outcome;
}

}  // namespace hlslc::cook
