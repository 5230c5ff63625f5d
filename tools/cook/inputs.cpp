#include "tools/cook/inputs.h"

namespace hlslc::cook {
namespace {

Digest digest_of_names(const std::vector<std::string>& names) {
  std::string joined;
  for (const std::string& name : names) joined.append(name).push_back('/');
  return digest_of(joined);
}

Digest digest_of_source(const std::shared_ptr<const SourceFile>& file) {
  return file ? digest_of(file->text) : Digest{};
}

// What identifies each input in a list. `#pragma once` depends on whether two paths are the same file, so equal
// contents are not enough. A repeated file is identified by its first position in the list instead.
class Fingerprints {
 public:
  Digest next(const Input& input) {
    ++position_;
    if (!input.file) return input.digest;
    const auto [first, is_new] = positions_.try_emplace(input.file.get(), position_);
    return is_new ? input.digest : Digest{0, first->second};
  }

 private:
  uint64_t position_ = 0;
  std::unordered_map<const SourceFile*, uint64_t> positions_;
};

}  // namespace

const Input& Inputs::read(const std::string& path, bool is_folder) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = (is_folder ? folders_ : files_).try_emplace(path);
  Input& input = entry->second;
  if (!is_new) return input;
  input.path = path;
  input.is_folder = is_folder;
  if (is_folder) {
    input.names = platform::list_folder(path);
    input.digest = digest_of_names(input.names);
  } else {
    read_file(input);
  }
  return input;
}

// A header is often reached by several paths, such as "a/../b.h" and "c/../b.h". They share one SourceFile.
void Inputs::read_file(Input& input) {
  input.stamp = platform::stamp_file(input.path);
  if (input.stamp && input.stamp->inode != 0) {
    const Input* first = by_inode_.try_emplace({input.stamp->device, input.stamp->inode}, &input).first->second;
    if (first->file && first->stamp == input.stamp) {
      input.file = first->file;
      input.digest = first->digest;
      return;
    }
  }
  input.file = DiskFileSystem().open(input.path);
  input.digest = digest_of_source(input.file);
}

const InputList& Inputs::intern(InputList list) {
  const std::lock_guard lock(mutex_);
  return *lists_.insert(std::move(list)).first;
}

void Inputs::encode(const InputList& list, Encoder& encoder) {
  encoder.put_number(list.size());
  Fingerprints fingerprints;
  for (const Input* input : list) {
    encoder.put_text(input->path);
    encoder.put_number(input->is_folder, 1);
    encoder.put_digest(fingerprints.next(*input));
  }
}

const InputList* Inputs::decode(Decoder& decoder) {
  InputList list(decoder.get_count());
  bool unchanged = true;
  Fingerprints fingerprints;
  for (const Input*& input : list) {
    const std::string path = decoder.get_text();
    const bool is_folder = decoder.get_number(1) != 0;
    const Digest digest = decoder.get_digest();
    // After a change, later files may no longer be included, so do not read them.
    if (!unchanged) continue;
    input = &read(path, is_folder);
    unchanged = fingerprints.next(*input) == digest;
  }
  return unchanged ? &intern(std::move(list)) : nullptr;
}

driver::FileClaims Inputs::claims() {
  const std::lock_guard lock(mutex_);
  driver::FileClaims claims;
  for (const auto& [path, input] : files_) {
    if (input.stamp) claims.add_input(path, *input.stamp);
  }
  return claims;
}

bool Inputs::have_changed(bool by_content) {
  const std::lock_guard lock(mutex_);
  for (const auto& [path, input] : files_) {
    if (platform::stamp_file(path) != input.stamp) return true;
    if (by_content && input.stamp && digest_of_source(DiskFileSystem().open(path)) != input.digest) return true;
  }
  for (const auto& [path, input] : folders_) {
    if (platform::list_folder(path) != input.names) return true;
  }
  return false;
}

}  // namespace hlslc::cook
