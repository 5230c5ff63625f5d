#pragma once

#include <map>
#include <mutex>
#include <set>
#include <unordered_map>

#include "driver/file_claims.h"
#include "support/encoding.h"
#include "support/source_file.h"

namespace hlslc::cook {

// One thing that a compilation looked up on disk: a file, which may be absent, or a folder's listing.
struct Input {
  std::string path;
  bool is_folder = false;
  Digest digest;
  std::optional<platform::FileStamp> stamp;  // from before the file was read
  std::shared_ptr<const SourceFile> file;
  std::vector<std::string> names;
};

using InputList = std::vector<const Input*>;

// One cook's snapshot of the disk. Each input is read once, so all threads see the same version. Thread-safe.
class Inputs {
 public:
  const Input& read(const std::string& path, bool is_folder);
  // The canonical copy of this list, which lives as long as the cook.
  const InputList& intern(InputList list);

  static void encode(const InputList& list, Encoder& encoder);
  // Null if any of the inputs has changed since the list was encoded.
  const InputList* decode(Decoder& decoder);

  // Claims every file that has been read as an input.
  driver::FileClaims claims();

  // Whether any input has changed on disk. Compares stamps and, if `by_content`, contents too.
  bool have_changed(bool by_content);

 private:
  void read_file(Input& input);

  std::mutex mutex_;
  std::unordered_map<std::string, Input> files_;
  std::unordered_map<std::string, Input> folders_;
  std::map<std::pair<uint64_t, uint64_t>, const Input*> by_inode_;
  std::set<InputList> lists_;
};

// Notes what one compilation depends on.
class InputRecorder : public FileSystem {
 public:
  explicit InputRecorder(Inputs& inputs) : inputs_(inputs) {}

  std::shared_ptr<const SourceFile> open(const std::string& path) override { return record(path, false).file; }
  std::vector<std::string> list(const std::string& folder) override { return record(folder, true).names; }
  const InputList& finish() { return inputs_.intern(std::move(used_)); }

 private:
  const Input& record(const std::string& path, bool is_folder) {
    return *used_.emplace_back(&inputs_.read(path, is_folder));
  }

  Inputs& inputs_;
  InputList used_;
};

}  // namespace hlslc::cook
