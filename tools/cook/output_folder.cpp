#include "tools/cook/output_folder.h"

#include <deque>

#include "support/file_identity.h"
#include "support/messages/cook.h"
#include "support/path.h"
#include "tools/cook/config.h"
#include "tools/cook/parallel.h"

namespace hlslc::cook {
namespace {

constexpr std::string_view kRecordName = ".hlslc/record";
constexpr std::string_view kLedgerName = ".hlslc/files";
constexpr std::string_view kStagedEnding = ".hlslc.tmp";

// The folder's lock makes a fixed temporary name safe, and it lets the next cook find what a killed one left.
std::string staged_path(const std::string& path) { return path + std::string(kStagedEnding); }

// Whether a file is what a power cut leaves of `whole_path`: a prefix of it, perhaps followed by zeros. Replacing such
// a file loses nothing.
bool is_torn_copy(const std::string& path, const std::string& whole_path) {
  const std::string bytes = read_or_nothing(path);
  const std::string_view written(bytes.data(), bytes.find_last_not_of('\0') + 1);
  return digest_of(bytes) == digest_of_file(path) && read_or_nothing(whole_path).starts_with(written);
}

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

OutputFolder::OutputFolder(std::string path, const std::string& config, const Digest& permutations, uint32_t shard,
                           bool overwrites)
    : path_(std::move(path)), overwrites_(overwrites) {
  check_file_error(platform::create_folders(join_path(path_, ".hlslc")), "make the folder", path_);
  check_file_error(lock_.acquire(join_path(path_, ".hlslc/lock")), "lock", path_);
  ledger_ = Ledger::decode(read_or_nothing(join_path(path_, kLedgerName)));
  const Owner owner = Owner::of(config, permutations, shard, path_);
  if (!overwrites_ && ledger_.has_content() && !ledger_.owner.continues_as(owner, path_)) {
    throw CookError{msg::folder_holds_other_cook(path_, ledger_.owner.describe(path_))};
  }
  ledger_.owner = owner;
}

Record OutputFolder::recall(Inputs& inputs, Products& products, uint32_t thread_count) {
  Record record = decode_record(read_or_nothing(join_path(path_, kRecordName)), inputs, products);
  for (const auto& [name, digest] : record.gathered) ledger_.files[name].insert(digest);

  const std::vector<const Product*> recalled = distinct_products(record.cooked);
  const std::vector<StoredFile> files = distinct_files(recalled);
  run_tasks(files.size(), thread_count, [&](size_t index, uint32_t) {
    const bool is_whole = holds(files[index]);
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
  const bool is_outdated = std::ranges::count(record.cooked, nullptr, &Cooked::inputs) > 0;
  if (lost > 0 || is_outdated || !std::ranges::all_of(record.gathered, is_intact)) record.request = {};
  return record;
}

// Other threads need not wait for the write: if it fails, the whole cook fails.
void OutputFolder::store(const StoredFile& file, std::string_view bytes) {
  if (const std::lock_guard lock(mutex_); !stored_.insert(file.digest).second) return;
  write(file.path(), bytes);
}

std::string OutputFolder::read(const StoredFile& file) const {
  const std::string path = join_path(path_, file.path());
  std::string bytes;
  check_file_error(platform::read_file(path, bytes), "read", path);
  if (digest_of(bytes) != file.digest) throw CookError{msg::changed_during_cook(path)};
  return bytes;
}

bool OutputFolder::holds(const StoredFile& file) const {
  return digest_of_file(join_path(path_, file.path())) == file.digest;
}

bool OutputFolder::holds_modules() const {
  const auto is_module = [](const std::string& name) { return after_digest(name) == ".spv"; };
  return std::ranges::any_of(platform::list_folder(join_path(path_, "modules")), is_module);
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

// The new content must already be in the staged file.
void OutputFolder::check_replaceable(const std::string& name, const Digest& found) const {
  const std::string path = join_path(path_, name);
  if (!platform::stamp_file(path)) return;
  if (overwrites_ || ledger_.lists(name, found) || is_torn_copy(path, staged_path(path))) return;
  throw CookError{msg::foreign_output(path)};
}

std::map<std::string, Digest> OutputFolder::gather(std::span<const GatheredFile> files, driver::FileClaims& claims) {
  for (const GatheredFile& file : files) ledger_.files.try_emplace(file.name);
  write(kLedgerName, ledger_.encode());
  std::map<std::string, Digest> digests;
  std::deque<StagedFile> staged;
  for (const GatheredFile& file : files) {
    const std::string path = join_path(path_, file.name);
    const Digest found = digest_of_file(path);
    // A new file is identified by its folder, which may be a link. So the folder must exist before the file is claimed.
    check_file_error(platform::create_folders(std::string(folder_of(path))), "make the folder of", path);
    if (MessageText conflict = claims.add_output(path); conflict) throw CookError{std::move(conflict)};
    const Digest digest = digests[file.name] = write_in_pieces(file, staged.emplace_back(path));
    if (digest == found) {
      staged.pop_back();
    } else {
      check_replaceable(file.name, found);
    }
  }
  for (const auto& [name, digest] : digests) ledger_.files[name].insert(digest);
  write(kLedgerName, ledger_.encode());
  for (StagedFile& file : staged) file.commit();
  return digests;
}

void OutputFolder::keep_gathered(Record& record) const {
  for (const auto& [name, contents] : ledger_.files) {
    if (contents.empty() || record.gathered.contains(name)) continue;
    const Digest found = digest_of_file(join_path(path_, name));
    record.gathered[name] = contents.contains(found) ? found : *contents.begin();
  }
}

void OutputFolder::save(const Record& record) { write(kRecordName, encode_record(record)); }

std::vector<std::string> OutputFolder::sweep(const Record& record) {
  std::vector<std::string> edited = sweep_gathered(record);
  for (const std::string_view name : {kRecordName, kLedgerName}) {
    platform::remove_file(staged_path(join_path(path_, name)));
  }
  sweep_stored(record);
  return edited;
}

std::vector<std::string> OutputFolder::sweep_gathered(const Record& record) {
  std::vector<std::string> edited;
  std::set<std::optional<platform::FileIdentity>> wanted;  // an old name may lead to the same file as a new one
  for (const auto& [name, contents] : ledger_.files) {
    if (!stays_inside(name)) continue;
    const std::string path = join_path(path_, name);
    platform::remove_file(staged_path(path));
    if (record.gathered.contains(name) || contents.empty() || !platform::stamp_file(path)) continue;
    if (wanted.empty()) {
      for (const auto& file : record.gathered) wanted.insert(platform::identify_file(join_path(path_, file.first)));
    }
    if (wanted.contains(platform::identify_file(path))) continue;
    if (contents.contains(digest_of_file(path))) {
      platform::remove_file(path);
    } else {
      edited.push_back(path);
    }
  }
  ledger_.files.clear();
  for (const auto& [name, digest] : record.gathered) ledger_.files[name] = {digest};
  write(kLedgerName, ledger_.encode());
  return edited;
}

// Other tools also name files by hashes. A file is taken as a cook's only if its name is the digest of its content.
void OutputFolder::sweep_stored(const Record& record) const {
  std::unordered_set<std::string> wanted;
  for (const StoredFile& file : distinct_files(distinct_products(record.cooked))) wanted.insert(file.name());
  const std::string modules = join_path(path_, "modules");
  for (const std::string& name : platform::list_folder(modules)) {
    const std::string_view ending = after_digest(name);
    if (ending.empty() || wanted.contains(name)) continue;
    const std::string path = join_path(modules, name);
    const bool is_stored = (ending == ".spv" || ending == ".json") && name.starts_with(digest_of_file(path).text());
    if (is_stored || ending.ends_with(kStagedEnding)) platform::remove_file(path);
  }
}

}  // namespace hlslc::cook
