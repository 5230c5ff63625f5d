#include "tools/cook/json_files.h"

#include "support/json.h"

namespace hlslc::cook {
namespace {

constexpr int kCookManifestVersion = 1;

// Most strings need no escapes. Building a Json value for each would dominate the cost of a permutation that is not
// compiled.
std::string quote_json(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return std::string(1, '"').append(text) + '"';
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string quote_each(std::span<const std::string> texts) {
  std::string list;
  for (const std::string& text : texts) list.append(list.empty() ? "" : ",").append(quote_json(text));
  return list;
}

std::string describe_product(const Product& product) {
  std::vector<std::string> modules;
  for (const Digest& module : product.modules) modules.push_back(StoredFile{module, true}.path());
  const std::string reflection = StoredFile{product.reflection}.path();
  if (!product.effect) return format_text(R"("module":"{}","reflection":"{}")", modules[0], reflection);
  return format_text(R"("effect":"{}","modules":[{}],"reflection":"{}")", StoredFile{product.effect}.path(),
                     quote_each(modules), reflection);
}

// The start of a permutation's line in the manifest, which does not depend on its result.
std::string describe_permutation(const Job& job, size_t offset) {
  const Permutation permutation = job.config[job.first + offset];
  const std::string suffix = permutation.suffix.empty() ? "" : R"("suffix":)" + quote_json(permutation.suffix) + ',';
  return format_text(R"({{"file":{},"entry":{},"profile":{},{}"defines":[{}],)", quote_json(permutation.file),
                     quote_json(permutation.entry), quote_json(permutation.profile(job.request.model)), suffix,
                     quote_each(permutation.defines));
}

}  // namespace

std::vector<Cooked> with_last_good(const Job& job, std::span<const Cooked> cooked, std::span<const Listed> listed) {
  // Config lines that differ only in their compiler options have equal descriptions, and are paired in order.
  std::multimap<Digest, const Product*> earlier;
  for (const Listed& entry : listed) earlier.emplace(entry.description, entry.product);
  const auto is_held = [&](const StoredFile& file) { return job.folder.holds(file); };
  std::vector<Cooked> filled(cooked.begin(), cooked.end());
  for (size_t i = 0; i < filled.size() && !earlier.empty(); ++i) {
    const Digest description = digest_of(describe_permutation(job, i));
    const auto found = earlier.lower_bound(description);
    if (found == earlier.end() || found->first != description) continue;
    if (!filled[i].product && std::ranges::all_of(found->second->files(), is_held))
      filled[i] = {.product = found->second, .is_stale = true};
    earlier.erase(found);
  }
  return filled;
}

std::vector<Listed> write_manifest(const Job& job, std::span<const Cooked> cooked, const Sink& sink) {
  std::vector<Listed> listed;
  sink(format_text(R"({{"version":{},"shaders":[)", kCookManifestVersion));
  std::string_view separator = "\n";
  for (size_t i = 0; i < cooked.size(); ++i) {
    if (!cooked[i].product) continue;
    sink(std::exchange(separator, ",\n"));
    const std::string description = describe_permutation(job, i);
    listed.push_back({digest_of(description), cooked[i].product});
    sink(description);
    sink(describe_product(*cooked[i].product));
    sink(cooked[i].is_stale ? R"(,"stale":true})" : "}");
  }
  sink("\n]}\n");
  return listed;
}

std::string format_trace(const Config& config, std::span<const CompileTime> times) {
  const auto microseconds = [](double seconds) { return static_cast<uint64_t>(seconds * 1e6); };
  std::string text(kTraceStart);
  for (const CompileTime& time : times) {
    // The end is rounded like the start, so that no event overlaps the next.
    const uint64_t start = microseconds(time.start_seconds);
    text += text.ends_with('[') ? "\n" : ",\n";
    text += format_text(R"({{"name":{},"ph":"X","pid":1,"tid":{},"ts":{},"dur":{}}})",
                        quote_json(config.text_of(time.permutation)), time.thread + 1, start,
                        microseconds(time.start_seconds + time.seconds) - start);
  }
  return text + "\n]}\n";
}

}  // namespace hlslc::cook
