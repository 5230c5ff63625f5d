#include "driver/cook/batch.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>
#include <unordered_set>

#include "backend/validate.h"
#include "driver/options/command_line.h"
#include "driver/version.h"
#include "support/compilation.h"
#include "support/path.h"

namespace hlslc::cook {
namespace {

using driver::Message;
using Clock = std::chrono::steady_clock;

constexpr size_t kPermutationsNamed = 3;
constexpr size_t kMostPatterns = 64;

struct Outcome {
  Product product;
  std::vector<Message> messages;
};

// Finds an earlier compilation that differs only in the values of macros which it never read.
class Equivalents {
 public:
  const Outcome* find(const std::string& family, std::span<const MacroDefinition> defines) {
    const std::lock_guard lock(mutex_);
    for (const std::vector<bool>& read : patterns_[family]) {
      const auto found = outcomes_.find(key(family, defines, read));
      if (found != outcomes_.end()) return &found->second;
    }
    return nullptr;
  }

  void add(const std::string& family, std::span<const MacroDefinition> defines, const std::vector<bool>& read,
           const Outcome& outcome) {
    if (std::find(read.begin(), read.end(), false) == read.end()) return;
    const std::lock_guard lock(mutex_);
    std::set<std::vector<bool>>& patterns = patterns_[family];
    if (patterns.size() < kMostPatterns) patterns.insert(read);
    if (patterns.contains(read)) outcomes_.try_emplace(key(family, defines, read), outcome);
  }

 private:
  static Digest key(std::string text, std::span<const MacroDefinition> defines, const std::vector<bool>& read) {
    for (size_t i = 0; i < defines.size(); ++i) text.append(read[i] ? '=' + defines[i].value : "").push_back('\0');
    return digest_of(text);
  }

  std::mutex mutex_;
  std::map<std::string, std::set<std::vector<bool>>> patterns_;  // which macros were read, by family
  std::unordered_map<Digest, Outcome, Digest::Hash> outcomes_;
};

std::string join(std::span<const std::string> arguments) {
  std::string text;
  for (const std::string& argument : arguments) text.append(argument).push_back('\0');
  return text;
}

// Two builds of one version may compile differently.
std::string compiler_identity() {
  const platform::FileStamp stamp = platform::stamp_program();
  return format_text("{} {} {}\n", driver::version(), stamp.size, stamp.modified_nanoseconds);
}

class Batch {
 public:
  Batch(const Config& config, const BatchOptions& options, Inputs& inputs, OutputFolder& folder,
        const Progress& progress)
      : config_(config),
        options_(options),
        inputs_(inputs),
        folder_(folder),
        progress_(progress),
        earlier_(folder.recall(inputs)) {}

  BatchResult run() {
    result_.products.resize(config_.size());
    std::vector<std::thread> helpers;
    for (uint32_t i = 1; i < std::min<size_t>(options_.thread_count, config_.size()); ++i) {
      try {
        helpers.emplace_back([this, i] { work(i); });
      } catch (const std::system_error&) {
        break;  // those that did start will do the work
      }
    }
    work(0);
    for (std::thread& helper : helpers) helper.join();
    if (exception_) std::rethrow_exception(exception_);

    for (auto& [text, group] : messages_) result_.messages.push_back(std::move(group));
    std::sort(result_.messages.begin(), result_.messages.end(), [](const GroupedMessage& a, const GroupedMessage& b) {
      return std::pair(*a.first_permutations.begin(), a.position) <
             std::pair(*b.first_permutations.begin(), b.position);
    });
    return std::move(result_);
  }

 private:
  void work(uint32_t thread) {
    try {
      for (size_t index = 0; !stopped_ && (index = next_++) < config_.size();) cook(index, thread);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      exception_ = std::current_exception();
      stopped_ = true;
    }
  }

  double seconds_so_far() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void cook(size_t index, uint32_t thread) {
    const Permutation permutation = config_[index];
    std::vector<std::string> arguments = options_.flags;
    arguments.insert(arguments.end(), permutation.flags.begin(), permutation.flags.end());
    arguments.insert(arguments.end(), {"-T", profile_of(permutation, options_), "-E", permutation.entry});
    const std::string path = join_path(options_.source_folder, permutation.file);
    std::string family = join(arguments) + path + '\0';
    const Digest key = digest_of(identity_ + family + join(permutation.defines));
    result_.products[index].key = key;
    if (const auto found = earlier_.find(key); found != earlier_.end() && permutation.error.empty()) {
      return record(index, {found->second}, &result_.unchanged);
    }

    for (const std::string& define : permutation.defines) arguments.insert(arguments.end(), {"-D", define});
    const driver::CommandLine line = driver::parse_command_line(arguments);
    if (const std::string error = find_fault(permutation, line, path); !error.empty()) {
      return record(index, {.messages = {config_.error_at(permutation.line, error)}}, nullptr);
    }
    for (const MacroDefinition& define : line.options.defines) family.append(define.name).push_back('\0');
    if (const Outcome* same = equivalents_.find(family, line.options.defines))
      return record(index, *same, &result_.shared);

    const double start = seconds_so_far();
    std::vector<bool> defines_read;
    const Outcome outcome = compile(line.options, path, defines_read);
    equivalents_.add(family, line.options.defines, defines_read, outcome);
    const CompileTime time{index, thread, start, seconds_so_far() - start};
    record(index, outcome, nullptr, &time);
  }

