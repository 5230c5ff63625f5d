#include "tools/cook/blobs.h"

#include <cstring>

#include "driver/options/flag_parser.h"
#include "support/messages/cook.h"
#include "support/path.h"
#include "support/text.h"

namespace hlslc::cook {
namespace {

// A shader's modules, by their defines.
using Blob = std::map<std::string, Digest>;

bool wants_blobs(const Request& request) { return request.blobs || request.header_blobs || request.headers; }

// The blob's path in the output folder, without its extension.
std::string blob_stem(const Config& config, const Permutation& permutation) {
  const std::string simple = simplify_path(permutation.file);
  std::string_view source = simple;
  while (source.starts_with("../")) source.remove_prefix(3);
  const bool keeps_folder = permutation.output_folder.empty() && !is_absolute_path(source);
  const std::string stem = driver::with_extension(keeps_folder ? source : file_name_of(source), "");
  const std::string entry = permutation.entry == "main" ? "" : '_' + permutation.entry;
  constexpr std::string_view kExtension = ".spirv";
  const std::string name = join_path(permutation.output_folder, stem + entry + permutation.suffix + kExtension.data());
  if (!stays_inside(name)) {
    throw CookError{msg::blob_outside_folder(permutation.line, config.path(), name)};
  }
  const std::string inside = simplify_path(name);
  return inside.substr(0, inside.size() - kExtension.size());
}

std::map<std::string, Blob> sort_into_blobs(const Job& job, std::span<const Cooked> cooked) {
  std::map<std::string, Blob> blobs;
  std::set<std::string> incomplete;
  for (size_t i = 0; i < cooked.size(); ++i) {
    const Product* product = cooked[i].product;
    if (product && product->effect) continue;
    const Permutation permutation = job.config[i];
    const std::string stem = blob_stem(job.config, permutation);
    if (!product) {
      incomplete.insert(stem);
      continue;
    }
    const Digest& module = product->modules[0];
    if (blobs[stem].try_emplace(blob_key(permutation.defines), module).first->second == module) continue;
    throw CookError{msg::blob_key_repeated(permutation.line, job.config.path(), stem)};
  }
  for (const std::string& stem : incomplete) blobs.erase(stem);
  return blobs;
}

void write_blob(const Blob& blob, const OutputFolder& folder, const Sink& sink) {
  if (blob.size() == 1 && blob.begin()->first.empty()) return sink(folder.read({blob.begin()->second, true}));
  sink(kBlobSignature);
  for (const auto& [key, digest] : blob) sink(blob_entry(key, folder.read({digest, true})));
}

// Question marks are escaped too, since they could form a trigraph.
std::string quote_c(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
    quoted += is_plain ? std::string(1, c) : format_text("\\{:03o}", static_cast<uint8_t>(c));
  }
  return quoted + '"';
}

void write_header_blob(const std::string& stem, const Blob& blob, const OutputFolder& folder, const Sink& sink) {
  constexpr size_t kBytesOnLine = 24;
  sink(format_text("#include <stdint.h>\n\nconst uint8_t {}_spirv[] = {{", c_name_for(file_name_of(stem))));
  size_t count = 0;
  write_blob(blob, folder, [&](std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) {
      if (count++ % kBytesOnLine == 0) text += "\n  ";
      text.append(std::to_string(static_cast<uint8_t>(byte))).push_back(',');
    }
    sink(text);
  });
  sink("\n};\n");
}

constexpr std::string_view kHeaderStart = R"(/* Written by hlslc cook. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifndef HLSLC_COOKED_SHADER_1
#define HLSLC_COOKED_SHADER_1
typedef struct hlslc_cooked_shader {
  const char* defines;
  const uint32_t* words;
  size_t size; /* in bytes */
} hlslc_cooked_shader;
#endif
)";

void write_table_header(const std::string& stem, const Blob& blob, const OutputFolder& folder, const Sink& sink) {
  const std::string name = c_name_for(stem) + "_spv";
  sink(kHeaderStart);
  std::map<Digest, size_t> numbers;
  for (const auto& [key, digest] : blob) {
    if (!numbers.try_emplace(digest, numbers.size()).second) continue;
    const std::string bytes = folder.read({digest, true});
    std::vector<uint32_t> words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), 4 * words.size());
    sink(format_text("\nstatic const uint32_t {}_{}[] = {{\n{}}};\n", name, numbers[digest],
                     driver::format_header(words, driver::HeaderStyle::Numbers, {})));
  }
  sink(format_text("\nstatic const hlslc_cooked_shader {}[] = {{\n", name));
  for (const auto& [key, digest] : blob)
    sink(format_text("  {{{0}, {1}_{2}, sizeof {1}_{2}}},\n", quote_c(key), name, numbers[digest]));
  sink("};\n");
}

}  // namespace

std::string blob_key(std::vector<std::string> defines) {
  std::sort(defines.begin(), defines.end());
  std::string key;
  for (const std::string& define : defines) key.append(key.empty() ? "" : " ").append(define);
  return key;
}

std::string blob_entry(std::string_view key, std::string_view module) {
  const uint32_t sizes[] = {static_cast<uint32_t>(key.size()), static_cast<uint32_t>(module.size())};
  return std::string(driver::bytes_of(sizes)).append(key).append(module);
}

std::string c_name_for(std::string_view name) {
  std::string identifier = "g_";
  for (const char c : name) identifier += is_word_character(c) ? c : '_';
  return identifier;
}

void check_blob_names(const Job& job) {
  for (size_t i = 0; wants_blobs(job.request) && i < job.count; ++i) blob_stem(job.config, job.config[i]);
}

std::vector<GatheredFile> plan_blobs(const Job& job, std::span<const Cooked> cooked) {
  std::vector<GatheredFile> files;
  if (!wants_blobs(job.request)) return files;
  const OutputFolder& folder = job.folder;
  for (auto& entry : sort_into_blobs(job, cooked)) {
    const std::string& stem = entry.first;
    const auto blob = std::make_shared<const Blob>(std::move(entry.second));
    if (job.request.blobs)
      files.push_back({stem + ".spirv", [=, &folder](const Sink& sink) { write_blob(*blob, folder, sink); }});
    if (job.request.header_blobs) {
      files.push_back(
          {stem + ".spirv.h", [=, &folder](const Sink& sink) { write_header_blob(stem, *blob, folder, sink); }});
    }
    if (job.request.headers) {
      files.push_back(
          {stem + ".spv.h", [=, &folder](const Sink& sink) { write_table_header(stem, *blob, folder, sink); }});
    }
  }
  return files;
}

}  // namespace hlslc::cook
