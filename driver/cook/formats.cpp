#include "driver/cook/formats.h"

#include <nlohmann/json.hpp>

#include "driver/options/flag_parser.h"
#include "support/path.h"

namespace hlslc::cook {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kManifestVersion = 1;

// One item to a line, so that no tree of all the permutations is ever built.
void append_item(std::string& list, const Json& item) {
  list.append(list.ends_with('[') ? "\n" : ",\n").append(item.dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string blob_name(const Config& config, const Permutation& permutation) {
  std::string_view source = permutation.file;
  const std::string simple = simplify_path(source);
  for (source = simple; source.starts_with("../");) source.remove_prefix(3);
  const bool keeps_folder = permutation.output_folder.empty() && !is_absolute_path(source);
  const std::string stem = driver::with_extension(keeps_folder ? source : file_name_of(source), "");
  const std::string entry = permutation.entry == "main" ? "" : '_' + permutation.entry;
  const std::string name = join_path(permutation.output_folder, stem + entry + permutation.suffix + ".spirv");
  if (stays_inside(name)) return simplify_path(name);
  throw OutputError{
      format_text("line {} of '{}' would put '{}' outside the output folder", permutation.line, config.path(), name)};
}

std::string blob_key(std::vector<std::string> defines) {
  std::sort(defines.begin(), defines.end());
  std::string key;
  for (const std::string& define : defines) key.append(key.empty() ? "" : " ").append(define);
  return key;
}

void append_size(std::string& bytes, size_t size) {
  const auto word = static_cast<uint32_t>(size);
  bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

using Blob = std::map<std::string, const Product*>;

std::string format_blob(const Blob& blob, const OutputFolder& folder) {
  std::string bytes = "NVSP";
  for (const auto& [key, product] : blob) {
    std::string module = folder.read(OutputFolder::module_name(product->module));
    if (blob.size() == 1 && key.empty()) return module;
    append_size(bytes, key.size());
    append_size(bytes, module.size());
    bytes.append(key).append(module);
  }
  return bytes;
}

}  // namespace

std::string format_manifest(const Config& config, const BatchOptions& options, const BatchResult& result) {
  std::string text = format_text(R"({{"version":{},"shaders":[)", kManifestVersion);
  for (size_t i = 0; i < config.size(); ++i) {
    const Product& product = result.products[i].product;
    if (!product.inputs) continue;
    const Permutation permutation = config[i];
    Json item;
    item["file"] = permutation.file;
    item["entry"] = permutation.entry;
    item["profile"] = profile_of(permutation, options);
    item["defines"] = permutation.defines;
    item["module"] = OutputFolder::module_name(product.module);
    item["reflection"] = OutputFolder::reflection_name(product.reflection);
    append_item(text, item);
  }
  return text + "\n]}\n";
}

std::string format_trace(const Config& config, const BatchResult& result) {
  constexpr double kMicroseconds = 1e6;
  std::string text = R"({"traceEvents":[)";
  for (const CompileTime& time : result.times) {
    Json event;
    event["name"] = config.text_of(time.permutation);
    event["ph"] = "X";
    event["pid"] = 1;
    event["tid"] = time.thread + 1;
    event["ts"] = static_cast<uint64_t>(time.start_seconds * kMicroseconds);
    event["dur"] = static_cast<uint64_t>(time.seconds * kMicroseconds);
    append_item(text, event);
  }
  return text + "\n]}\n";
}

std::set<std::string> write_blobs(const Config& config, const BatchResult& result, const OutputFolder& folder) {
  std::map<std::string, Blob> blobs;
  std::set<std::string> incomplete;
  for (size_t i = 0; i < config.size(); ++i) {
    const Permutation permutation = config[i];
    const Product& product = result.products[i].product;
    const std::string name = blob_name(config, permutation);
    if (!product.inputs) incomplete.insert(name);
    const Product* first = blobs[name].try_emplace(blob_key(permutation.defines), &product).first->second;
    if (first->inputs && product.inputs && first->module != product.module) {
      throw OutputError{
          format_text("line {} of '{}' gives '{}' a second shader with the same defines; tell them apart with -s",
                      permutation.line, config.path(), name)};
    }
  }
  std::set<std::string> names;
  for (const auto& [name, blob] : blobs) {
    if (incomplete.contains(name)) continue;
    folder.write(name, format_blob(blob, folder));
    names.insert(name);
  }
  return names;
}

}  // namespace hlslc::cook
