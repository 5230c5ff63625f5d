#include "tools/cook/report.h"

#include <cmath>

#include "support/messages/cook.h"

namespace hlslc::cook {
namespace {

std::string describe_duration(double seconds) {
  const auto whole = static_cast<uint64_t>(std::ceil(seconds));
  if (whole < 100) return format_text("{} s", whole);
  return whole < 6000 ? format_text("{} min", (whole + 30) / 60) : format_text("{:.1f} h", seconds / 3600);
}

std::string describe_slowest(const Config& config, std::span<const CompileTime> times) {
  constexpr size_t kSlowestShown = 3;
  std::vector<CompileTime> slowest(std::min(times.size(), kSlowestShown));
  std::partial_sort_copy(times.begin(), times.end(), slowest.begin(), slowest.end(),
                         [](const CompileTime& a, const CompileTime& b) { return a.seconds > b.seconds; });
  std::string text;
  for (const CompileTime& time : slowest) {
    text += format_text("{:9.1f} ms  line {}: {}\n", time.seconds * 1000, config[time.permutation].line,
                        driver::printable(config.text_of(time.permutation)));
  }
  return text;
}

}  // namespace

ProgressDisplay::ProgressDisplay(const Display& display, size_t total)
    : display_(display), total_(total), redraws_(platform::is_terminal(platform::Stream::Error)) {}

ProgressDisplay::~ProgressDisplay() {
  if (redraws_ && last_shown_ > 0) display_("\r\x1B[K");
}

double ProgressDisplay::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void ProgressDisplay::update(size_t done) {
  constexpr size_t kWidth = 24;
  const double now = seconds();
  if (!display_ || now - last_shown_ < (redraws_ ? 0.1 : 5)) return;
  last_shown_ = now;
  const double left = now * static_cast<double>(total_ - done) / static_cast<double>(done);
  const std::string text = format_text("{} of {} permutations, {} left", done, total_, describe_duration(left));
  display_(redraws_ ? format_text("\r[{:{}}] {}\x1B[K", std::string(kWidth * done / total_, '#'), kWidth, text)
                    : text + '\n');
}

void add_messages(const Job& job, const BatchResult& result, std::vector<driver::Message>& messages) {
  for (const GroupedMessage& group : result.messages) {
    messages.insert(messages.end(), group.messages.begin(), group.messages.end());
    std::string lines;
    for (const size_t index : group.first_permutations) lines += '\n' + job.config.text_of(index);
    if (group.count > group.first_permutations.size()) lines += "\n...";
    messages.push_back(driver::make_message(msg::note_permutations(group.count, group.count == 1 ? "" : "s", lines)));
  }
  if (result.counts.total() < job.count) {
    messages.push_back(driver::make_message(msg::note_stopped_early(result.counts.total(), job.count)));
  }
}

std::string summarise(const Job& job, const BatchResult& result, double seconds) {
  const Counts& counts = result.counts;
  std::string origins =
      format_text("{} compiled, {} shared, {} unchanged", counts.compiled, counts.shared, counts.unchanged);
  if (!job.request.cache.empty()) origins += format_text(", {} from the cache", counts.cached);
  if (!job.request.merged_folders.empty()) origins = format_text("{} merged", counts.merged);
  const auto modules = std::ranges::count_if(distinct_files(distinct_products(result.cooked)), &StoredFile::is_module);
  return format_text("{} permutations: {}, {} failed; {} modules in {:.2f} s\n{}", job.count, origins, counts.failed,
                     modules, seconds, describe_slowest(job.config, result.times));
}

}  // namespace hlslc::cook
