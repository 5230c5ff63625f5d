#include "driver/cook/output_folder.h"

#include <deque>

#include "driver/cook/config.h"
#include "driver/cook/parallel.h"
#include "support/path.h"

namespace hlslc::cook {
namespace {

constexpr std::string_view kRecordName = ".hlslc/record";
constexpr std::string_view kOwnedName = ".hlslc/files";
constexpr std::string_view kOwnedLabel = "hlslc cook files 1";

// The folder's lock makes a fixed name safe, and the next cook can find what a killed one left.
std::string staged_path(const std::string& path) { return path + ".hlslc.tmp"; }

// Returns the digest of the content.
Digest write_in_pieces(const GatheredFile& file, StagedFile& staged) {
  constexpr size_t kPieceSize = 256 << 10;
  Digester digester;
  std::string piece;
  const auto flush = [&] {
    digester.add(piece);
    staged.append(piece);
    piece.clear();
  };
  file.write([&](std::string_view bytes) {
    if (piece.append(bytes).size() >= kPieceSize) flush();
  });
  flush();
  staged.finish();
  return digester.digest();
}

}  // namespace

StagedFile::StagedFile(std::string path) : path_(std::move(path)) {
  const std::string temporary = staged_path(path_);
  if (stream_.create(temporary) == 0) return;
  platform::remove_file(temporary);
  check_file_error(platform::create_folders(std::string(folder_of(path_))), "make the folder of", path_);
  check_file_error(stream_.create(temporary), "write", path_);
}

StagedFile::~StagedFile() {
  stream_.finish();
  if (!is_committed_) platform::remove_file(staged_path(path_));
}

void StagedFile::append(std::string_view bytes) { check_file_error(stream_.append(bytes), "write", path_); }

void StagedFile::finish() { check_file_error(stream_.finish(), "write", path_); }

void StagedFile::commit() {
  finish();
  check_file_error(platform::replace_file(staged_path(path_), path_), "write", path_);
  is_committed_ = true;
}

OutputFolder::OutputFolder(std::string path) : path_(std::move(path)) {
  check_file_error(platform::create_folders(join_path(path_, ".hlslc")), "make the folder", path_);
  check_file_error(lock_.acquire(join_path(path_, ".hlslc/lock")), "lock", path_);
  const std::string owned = read_or_nothing(join_path(path_, kOwnedName));
  std::optional<Decoder> decoder = Decoder::unseal(owned, kOwnedLabel);
  while (decoder && !decoder->rest.empty()) owned_.insert(decoder->get_text());
}

Record OutputFolder::recall(Inputs& inputs, Products& products, uint32_t thread_count) {
  Record record = decode_record(read_or_nothing(join_path(path_, kRecordName)), inputs, products);
  for (const auto& [name, digest] : record.gathered) owned_.insert(name);

  const std::vector<const Product*> recalled = distinct_products(record.cooked);
  const std::vector<StoredFile> files = distinct_files(recalled);
  run_tasks(files.size(), thread_count, [&](size_t index, uint32_t) {
    const bool is_whole = digest_of_file(join_path(path_, files[index].path())) == files[index].digest;
    const std::lock_guard lock(mutex_);
    if (is_whole) stored_.insert(files[index].digest);
    return true;
  });
  std::unordered_set<const Product*> intact;
  for (const Product* product : recalled) {
    const auto is_stored = [&](const StoredFile& file) { return stored_.contains(file.digest); };
    if (std::ranges::all_of(product->files(), is_stored)) intact.insert(product);
  }

  const size_t lost =
      std::erase_if(record.cooked, [&](const Cooked& cooked) { return !intact.contains(cooked.product); });
  const auto is_intact = [&](const auto& file) { return digest_of_file(join_path(path_, file.first)) == file.second; };
  if (lost > 0 || !std::ranges::all_of(record.gathered, is_intact)) record.request = {};
  return record;
}

// If the write fails, the whole cook does, so other threads need not wait for it.
void OutputFolder::store(const StoredFile& file, std::string_view bytes) {
  if (const std::lock_guard lock(mutex_); !stored_.insert(file.digest).second) return;
  write(file.path(), bytes);
}

std::string OutputFolder::read(const StoredFile& file) const {
  const std::string path = join_path(path_, file.path());
  std::string bytes;
  check_file_error(platform::read_file(path, bytes), "read", path);
  if (digest_of(bytes) != file.digest) throw CookError{format_text("'{}' changed during the cook", path)};
  return bytes;
}

uint64_t OutputFolder::size_of(const StoredFile& file) const {
  const std::optional<platform::FileStamp> stamp = platform::stamp_file(join_path(path_, file.path()));
  return stamp ? stamp->size : read(file).size();
}

void OutputFolder::write(std::string_view name, std::string_view bytes) const {
  const std::string path = join_path(path_, name);
  if (const Digest old = digest_of_file(path); old && old == digest_of(bytes)) return;
  StagedFile file(path);
  file.append(bytes);
  file.commit();
}

void OutputFolder::save_owned() const {
  Encoder encoder;
  for (const std::string& name : owned_) encoder.put_text(name);
  write(kOwnedName, encoder.seal(kOwnedLabel));
}

std::map<std::string, Digest> OutputFolder::gather(std::span<const GatheredFile> files) {
  for (const GatheredFile& file : files) owned_.insert(file.name);
  save_owned();
  std::map<std::string, Digest> digests;
  std::deque<StagedFile> staged;
  for (const GatheredFile& file : files) {
    const std::string path = join_path(path_, file.name);
    const Digest digest = digests[file.name] = write_in_pieces(file, staged.emplace_back(path));
    if (digest == digest_of_file(path)) staged.pop_back();
  }
  for (StagedFile& file : staged) file.commit();
  return digests;
}

void OutputFolder::save(const Record& record) {
  save_owned();
  write(kRecordName, encode_record(record));
}

void OutputFolder::sweep(const Record& record) {
  for (const std::string& name : owned_) {
    if (!stays_inside(name)) continue;
    platform::remove_file(staged_path(join_path(path_, name)));
    if (!record.gathered.contains(name)) platform::remove_file(join_path(path_, name));
  }
  std::erase_if(owned_, [&](const std::string& name) { return !record.gathered.contains(name); });
  save_owned();
  for (const std::string_view name : {kRecordName, kOwnedName}) {
    platform::remove_file(staged_path(join_path(path_, name)));
  }

  std::unordered_set<std::string> wanted;
  for (const StoredFile& file : distinct_files(distinct_products(record.cooked))) wanted.insert(file.name());
  const std::string modules = join_path(path_, "modules");
  for (const std::string& name : platform::list_folder(modules)) {
    const std::string_view ending = after_digest(name);
    const bool is_ours = ending == ".spv" || ending == ".json" || ending.ends_with(".tmp");
    if (is_ours && !wanted.contains(name)) platform::remove_file(join_path(modules, name));
  }
}

}  // namespace hlslc::cook
