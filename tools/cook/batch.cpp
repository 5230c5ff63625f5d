#include "tools/cook/batch.h"

#include <chrono>
#include <numeric>

#include "backend/validate.h"
#include "driver/compiler.h"
#include "driver/moved_lines.h"
#include "driver/version.h"
#include "support/any_case.h"
#include "support/compilation.h"
#include "support/messages/cook.h"
#include "support/messages/driver.h"
#include "support/messages/preprocess.h"
#include "support/path.h"
#include "tools/cook/equivalents.h"
#include "tools/cook/parallel.h"
#include "tools/cook/scratch_heap.h"

namespace hlslc::cook {
namespace {

using driver::Message;

constexpr size_t kPermutationsNamed = 3;

std::string join_arguments(std::span<const std::string> arguments) {
  std::string text;
  for (const std::string& argument : arguments) text.append(argument).push_back('\0');
  return text;
}

// A stride for visiting permutations out of order. Neighbours are often equivalent, and threads that took them at the
// same time would each compile the same shader. A stride near the golden ratio of `count`, and coprime to it, visits
// every index once and spreads the visits out.
uint64_t scattering_step(size_t count) {
  auto step = static_cast<uint64_t>(0.618 * static_cast<double>(count));
  while (std::gcd(step, uint64_t{count}) > 1) ++step;
  return step;
}

std::string stored_name(std::span<const uint32_t> module) {
  return StoredFile{digest_of(driver::bytes_of(module)), true}.name();
}

MessageText find_fault(const driver::CommandLine& line, const driver::CommandLine& for_all_lines) {
  if (!line.input.empty()) return msg::not_a_compiler_option(line.input);
  if (line.count_of("-T") + line.count_of("-E") > 2) return msg::profile_in_compiler_options;
  const bool changes_whole_run = line.action != for_all_lines.action || line.colour != for_all_lines.colour ||
                                 line.message_format != for_all_lines.message_format;
  return changes_whole_run ? msg::option_for_whole_cook : find_idle_flag(line);
}

bool is_valid(const TargetOptions& target, std::span<const uint32_t> module) {
  // The validator needs about 40 times the module's size, and that has to fit the scratch memory.
  constexpr size_t kMostWords = 100'000;
  std::optional<ScratchHeap> scratch;
  if (module.size() <= kMostWords) scratch.emplace();
  return backend::is_valid(target, module);
}

class Batch {
 public:
  Batch(const Job& job, std::span<const Cooked> earlier, Cache* cache, const Progress& progress)
      : job_(job), request_(job.request), cache_(cache), progress_(progress) {
    earlier_.reserve(earlier.size());
    for (const Cooked& cooked : earlier) {
      // A cook that stopped early keeps what it made beside what was there.
      const Cooked*& known = earlier_[cooked.key];
      if (!known || !known->inputs) known = &cooked;
      if (cooked.evidence.footprint)
        by_fingerprint_.emplace(cooked.evidence.fingerprint, Known{cooked.product, cooked.evidence.footprint, true});
    }
  }

