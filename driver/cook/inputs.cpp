#include "driver/cook/inputs.h"

namespace hlslc::cook {

const Input& Inputs::read(const std::string& path, bool is_folder) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = inputs_.try_emplace({path, is_folder});
  Input& input = entry->second;
  if (!is_new) return input;
  input.path = path;
  input.is_folder = is_folder;
  if (is_folder) {
    input.names = platform::list_folder(path);
    std::string joined;
    for (const std::string& name : input.names) joined.append(name).push_back('/');
    input.digest = digest_of(joined);
  } else {
    input.file = DiskFileSystem().open(path);
    if (input.file) input.digest = digest_of(input.file->text);
  }
  return input;
}

const InputList& Inputs::intern(InputList list) {
  std::string key(reinterpret_cast<const char*>(list.data()), list.size() * sizeof(void*));
  const std::lock_guard lock(mutex_);
  return lists_.try_emplace(std::move(key), std::move(list)).first->second;
}

}  // namespace hlslc::cook
