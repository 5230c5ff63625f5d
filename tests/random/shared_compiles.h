#pragma once

#include <map>

#include "driver/moved_lines.h"
#include "driver/options/flag_parser.h"
#include "frontend/sharing/header_cache.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {

// Keeps each file until it is written again, as a cook does, so that scans are replayed too.
class KeptFiles : public FileSystem {
 public:
  void write(const std::string& path, std::string text) {
    files_[path] = std::make_shared<SourceFile>(std::move(text));
  }
  std::shared_ptr<const SourceFile> open(const std::string& path) override { return files_[path]; }

 private:
  std::map<std::string, std::shared_ptr<const SourceFile>> files_;
};

// Compiles as a cook does, and checks every result against a compilation on its own.
class SharedCompiles {
 public:
  explicit SharedCompiles(frontend::HeaderCacheLimits limits = {.spacing = 1}) : cache(limits) {}

  driver::Result compile(const std::string& path, std::string_view flags) {
    const std::string command = format_text("-Vd {} {}", path, flags);
    INFO(command);
    const Options options = driver::parse_command_line(driver::split_arguments(command)).options;
    const std::string family = command.substr(0, command.find(" -D"));
    std::string key;
    std::string footprint;
    std::optional<Known> found;
    const auto is_known = [&](const Digest& fingerprint, std::string bytes) {
      key = family + fingerprint.text();
      footprint = std::move(bytes);
      return (found = find(key, footprint)).has_value();
    };
    const driver::Products products{
        .reflection = true, .is_known = is_known, .earlier_footprint = footprints_[command]};
    driver::Result shared = driver::compile(options, products, path, files.open(path), files, &cache);
    was_confirmed = found && shared.times.back().phase == "preprocess";
    confirmed_count += was_confirmed;
    repeated_fingerprint_count += found.has_value();
    if (found) std::tie(shared.module, shared.reflection) = std::pair(found->module, found->reflection);
    if (shared.succeeded && !key.empty() && !shared.has_late_messages) {
      known_[key] = {footprint, shared.module, shared.reflection};
      footprints_[command] = footprint;
    }

    const driver::Result alone = driver::compile(options, {.reflection = true}, path, files.open(path), files);
    CHECK(driver::format_messages(shared.messages) == driver::format_messages(alone.messages));
    CHECK(shared.succeeded == alone.succeeded);
    CHECK((shared.module == alone.module));
    CHECK(shared.reflection == alone.reflection);
    CHECK(shared.files_read == alone.files_read);
    return shared;
  }

  // The third compilation is the first that can start from a checkpoint.
  driver::Result compile_after_others(const std::string& header, const std::string& rest, std::string_view flags) {
    files.write("common.h", header);
    files.write("other.hlsl", "#include \"common.h\"\nfloat main() : SV_Target { return 0; }");
    files.write("main.hlsl", "#include \"common.h\"\n" + rest);
    compile("other.hlsl", flags);
    compile("other.hlsl", flags);
    return compile("main.hlsl", flags);
  }

  KeptFiles files;
  frontend::HeaderCache cache;
  size_t repeated_fingerprint_count = 0;
  size_t confirmed_count = 0;
  bool was_confirmed = false;  // the last source was checked only as far as it had changed

 private:
  struct Known {
    std::string footprint;
    std::vector<uint32_t> module;
    std::string reflection;
  };

  std::optional<Known> find(const std::string& key, const std::string& footprint) {
    if (!known_.contains(key)) return std::nullopt;
    Known known = known_[key];
    if (driver::have_same_lines(known.footprint, footprint)) return known;
    const std::optional<std::string> moved = driver::move_lines(known.reflection, known.footprint, footprint);
    return moved ? std::optional(Known{footprint, known.module, *moved}) : std::nullopt;
  }

  std::map<std::string, Known> known_;
  std::map<std::string, std::string> footprints_;  // by command line
};

}  // namespace hlslc::testing
