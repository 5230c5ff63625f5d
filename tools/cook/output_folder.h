#pragma once

#include <functional>
#include <unordered_set>

#include "driver/file_claims.h"
#include "support/platform_streams.h"
#include "tools/cook/ledger.h"
#include "tools/cook/record.h"

namespace hlslc::cook {

// A file that is being written under a temporary name. It is removed unless it is committed.
class StagedFile {
 public:
  explicit StagedFile(std::string path);
  StagedFile(const StagedFile&) = delete;
  ~StagedFile();

  void append(std::string_view bytes);
  void finish();
  void commit();

 private:
  std::string path_;
  platform::FileStream stream_;
  bool is_committed_ = false;
};

// Takes a file's content, piece by piece.
using Sink = std::function<void(std::string_view bytes)>;

// A file with a fixed name that lists or collects modules: the manifest, the pack, a blob or a header.
struct GatheredFile {
  std::string name;
  std::function<void(const Sink& sink)> write;
};

// A cook's output folder, locked against other cooks. Each file appears atomically, and after the files that it refers
// to. So whatever an interrupted cook leaves is either correct or unused.
class OutputFolder {
 public:
  // Unless `overwrites` is set, it refuses a folder that belongs to another cook, and never replaces a file that no
  // cook wrote.
  OutputFolder(std::string path, const std::string& config, const Digest& permutations, uint32_t shard,
               bool overwrites);

  // The last cook's record, without the products whose inputs have changed or whose files are damaged. `request` is
  // cleared if anything has changed.
  Record recall(Inputs& inputs, Products& products, uint32_t thread_count);

  // Any thread may call this.
  void store(const StoredFile& file, std::string_view bytes);

  std::string read(const StoredFile& file) const;
  bool holds(const StoredFile& file) const;
  bool holds_modules() const;
  uint64_t size_of(const StoredFile& file) const;

  // Writes all the files, and only then renames them into place, in order. An unchanged file is not touched, so that
  // what depends on it is not rebuilt.
  std::map<std::string, Digest> gather(std::span<const GatheredFile> files, driver::FileClaims& claims);
  // Adds to the record all the other files that earlier cooks gathered, so that a sweep leaves them.
  void keep_gathered(Record& record) const;
  void save(const Record& record);
  // Removes files that earlier cooks wrote and the record does not name. Files that were edited stay, and their paths
  // are returned.
  std::vector<std::string> sweep(const Record& record);

 private:
  void write(std::string_view name, std::string_view bytes) const;
  void check_replaceable(const std::string& name, const Digest& found) const;
  std::vector<std::string> sweep_gathered(const Record& record);
  void sweep_stored(const Record& record) const;

  std::string path_;
  bool overwrites_;
  platform::FileLock lock_;
  std::mutex mutex_;
  std::unordered_set<Digest, Digest::Hash> stored_;
  Ledger ledger_;
};

}  // namespace hlslc::cook
