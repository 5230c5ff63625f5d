#include "tools/cook/json_files.h"

#include "driver/effect/json.h"
#include "support/path.h"

namespace hlslc::cook {
namespace {

constexpr int kCookManifestVersion = 1;

// Nearly every text needs no escapes, and a JSON value for each would cost more than a shared permutation does.
std::string quote_json(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return std::string(1, '"').append(text) + '"';
  return driver::Json(text).dump(-1, ' ', false, driver::Json::error_handler_t::replace);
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

// The start of a permutation's line, which is the same whatever it compiles to.
std::string describe_permutation(const Job& job, size_t offset) {
  const Permutation permutation = job.config[job.first + offset];
  const std::string suffix = permutation.suffix.empty() ? "" : R"("suffix":)" + quote_json(permutation.suffix) + ',';
  return format_text(R"({{"file":{},"entry":{},"profile":{},{}"defines":[{}],)", quote_json(permutation.file),
                     quote_json(permutation.entry), quote_json(permutation.profile(job.request.model)), suffix,
                     quote_each(permutation.defines));
}

Digest digest_in_path(const driver::Json& path) { return parse_digest(file_name_of(path.get<std::string>())); }

// `rest` is the remainder of a line that `write_manifest` wrote. Null if the folder lacks any of the files.
const Product* read_product(const Job& job, std::string_view rest) {
  const driver::Json entry = driver::Json::parse('{' + std::string(rest.substr(0, rest.rfind('}') + 1)));
  Product product{.reflection = digest_in_path(entry["reflection"])};
  if (entry.contains("effect")) {
    product.effect = digest_in_path(entry["effect"]);
    for (const driver::Json& module : entry["modules"]) product.modules.push_back(digest_in_path(module));
  } else {
    product.modules.push_back(digest_in_path(entry["module"]));
  }
  const auto is_held = [&](const StoredFile& file) { return job.folder.holds(file); };
  return std::ranges::all_of(product.files(), is_held) ? job.products.intern(std::move(product)) : nullptr;
}

}  // namespace

std::vector<Cooked> with_last_good(const Job& job, std::span<const Cooked> cooked) {
  const std::string manifest = job.folder.read_gathered(std::string(kManifestName));
  // Lines of a config that differ only in their compiler options start alike, and are paired in order.
  std::multimap<std::string_view, std::string_view> earlier;
  for (std::string_view rest = manifest; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const size_t end = std::min(line.find(R"(],"module":)"), line.find(R"(],"effect":)"));
    if (end != line.npos) earlier.emplace(line.substr(0, end + 2), line.substr(end + 2));
  }
  std::vector<Cooked> filled(cooked.begin(), cooked.end());
  for (size_t i = 0; i < filled.size() && !earlier.empty(); ++i) {
    const std::string start = describe_permutation(job, i);
    const auto found = earlier.lower_bound(start);
    if (found == earlier.end() || found->first != start) continue;
    if (!filled[i].product) filled[i] = {.product = read_product(job, found->second), .is_stale = true};
    earlier.erase(found);
  }
  return filled;
}

void write_manifest(const Job& job, std::span<const Cooked> cooked, const Sink& sink) {
  sink(format_text(R"({{"version":{},"shaders":[)", kCookManifestVersion));
  std::string_view separator = "\n";
  for (size_t i = 0; i < cooked.size(); ++i) {
    if (!cooked[i].product) continue;
    sink(std::exchange(separator, ",\n"));
    sink(describe_permutation(job, i));
    sink(describe_product(*cooked[i].product));
    sink(cooked[i].is_stale ? R"(,"stale":true})" : "}");
  }
  sink("\n]}\n");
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
