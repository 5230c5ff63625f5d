#include "driver/cook/inputs.h"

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

// A header is often reached by several paths, such as "a/../b.h" and "c/../b.h".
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
  for (const Input* input : list) {
    encoder.put_text(input->path);
    encoder.put_number(input->is_folder, 1);
    encoder.put_digest(input->digest);
  }
}

const InputList* Inputs::decode(Decoder& decoder) {
  InputList list(decoder.get_count());
  bool unchanged = true;
  for (const Input*& input : list) {
    const std::string path = decoder.get_text();
    const bool is_folder = decoder.get_number(1) != 0;
    const Digest digest = decoder.get_digest();
    // What follows a changed file may no longer be included at all.
    if (!unchanged) continue;
    input = &read(path, is_folder);
    unchanged = input->digest == digest;
  }
  return unchanged ? &intern(std::move(list)) : nullptr;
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