  BatchResult run() {
    result_.cooked.resize(job_.count);
    const uint64_t step = request_.thread_count > 1 ? scattering_step(job_.count) : 1;
    run_tasks(job_.count, request_.thread_count, [&](size_t turn, uint32_t thread) {
      const auto offset = static_cast<size_t>(turn * step % job_.count);
      cook(job_.first + offset, thread);
      return result_.cooked[offset].product || request_.keep_going;
    });

    for (auto& [text, group] : messages_) result_.messages.push_back(std::move(group));
    std::sort(result_.messages.begin(), result_.messages.end(), [](const GroupedMessage& a, const GroupedMessage& b) {
      return std::pair(*a.first_permutations.begin(), a.position) <
             std::pair(*b.first_permutations.begin(), b.position);
    });
    return std::move(result_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  // One permutation on its way through the compiler.
  struct Attempt {
    const driver::CommandLine& line;
    Digest family_key;       // of the compiler, the file's path and all the arguments but the macros
    const Cooked* outdated;  // what it gave in the last cook, if anything
    std::vector<bool> defines_read;
    bool was_known = false;  // by its fingerprint, so it was only checked
  };

  struct Known {
    const Product* product = nullptr;
    const std::string* footprint = nullptr;
    bool is_on_disk = false;  // this cook's files may still be being written
  };

  double seconds_so_far() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void cook(size_t index, uint32_t thread) {
    const Permutation permutation = job_.config[index];
    if (permutation.error) return refuse(index, permutation, driver::make_message(permutation.error));
    std::vector<std::string> arguments = permutation.flags;
    arguments.insert(arguments.end(), {"-T", permutation.profile(request_.model), "-E", permutation.entry});
    const std::string path = join_path(folder_of(request_.config), permutation.file);
    std::string family = format_text("{} {}", arguments.size(), join_arguments(arguments)) + path + '\0';
    const Digest family_key = digest_of(settings_ + family);
    const Digest key = digest_of(settings_ + family + join_arguments(permutation.defines));
    result_.cooked[index - job_.first].key = key;
    const auto found = earlier_.find(key);
    const Cooked* earlier = found == earlier_.end() ? nullptr : found->second;
    if (earlier && earlier->inputs)
      return record(index, {earlier->product, earlier->inputs, {}, earlier->evidence}, &Counts::unchanged);
    if (const std::optional<Outcome> cached = cache_ ? cache_->find(key) : std::nullopt)
      return record(index, *cached, &Counts::cached);

    arguments.insert(arguments.begin(), request_.flags.begin(), request_.flags.end());
    for (const std::string& define : permutation.defines) arguments.insert(arguments.end(), {"-D", define});
    const driver::CommandLine line = driver::parse_command_line(arguments);
    if (!line.errors.empty()) return refuse(index, permutation, line.errors.front());
    if (MessageText error = find_fault(line, request_.compiler))
      return refuse(index, permutation, driver::make_message(std::move(error)));
    for (const MacroDefinition& define : line.options.defines) family.append(define.name).push_back('\0');
    if (const Outcome* same = equivalents_.find(family, line.options.defines)) {
      add_to_cache(key, *same);
      return record(index, *same, &Counts::shared);
    }

    const double start = seconds_so_far();
    Attempt attempt{line, family_key, earlier};
    Outcome outcome = compile_source(attempt, permutation);
    outcome.messages = line.all_messages(std::move(outcome.messages));
    equivalents_.add(family, line.options.defines, attempt.defines_read, outcome);
    add_to_cache(key, outcome);
    const CompileTime time{index, thread, start, seconds_so_far() - start};
    record(index, outcome, attempt.was_known ? &Counts::shared : &Counts::compiled, &time);
  }

  // A config's file names are matched like includes: exactly, or else ignoring case. If no file is found,
  // `defines_read` stays empty, so that other config lines do not reuse this line's error.
  Outcome compile_source(Attempt& attempt, const Permutation& permutation) {
    InputRecorder files(job_.inputs);
    const std::string_view folder = folder_of(request_.config);
    const std::string path = join_path(folder, permutation.file);
    if (files.open(path)) return compile(attempt, path, files);

    std::vector<std::string> found = paths_in_any_case(files, folder, permutation.file);
    std::erase_if(found, [&](const std::string& candidate) { return !files.open(candidate); });
    if (found.size() != 1) {
      const MessageText error =
          found.empty() ? msg::cannot_read(path) : msg::ambiguous_letter_case(path, found[0], found[1]);
      return {.messages = {job_.config.at_line(permutation.line, driver::make_message(error))}};
    }
    Outcome outcome = compile(attempt, found[0], files);
    if (attempt.line.options.warnings.silent) return outcome;
    outcome.messages.push_back(driver::make_message(msg::config_letter_case(path, found[0])));
    return outcome;
  }

  Outcome compile(Attempt& attempt, const std::string& path, InputRecorder& files) {
    Options unvalidated = attempt.line.options;
    unvalidated.validate = false;
    Outcome outcome;
    const std::string* earlier = attempt.outdated ? attempt.outdated->evidence.footprint : nullptr;
    const auto is_known = [&](const Digest& fingerprint, std::string footprint) {
      outcome.evidence = {digest_of(attempt.family_key.text() + fingerprint.text()),
                          job_.products.intern_footprint(std::move(footprint))};
      outcome.product = find_product(outcome.evidence);
      return attempt.was_known = outcome.product != nullptr;
    };
    const driver::Products products{.reflection = true,
                                    .verify_ir = attempt.line.products.verify_ir,
                                    .name_effect_module = stored_name,
                                    .is_known = is_known,
                                    .earlier_footprint = earlier ? std::string_view(*earlier) : std::string_view()};
    driver::Result result = compiler_.compile(unvalidated, products, path, files.open(path), files);
    attempt.defines_read = std::move(result.defines_read);
    outcome.messages = std::move(result.messages);
    if (result.succeeded && !outcome.product) outcome.product = store_product(attempt, result, outcome.messages);
    if (!outcome.product) return outcome;

    outcome.inputs = &files.finish();
    // The optimiser's warnings would be lost if the product were reused.
    if (result.has_late_messages) outcome.evidence = {};
    const Evidence& evidence = outcome.evidence;
    const std::lock_guard lock(mutex_);
    if (evidence.footprint) by_fingerprint_.emplace(evidence.fingerprint, Known{outcome.product, evidence.footprint});
    return outcome;
  }

  // Null if the permutation has to be optimised.
  const Product* find_product(const Evidence& evidence) {
    Known known;
    if (const std::lock_guard lock(mutex_); by_fingerprint_.contains(evidence.fingerprint))
      known = by_fingerprint_[evidence.fingerprint];
    if (!known.product) return nullptr;
    const bool has_same_lines = driver::have_same_lines(*known.footprint, *evidence.footprint);
    if (!known.is_on_disk) return has_same_lines ? known.product : nullptr;
    // The earlier cook may have had no cache.
    for (const StoredFile& file : cache_ ? known.product->files() : std::vector<StoredFile>())
      cache_->add_content(file.digest, job_.folder.read(file));
    if (has_same_lines) return known.product;
    const std::optional<std::string> reflection =
        driver::move_lines(job_.folder.read({known.product->reflection}), *known.footprint, *evidence.footprint);
    return reflection ? job_.products.intern({known.product->modules, store_json(*reflection)}) : nullptr;
  }

  // Null if a module is invalid.
  const Product* store_product(const Attempt& attempt, const driver::Result& result, std::vector<Message>& messages) {
    const Options& options = attempt.line.options;
    std::vector<std::span<const uint32_t>> modules;
    if (result.effect_manifest.empty()) modules.emplace_back(result.module);
    for (const driver::EffectModule& module : result.effect_modules) modules.emplace_back(module.words);
    Product product;
    for (const std::span<const uint32_t> module : modules) {
      const Digest digest = product.modules.emplace_back(digest_of(driver::bytes_of(module)));
      const bool passed_before = attempt.outdated && std::ranges::count(attempt.outdated->product->modules, digest) > 0;
      if (options.validate && !passed_before && !validate(options, module, digest, messages)) return nullptr;
      store({digest, true}, driver::bytes_of(module));
    }
    product.reflection = store_json(result.reflection);
    if (!result.effect_manifest.empty()) product.effect = store_json(result.effect_manifest);
    return job_.products.intern(std::move(product));
  }

  // Equal modules for the same target are validated once.
  bool validate(const Options& options, std::span<const uint32_t> module, Digest key, std::vector<Message>& messages) {
    key.high ^= static_cast<uint64_t>(options.target.environment) << 8 | static_cast<uint64_t>(options.target.layout);
    if (const std::lock_guard lock(mutex_); validated_.contains(key)) return true;
    if (cook::is_valid(options.target, module)) {
      const std::lock_guard lock(mutex_);
      validated_.insert(key);
      return true;
    }
    Compilation compilation(options);
    backend::validate(compilation, module);
    for (Message& message : driver::collect_messages(compilation)) messages.push_back(std::move(message));
    return false;
  }

  void store(const StoredFile& file, std::string_view bytes) {
    job_.folder.store(file, bytes);
    if (cache_) cache_->add_content(file.digest, bytes);
  }

  Digest store_json(std::string_view text) {
    const Digest digest = digest_of(text);
    store({digest}, text);
    return digest;
  }

  void add_to_cache(const Digest& key, const Outcome& outcome) {
    if (cache_ && outcome.product) cache_->add(key, outcome);
  }

  void refuse(size_t index, const Permutation& permutation, driver::Message error) {
    record(index, {.messages = {job_.config.at_line(permutation.line, std::move(error))}}, &Counts::failed);
  }

  void record(size_t index, const Outcome& outcome, size_t Counts::*origin, const CompileTime* time = nullptr) {
    Cooked& cooked = result_.cooked[index - job_.first];
    cooked.product = outcome.product;
    cooked.inputs = outcome.inputs;
    if (outcome.product) cooked.evidence = outcome.evidence;
    const std::lock_guard lock(mutex_);
    ++(result_.counts.*(outcome.product ? origin : &Counts::failed));
    if (time) result_.times.push_back(*time);
    group_messages(index, outcome.messages);
    progress_(result_.counts.total());
  }

  void group_messages(size_t index, std::span<const Message> messages) {
    std::set<const GroupedMessage*> counted;
    for (size_t begin = 0, end = 0; begin < messages.size(); begin = end) {
      for (++end; end < messages.size() && messages[end].severity == Severity::Note;) ++end;
      const std::span<const Message> with_notes = messages.subspan(begin, end - begin);
      GroupedMessage& group = messages_[driver::format_messages(with_notes)];
      if (!counted.insert(&group).second) continue;
      if (group.count++ == 0) group.messages.assign(with_notes.begin(), with_notes.end());
      group.first_permutations.insert(index);
      if (*group.first_permutations.begin() == index) group.position = begin;
      if (group.first_permutations.size() > kPermutationsNamed)
        group.first_permutations.erase(--group.first_permutations.end());
    }
  }

  const Job& job_;
  const Request& request_;
  Cache* cache_;
  const Progress& progress_;
  const std::string settings_ = settings_digest(request_).text();
  const Clock::time_point start_ = Clock::now();
  std::unordered_map<Digest, const Cooked*, Digest::Hash> earlier_;
  Equivalents equivalents_;
  driver::Compiler compiler_;

  // Guards the members below. Each element of `result_.cooked` is written by only one thread, without the lock.
  std::mutex mutex_;
  BatchResult result_;
  std::map<std::string, GroupedMessage> messages_;
  std::unordered_set<Digest, Digest::Hash> validated_;
  std::unordered_map<Digest, Known, Digest::Hash> by_fingerprint_;
};

}  // namespace

Digest settings_digest(const Request& request) {
  return digest_of(format_text("{}\n{}", driver::compiler_identity(), join_arguments(request.flags)));
}

BatchResult compile_all(const Job& job, std::span<const Cooked> earlier, Cache* cache, const Progress& progress) {
  return Batch(job, earlier, cache, progress).run();
}

}  // namespace hlslc::cook
