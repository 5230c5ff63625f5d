#include "driver/cook/cook.h"

#include <future>
#include <thread>

#include "driver/cook/blobs.h"
#include "driver/cook/json_files.h"
#include "driver/cook/pack_writer.h"
#include "driver/cook/report.h"
#include "driver/cook/shards.h"

namespace hlslc::cook {
namespace {

using driver::Message;

// Stands for everything but the inputs that decides what the folder will hold.
Digest request_digest(const Job& job) {
  const Request& request = job.request;
  Encoder encoder;
  encoder.put_digest(settings_digest(request));
  encoder.put_digest(job.config.digest());
  encoder.put_text(request.config);
  encoder.put_text(request.model);
  for (const bool wanted : {request.blobs, request.header_blobs, request.headers, request.pack})
    encoder.put_number(wanted);
  encoder.put_number(request.shard ? request.shard->number : 0);
  encoder.put_number(request.shard ? request.shard->count : 0);
  return digest_of(encoder.bytes);
}

BatchResult compile_changed(const Job& job, const Record& earlier, ProgressDisplay& progress,
                            std::vector<Message>& messages) {
  const Request& request = job.request;
  std::optional<Cache> cache;
  if (!request.cache.empty()) cache.emplace(request.cache, request.cache_size, job.inputs, job.products, job.folder);
  BatchResult result =
      compile_all(job, earlier.cooked, cache ? &*cache : nullptr, [&](size_t done) { progress.update(done); });
  if (cache && !cache->problem().empty())
    messages.push_back({Severity::Warning, "the cache was not updated: " + cache->problem()});
  return result;
}

void write_trace(const Job& job, const BatchResult& result) {
  const std::string& path = job.request.trace;
  if (path.empty()) return;
  platform::AtomicFile file;
  check_file_error(file.write(path, format_trace(job.config, result.times)), "write", path);
  check_file_error(file.commit(), "write", path);
}

// The manifest is replaced last, and nothing is removed until it has been.
void publish(const Job& job, const BatchResult& result) {
  const Request& request = job.request;
  const std::span<const Cooked> cooked = result.cooked;
  std::vector<GatheredFile> files = plan_blobs(job, cooked);
  if (request.pack) files.push_back({"shaders.pack", [&](const Sink& sink) { write_pack(job, cooked, sink); }});
  if (request.shard) files.push_back(plan_shard_index(job, cooked));
  files.push_back({"manifest.json", [&](const Sink& sink) { write_manifest(job, cooked, sink); }});
  const bool can_recur = result.counts.failed == 0 && request.merged_folders.empty();
  const Record record{can_recur ? request_digest(job) : Digest{}, job.folder.gather(files), result.cooked};
  job.folder.save(record);
  job.folder.sweep(record);
}

// After an error the outputs stay as they were, but the next cook need not repeat what this one compiled.
void keep_progress(const Job& job, Record record, const BatchResult& result) {
  std::unordered_set<Digest, Digest::Hash> known;
  for (const Cooked& cooked : record.cooked) known.insert(cooked.key);
  for (const Cooked& cooked : result.cooked) {
    if (cooked.product && known.insert(cooked.key).second) record.cooked.push_back(cooked);
  }
  record.request = {};
  job.folder.save(record);
}

// Returns the summary, or nothing if the cook stopped early.
std::string run_job(const Job& job, const Display& display, std::vector<Message>& messages) {
  const Request& request = job.request;
  ProgressDisplay progress(display, job.count);
  Record earlier = job.folder.recall(job.inputs, job.products, request.thread_count);
  if (request.merged_folders.empty() && earlier.request == request_digest(job)) {
    job.folder.sweep(earlier);
    const BatchResult result{.cooked = std::move(earlier.cooked), .counts = {.unchanged = job.count}};
    write_trace(job, result);
    return summarise(job, result, progress.seconds());
  }

  check_blob_names(job);
  const BatchResult result =
      request.merged_folders.empty() ? compile_changed(job, earlier, progress, messages) : merge_shards(job);
  add_messages(job, result, messages);
  write_trace(job, result);
  if (result.counts.failed > 0 && !request.keep_going) {
    keep_progress(job, std::move(earlier), result);
    return {};
  }
  publish(job, result);
  return summarise(job, result, progress.seconds());
}

std::string cook_config(const Request& request, Inputs& inputs, const Display& display,
                        std::vector<Message>& messages) {
  const std::shared_ptr<const SourceFile> source = inputs.read(request.config, false).file;
  if (std::string bytes; !source) {
    check_file_error(platform::read_file(request.config, bytes), "read", request.config);
    throw CookError{format_text("cannot read '{}'", request.config)};
  }
  const Config config(request.config, source->text, request.compiler.options.defines, messages);
  if (!messages.empty()) return {};

  Products products;
  OutputFolder folder(request.folder);
  const Shard shard = request.shard.value_or(Shard{});
  const size_t first = shard.first(config.size());
  return run_job({request, config, inputs, products, folder, first, shard.end(config.size()) - first}, display,
                 messages);
}

driver::CommandOutcome conclude(const Request& request, std::span<const Message> messages, std::string summary = {}) {
  const driver::CommandLine& compiler = request.compiler;
  const bool colour = compiler.colour.value_or(platform::wants_colour(platform::Stream::Error));
  return {std::ranges::count(messages, Severity::Error, &Message::severity) > 0 ? 1 : 0, std::move(summary),
          driver::format_messages(messages, compiler.message_format, colour)};
}

driver::CommandOutcome cook_once(const Request& request, Inputs& inputs, const Display& display) {
  std::vector<Message> messages;
  std::string summary;
  try {
    summary = cook_config(request, inputs, request.quiet ? Display() : display, messages);
  } catch (const CookError& error) {
    messages.push_back({.text = error.text});
  }
  return conclude(request, messages, request.quiet ? "" : summary);
}

// Polling also sees network drives and files that do not exist yet, which the systems' notifications miss.
void wait_for_change(Inputs& inputs) {
  constexpr std::chrono::milliseconds kInterval(100);
  // A save just after a file was read may leave its time the same, since some file systems count in steps of 2 seconds.
  constexpr uint64_t kPollsByContent = 21;
  uint64_t polls = 0;
  do std::this_thread::sleep_for(kInterval);
  while (!inputs.have_changed(++polls <= kPollsByContent && polls % 4 == 1));
  // An editor may still be writing, or saving other files.
  std::this_thread::sleep_for(kInterval / 2);
}

[[noreturn]] void watch(const Request& request, const Display& display) {
  for (;;) {
    // The program's allocator reuses all that a thread freed only once it has ended, so each round has its own.
    std::async(std::launch::async, [&] {
      Inputs inputs;
      const driver::CommandOutcome outcome = cook_once(request, inputs, display);
      if (display) display(outcome.errors + outcome.output + (request.quiet ? "" : "watching for changes\n"));
      wait_for_change(inputs);
    }).get();
  }
}

}  // namespace

driver::CommandOutcome run_cook(std::span<const std::string> arguments, const Display& display) {
  std::vector<Message> errors;
  const Request request = read_request(arguments, errors);
  if (request.compiler.action != driver::CommandLine::Action::Compile) return {.output = cook_help()};
  if (!errors.empty()) return conclude(request, errors);
  if (request.watch) watch(request, display);
  Inputs inputs;
  return cook_once(request, inputs, display);
}

}  // namespace hlslc::cook
