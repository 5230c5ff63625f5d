#include "tools/cook/cache_folder.h"

#include "support/path.h"
#include "support/platform_streams.h"
#include "tools/cook/product.h"

namespace hlslc::cook {
namespace {

constexpr std::string_view kTotalLabel = "hlslc cache size 1";

uint64_t size_on_disk(uint64_t size) {
  constexpr uint64_t kBlock = 4096;
  return (size + kBlock - 1) / kBlock * kBlock;
}

void replace_whole(const std::string& path, std::string_view bytes) {
  check_file_error(platform::create_folders(std::string(folder_of(path))), "make the folder of", path);
  platform::AtomicFile file;
  check_file_error(file.write(path, bytes), "write", path);
  check_file_error(file.commit(), "write", path);
}

}  // namespace

// All files are in a versioned subfolder. Eviction never touches anything else, and other layouts can live beside it.
CacheFolder::CacheFolder(const std::string& path, uint64_t size_limit)
    : path_(join_path(path, "hlslc-1")), size_limit_(size_limit) {
  // Evict now, in case the limit has been lowered.
  try {
    add_to_total(0);
  } catch (const CookError& error) {
    problem_ = error.message.text;
  }
}

std::string CacheFolder::path_of(const Digest& name, Kind kind) const {
  const std::string text = name.text();
  return format_text("{}/{}/{}.{}", path_, text.substr(0, 2), text, kind == Kind::Entry ? "entry" : "content");
}

std::string CacheFolder::read(const Digest& name, Kind kind) const { return read_or_nothing(path_of(name, kind)); }

void CacheFolder::note_use(const Digest& name, Kind kind) const { platform::touch_file(path_of(name, kind)); }

void CacheFolder::write(const Digest& name, Kind kind, std::string_view bytes) {
  try {
    if (reserve(size_on_disk(bytes.size()))) replace_whole(path_of(name, kind), bytes);
  } catch (const CookError& error) {
    const std::lock_guard lock(mutex_);
    problem_ = error.message.text;
  }
}

std::string CacheFolder::problem() {
  const std::lock_guard lock(mutex_);
  return problem_;
}

// Space is added to the total before it is used, so a killed cook can only leave the total too high. It is reserved in
// slices, to take the lock less often.
bool CacheFolder::reserve(uint64_t size) {
  constexpr uint64_t kLargestSlice = 1 << 20;
  const std::lock_guard lock(mutex_);
  if (!problem_.empty() || size > size_limit_ / 2) return false;
  if (size > reserved_) {
    const uint64_t slice = std::max(size, std::min(size_limit_ / 32, kLargestSlice));
    add_to_total(slice);
    reserved_ = slice;
  }
  reserved_ -= size;
  return true;
}

// A stored total saves listing every file. The files are counted again only if it is lost or over the limit.
void CacheFolder::add_to_total(uint64_t size) {
  check_file_error(platform::create_folders(path_), "make the folder", path_);
  platform::FileLock lock;
  check_file_error(lock.acquire(path_ + "/lock"), "lock", path_);
  const std::string stored = read_or_nothing(path_ + "/size");
  std::optional<Decoder> decoder = Decoder::unseal(stored, kTotalLabel);
  uint64_t total = decoder ? decoder->get_number(8) : 0;
  if (!decoder || total + size > size_limit_) {
    total = evict_down_to(size_limit_ - size_limit_ / 8 - size);
  } else if (size == 0) {
    return;
  }
  Encoder encoder;
  encoder.put_number(total + size, 8);
  replace_whole(path_ + "/size", encoder.seal(kTotalLabel));
}

// Returns the remaining size. Temporary files count too, so those left by killed cooks are evicted like any others.
uint64_t CacheFolder::evict_down_to(uint64_t size) const {
  std::vector<std::tuple<int64_t, uint64_t, std::string>> files;
  uint64_t total = 0;
  for (const std::string& bucket : platform::list_folder(path_)) {
    if (bucket.starts_with("size.")) platform::remove_file(join_path(path_, bucket));
    if (bucket.size() != 2 || bucket == "..") continue;
    for (const std::string& name : platform::list_folder(join_path(path_, bucket))) {
      if (after_digest(name).empty()) continue;
      std::string path = join_path(bucket, name);
      const std::optional<platform::FileStamp> stamp = platform::stamp_file(join_path(path_, path));
      if (!stamp) continue;
      total += size_on_disk(stamp->size);
      files.emplace_back(stamp->modified_nanoseconds, size_on_disk(stamp->size), std::move(path));
    }
  }
  std::sort(files.begin(), files.end());
  for (const auto& [last_used, file_size, path] : files) {
    if (total <= size) break;
    platform::remove_file(join_path(path_, path));
    total -= file_size;
  }
  return total;
}

}  // namespace hlslc::cook
