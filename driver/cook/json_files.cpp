#include "driver/cook/json_files.h"

#include "driver/effect/json.h"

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

}  // namespace

void write_manifest(const Job& job, std::span<const Cooked> cooked, const Sink& sink) {
  sink(format_text(R"({{"version":{},"shaders":[)", kCookManifestVersion));
  std::string_view separator = "\n";
  for (size_t i = 0; i < cooked.size(); ++i) {
    if (!cooked[i].product) continue;
    const Permutation permutation = job.config[job.first + i];
    const std::string suffix = permutation.suffix.empty() ? "" : R"("suffix":)" + quote_json(permutation.suffix) + ',';
    sink(std::exchange(separator, ",\n"));
    sink(format_text(R"({{"file":{},"entry":{},"profile":{},{}"defines":[{}],{}}})", quote_json(permutation.file),
                     quote_json(permutation.entry), quote_json(permutation.profile(job.request.model)), suffix,
                     quote_each(permutation.defines), describe_product(*cooked[i].product)));
  }
  sink("\n]}\n");
}

std::string format_trace(const Config& config, std::span<const CompileTime> times) {
  const auto microseconds = [](double seconds) { return static_cast<uint64_t>(seconds * 1e6); };
  std::string text = R"({"traceEvents":[)";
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
