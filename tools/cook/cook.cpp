#include "tools/cook/cook.h"

#include <future>
#include <thread>

#include "driver/version.h"
#include "support/messages/cook.h"
#include "support/messages/driver.h"
#include "support/platform_process.h"
#include "tools/cook/blobs.h"
#include "tools/cook/compile_commands.h"
#include "tools/cook/json_files.h"
#include "tools/cook/linking.h"
#include "tools/cook/pack_writer.h"
#include "tools/cook/report.h"
#include "tools/cook/shards.h"

namespace hlslc::cook {
namespace {

using driver::Message;

// A digest of everything that determines the output, other than the source files.
Digest request_digest(const Job& job) {
  const Request& request = job.request;
  Encoder encoder;
  encoder.put_digest(settings_digest(request));
  encoder.put_digest(job.config.digest());
  encoder.put_text(request.config);
  encoder.put_text(request.model);
  for (const bool wanted : {request.blobs, request.header_blobs, request.headers, request.pack, request.link})
    encoder.put_number(wanted);
  encoder.put_number(request.shard ? request.shard->number : 0);
  encoder.put_number(request.shard ? request.shard->count : 0);
  return digest_of(encoder.bytes);
}

BatchResult compile_changed(const Job& job, const Record& earlier, ProgressDisplay& progress,
                            std::vector<Message>& messages) {
  const Request& request = job.request;
  std::optional<Cache> cache;
  constexpr uint64_t kDefaultCacheSize = uint64_t{2} << 30;
  if (!request.cache.empty())
    cache.emplace(request.cache, request.cache_size.value_or(kDefaultCacheSize), job.inputs, job.products, job.folder);
  BatchResult result =
      compile_all(job, earlier.cooked, cache ? &*cache : nullptr, [&](size_t done) { progress.update(done); });
  if (cache && !cache->problem().empty())
    messages.push_back(driver::make_message(msg::cache_not_updated(cache->problem())));
  return result;
}

// A cook that stops early does not know all its inputs and outputs, and the path may be one of them. So an existing
// file is overwritten only if it looks like a trace.
void check_trace_path(const std::string& path) {
  if (path.empty() || !platform::stamp_file(path) || !platform::identify_file(path)) return;
  const std::string old = read_or_nothing(path);
  if (old.empty() || old.starts_with(kTraceStart)) return;
  throw CookError{msg::not_a_trace(path)};
}

void write_trace(const Job& job, const BatchResult& result) {
  const std::string& path = job.request.trace;
  if (path.empty()) return;
  check_trace_path(path);
  if (MessageText conflict = job.inputs.claims().add_output(path); conflict) throw CookError{std::move(conflict)};
  platform::AtomicFile file;
  check_file_error(file.write(path, format_trace(job.config, result.times)), "write", path);
  check_file_error(file.commit(), "write", path);
}

void sweep(const Job& job, const Record& record, std::vector<Message>& messages) {
  for (const std::string& path : job.folder.sweep(record))
    messages.push_back(driver::make_message(msg::edited_output_stays(path)));
}

// The manifest is replaced last, and nothing is removed until it has been.
void publish(const Job& job, const Record& earlier, const BatchResult& result, bool links,
             std::vector<Message>& messages) {
  const Request& request = job.request;
  const bool can_recur = links && result.counts.failed == 0 && request.merged_folders.empty();
  Record record{
      .request = can_recur ? request_digest(job) : Digest{},
      .cooked = result.counts.failed == 0 ? result.cooked : with_last_good(job, result.cooked, earlier.listed)};
  std::vector<GatheredFile> files = plan_blobs(job, result.cooked);
  if (request.pack) files.push_back({"shaders.pack", [&](const Sink& sink) { write_pack(job, record.cooked, sink); }});
  if (request.shard) files.push_back(plan_shard_index(job, result.cooked));
  files.push_back({std::string(kManifestName),
                   [&](const Sink& sink) { record.listed = write_manifest(job, record.cooked, sink); }});
  driver::FileClaims claims = job.inputs.claims();
  record.gathered = job.folder.gather(files, claims);
  // After a failure, keep every earlier blob and header. The error may be in something that names one, such as an entry
  // point, so none is known to be obsolete.
  if (result.counts.failed > 0) job.folder.keep_gathered(record);
  job.folder.save(record);
  sweep(job, record, messages);
}

// After an error the outputs stay as they were, but the next cook need not repeat what this one compiled.
void keep_progress(const Job& job, Record record, const BatchResult& result) {
  add_new_products(record.cooked, result.cooked);
  record.request = {};
  job.folder.save(record);
}

// Returns the summary, or nothing if the cook stopped early.
std::string run_job(const Job& job, const Display& display, std::vector<Message>& messages) {
  const Request& request = job.request;
  ProgressDisplay progress(display, job.count);
  Record earlier = job.folder.recall(job.inputs, job.products, request.thread_count);
  if (request.merged_folders.empty() && earlier.request == request_digest(job)) {
    sweep(job, earlier, messages);
    const BatchResult result{.cooked = std::move(earlier.cooked), .counts = {.unchanged = job.count}};
    write_trace(job, result);
    return summarise(job, result, progress.seconds());
  }

  check_blob_names(job);
  const BatchResult result =
      request.merged_folders.empty() ? compile_changed(job, earlier, progress, messages) : merge_shards(job, messages);
  add_messages(job, result, messages);
  bool stopped = result.counts.failed > 0 && !request.keep_going;
  const bool links = stopped || !request.link || link_pipelines(job, result.cooked, messages);
  stopped = stopped || (!links && !request.keep_going);
  if (stopped) {
    keep_progress(job, std::move(earlier), result);
  } else {
    publish(job, earlier, result, links, messages);
  }
  write_trace(job, result);
  return stopped ? "" : summarise(job, result, progress.seconds());
}

std::string cook_config(const Request& request, Inputs& inputs, const Display& display,
                        std::vector<Message>& messages) {
  const Config config = read_config(request.config, inputs, request.compiler.options.defines, messages);
  if (!messages.empty()) return {};

  check_trace_path(request.trace);
  Products products;
  OutputFolder folder(request.folder, request.config, config.digest(), request.shard ? request.shard->number : 0,
                      request.overwrite);
  // An empty config is usually an accident, such as a missing -D or an editor in the middle of saving. Cooking it would
  // delete every module.
  if (config.size() == 0 && !request.overwrite && folder.holds_modules()) {
    throw CookError{msg::empty_config(request.config, request.folder)};
  }
  write_compile_commands(request, config);
  const Shard shard = request.shard.value_or(Shard{});
  const size_t first = shard.first(config.size());
  return run_job({request, config, inputs, products, folder, first, shard.end(config.size()) - first}, display,
                 messages);
}

driver::CommandOutcome conclude(const Request& request, std::span<const Message> messages, std::string summary = {}) {
  const driver::CommandLine& compiler = request.compiler;
  const bool colour = compiler.colour.value_or(platform::wants_colour(platform::Stream::Error));
  return {std::ranges::count(messages, Severity::Error, &Message::severity) > 0 ? 1 : 0, std::move(summary),
          driver::format_messages(messages, compiler.terminal_format(), colour)};
}

driver::CommandOutcome cook_once(const Request& request, Inputs& inputs, const Display& display) {
  std::vector<Message> messages;
  std::string summary;
  try {
    summary = cook_config(request, inputs, request.quiet ? Display() : display, messages);
  } catch (const CookError& error) {
    messages.push_back(driver::make_message(error.message));
  }
  return conclude(request, messages, request.quiet ? "" : summary);
}

// This polls, because the systems' change notifications miss network drives and files that do not exist yet.
void wait_for_change(Inputs& inputs) {
  constexpr std::chrono::milliseconds kInterval(100);
  // Some file systems keep times in steps of 2 seconds, so a save soon after a read may leave the stamp unchanged. For
  // that long, some polls also compare contents.
  constexpr uint64_t kPollsByContent = 21;
  uint64_t polls = 0;
  do std::this_thread::sleep_for(kInterval);
  while (!inputs.have_changed(++polls <= kPollsByContent && polls % 4 == 1));
  // An editor may still be writing, or saving other files.
  std::this_thread::sleep_for(kInterval / 2);
}

// Response files are inputs too, so each round reads the request again.
[[noreturn]] void watch(std::span<const std::string> arguments, std::vector<std::string> response_files,
                        const Display& display) {
  for (;;) {
    // Each round runs on a new thread. The program's allocator makes a thread's free memory available to others only
    // when that thread ends.
    std::packaged_task<void()> round([&] {
      Inputs inputs;
      for (const std::string& path : response_files) inputs.read(path, false);
      std::vector<Message> errors;
      const Request request = read_request(arguments, errors);
      response_files = request.response_files;
      for (const std::string& path : response_files) inputs.read(path, false);
      const driver::CommandOutcome outcome =
          errors.empty() ? cook_once(request, inputs, display) : conclude(request, errors);
      if (display) display(outcome.errors + outcome.output + (request.quiet ? "" : "watching for changes\n"));
      wait_for_change(inputs);
    });
    std::future<void> end = round.get_future();
    const platform::Thread thread(std::ref(round));
    end.get();
  }
}

}  // namespace

driver::CommandOutcome run_cook(std::span<const std::string> arguments, const Display& display) {
  std::vector<Message> errors;
  const Request request = read_request(arguments, errors);
  using Action = driver::CommandLine::Action;
  if (request.compiler.action == Action::ShowHelp) return {.output = cook_help()};
  if (request.compiler.action == Action::ShowVersion) return {.output = driver::version_text()};
  if (!errors.empty()) return conclude(request, errors);
  if (request.watch) watch(arguments, request.response_files, display);
  Inputs inputs;
  return cook_once(request, inputs, display);
}

}  // namespace hlslc::cook