  std::string find_fault(const Permutation& permutation, const driver::CommandLine& line, const std::string& path) {
    if (!permutation.error.empty()) return permutation.error;
    if (!line.errors.empty()) return line.errors.front().text;
    if (!line.input.empty()) return format_text("'{}' is not an option of the compiler", line.input);
    const auto names_file = [](const std::string& flag) { return flag.starts_with('@'); };
    if (std::any_of(permutation.flags.begin(), permutation.flags.end(), names_file))
      return "a config cannot name a response file";
    if (line.options.profile.stage == Stage::Effect) return "effects are unsupported in a cook";
    return inputs_.read(path, false).file ? "" : format_text("cannot read '{}'", path);
  }

  Outcome compile(const Options& options, const std::string& path, std::vector<bool>& defines_read) {
    Options unvalidated = options;
    unvalidated.validate = false;
    InputRecorder files(inputs_);
    driver::Result result = driver::compile(unvalidated, {.reflection = true}, path, files.open(path), files);
    defines_read = std::move(result.defines_read);
    Outcome outcome{.messages = std::move(result.messages)};
    if (!result.succeeded) return outcome;
    const Product product{digest_of(driver::bytes_of(result.module)), digest_of(result.reflection), &files.finish()};
    if (options.validate && !validate(options, result.module, product.module, outcome.messages)) return outcome;
    folder_.store(OutputFolder::module_name(product.module), driver::bytes_of(result.module));
    folder_.store(OutputFolder::reflection_name(product.reflection), result.reflection);
    outcome.product = product;
    return outcome;
  }

  // Equal modules for the same target are validated once.
  bool validate(const Options& options, std::span<const uint32_t> module, Digest key, std::vector<Message>& messages) {
    key.high ^= static_cast<uint64_t>(options.target.environment) << 8 | static_cast<uint64_t>(options.target.layout);
    if (const std::lock_guard lock(mutex_); validated_.contains(key)) return true;
    Compilation compilation(options);
    backend::validate(compilation, module);
    for (Message& message : driver::collect_messages(compilation)) messages.push_back(std::move(message));
    const std::lock_guard lock(mutex_);
    if (compilation.diagnostics.all().empty()) validated_.insert(key);
    return compilation.diagnostics.error_count() == 0;
  }

  void record(size_t index, const Outcome& outcome, size_t* counter, const CompileTime* time = nullptr) {
    result_.products[index].product = outcome.product;
    const std::lock_guard lock(mutex_);
    if (!outcome.product.inputs) {
      ++result_.failed;
      if (!options_.keep_going) stopped_ = true;
    } else if (counter) {
      ++*counter;
    }
    if (time) result_.times.push_back(*time);
    group_messages(index, outcome.messages);
    progress_(++done_);
  }

  void group_messages(size_t index, std::span<const Message> messages) {
    for (size_t begin = 0, end = 0; begin < messages.size(); begin = end) {
      for (++end; end < messages.size() && messages[end].severity == Severity::Note;) ++end;
      const std::span<const Message> with_notes = messages.subspan(begin, end - begin);
      GroupedMessage& group = messages_[driver::format_messages(with_notes)];
      if (group.count++ == 0) group.messages.assign(with_notes.begin(), with_notes.end());
      group.first_permutations.insert(index);
      if (*group.first_permutations.begin() == index) group.position = begin;
      if (group.first_permutations.size() > kPermutationsNamed)
        group.first_permutations.erase(--group.first_permutations.end());
    }
  }

  const Config& config_;
  const BatchOptions& options_;
  Inputs& inputs_;
  OutputFolder& folder_;
  const Progress& progress_;
  const std::unordered_map<Digest, Product, Digest::Hash> earlier_;
  const std::string identity_ = compiler_identity();
  const Clock::time_point start_ = Clock::now();
  Equivalents equivalents_;
  std::atomic<size_t> next_ = 0;
  std::atomic<bool> stopped_ = false;

  // Guards what follows, except that each product belongs to the thread that took its index.
  std::mutex mutex_;
  BatchResult result_;
  std::map<std::string, GroupedMessage> messages_;
  std::unordered_set<Digest, Digest::Hash> validated_;
  std::exception_ptr exception_;
  size_t done_ = 0;
};

}  // namespace

std::string profile_of(const Permutation& permutation, const BatchOptions& options) {
  if (permutation.stage.find('_') != std::string::npos) return permutation.stage;
  return permutation.stage + '_' + (permutation.model.empty() ? options.model : permutation.model);
}

BatchResult compile_all(const Config& config, const BatchOptions& options, Inputs& inputs, OutputFolder& folder,
                        const Progress& progress) {
  return Batch(config, options, inputs, folder, progress).run();
}

}  // namespace hlslc::cook
