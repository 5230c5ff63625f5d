#pragma once

#include <map>
#include <mutex>

#include "driver/cook/digest.h"
#include "support/source_file.h"

namespace hlslc::cook {

// Something that a compilation asked of the disk: a file, perhaps an absent one, or a folder's names.
struct Input {
  std::string path;
  bool is_folder = false;
  Digest digest;
  std::shared_ptr<const SourceFile> file;
  std::vector<std::string> names;
};

using InputList = std::vector<const Input*>;

// The disk as one cook sees it. Each thing is read once, so all threads see the same version.
class Inputs {
 public:
  const Input& read(const std::string& path, bool is_folder);
  // The one copy of this list, which lives as long as the cook.
  const InputList& intern(InputList list);

 private:
  std::mutex mutex_;
  std::map<std::pair<std::string, bool>, Input> inputs_;
  std::map<std::string, InputList> lists_;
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
