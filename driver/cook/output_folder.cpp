#include "driver/cook/output_folder.h"

#include <cstring>
#include <unordered_set>
#include <utility>

#include "driver/cook/config.h"
#include "support/path.h"

namespace hlslc::cook {
namespace {

// The record is a digest of the rest, this line, the blobs, the lists of inputs, and the products.
constexpr std::string_view kRecordVersion = "hlslc cook record 1";
constexpr const char* kRecordName = ".hlslc/record";

struct RecordWriter {
  template <typename T>
  void put(const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void put_count(size_t count) { put(static_cast<uint32_t>(count)); }
  void put_text(std::string_view text) {
    put_count(text.size());
    bytes += text;
  }

  std::string bytes;
};

// Reading past the end gives zeros.
struct RecordReader {
  std::string_view take(size_t size) {
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(taken.size());
    return taken;
  }
  template <typename T>
  T get() {
    T value{};
    if (const std::string_view bytes = take(sizeof value); bytes.size() == sizeof value)
      std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }
  size_t get_count() {
    const size_t count = get<uint32_t>();
    return std::min(count, rest.size());
  }
  std::string get_text() { return std::string(take(get_count())); }

  std::string_view rest;
};

// Null if any of the inputs has changed.
const InputList* read_input_list(RecordReader& reader, Inputs& inputs) {
  InputList list(reader.get_count());
  bool unchanged = true;
  for (const Input*& input : list) {
    const std::string path = reader.get_text();
    input = &inputs.read(path, reader.get<uint8_t>() != 0);
    unchanged &= input->digest == reader.get<Digest>();
  }
  return unchanged ? &inputs.intern(std::move(list)) : nullptr;
}

std::string make_record(const std::vector<KeyedProduct>& products, const std::set<std::string>& blobs) {
  RecordWriter lists;
  RecordWriter entries;
  std::unordered_map<const InputList*, size_t> list_numbers;
  for (const auto& [key, product] : products) {
    if (!product.inputs) continue;
    const auto [number, is_new] = list_numbers.try_emplace(product.inputs, list_numbers.size());
    entries.put(key);
    entries.put(product.module);
    entries.put(product.reflection);
    entries.put_count(number->second);
    if (!is_new) continue;
    lists.put_count(product.inputs->size());
    for (const Input* input : *product.inputs) {
      lists.put_text(input->path);
      lists.put(static_cast<uint8_t>(input->is_folder));
      lists.put(input->digest);
    }
  }
  RecordWriter body;
  body.put_text(kRecordVersion);
  body.put_count(blobs.size());
  for (const std::string& blob : blobs) body.put_text(blob);
  body.put_count(list_numbers.size());
  body.bytes.append(lists.bytes).append(entries.bytes);
  RecordWriter record;
  record.put(digest_of(body.bytes));
  return record.bytes + body.bytes;
}

// Also true of the temporary files that a killed cook leaves.
bool is_named_by_content(std::string_view name) {
  constexpr size_t kDigits = 32;
  if (name.find_first_not_of("0123456789abcdef") != kDigits) return false;
  name.remove_prefix(kDigits);
  return name == ".spv" || name == ".json" || name.ends_with(".tmp");
}

void check(int error, std::string_view action, std::string_view path) {
  if (error != 0) throw OutputError{format_text("cannot {} '{}': {}", action, path, platform::describe_error(error))};
}

}  // namespace

OutputFolder::OutputFolder(std::string path) : path_(std::move(path)) {
  check(platform::create_folders(join_path(path_, ".hlslc")), "make the folder", path_);
  check(lock_.acquire(join_path(path_, ".hlslc/lock")), "lock", path_);
}

bool OutputFolder::is_intact(const std::string& name, const Digest& digest) {
  const auto [entry, is_new] = stored_.try_emplace(name);
  if (std::string bytes; is_new)
    entry->second = platform::read_file(join_path(path_, name), bytes) == 0 && digest_of(bytes) == digest;
  return entry->second;
}

std::unordered_map<Digest, Product, Digest::Hash> OutputFolder::recall(Inputs& inputs) {
  std::unordered_map<Digest, Product, Digest::Hash> products;
  std::string bytes;
  if (platform::read_file(join_path(path_, kRecordName), bytes) != 0) return products;
  RecordReader reader{bytes};
  const auto digest = reader.get<Digest>();
  if (digest != digest_of(reader.rest) || reader.get_text() != kRecordVersion) return products;

  old_blobs_.resize(reader.get_count());
  for (std::string& blob : old_blobs_) blob = reader.get_text();
  std::vector<const InputList*> lists(reader.get_count());
  for (const InputList*& list : lists) list = read_input_list(reader, inputs);
  while (!reader.rest.empty()) {
    const auto key = reader.get<Digest>();
    Product product{reader.get<Digest>(), reader.get<Digest>()};
    if (const auto list = reader.get<uint32_t>(); list < lists.size()) product.inputs = lists[list];
    if (product.inputs && is_intact(module_name(product.module), product.module) &&
        is_intact(reflection_name(product.reflection), product.reflection)) {
      products.emplace(key, product);
    }
  }
  return products;
}

// If the write fails, the whole cook does, so other threads need not wait for it.
void OutputFolder::store(const std::string& name, std::string_view bytes) {
  {
    const std::lock_guard lock(mutex_);
    if (std::exchange(stored_[name], true)) return;
  }
  write(name, bytes);
}

std::string OutputFolder::read(const std::string& name) const {
  const std::string path = join_path(path_, name);
  std::string bytes;
  check(platform::read_file(path, bytes), "read", path);
  return bytes;
}

void OutputFolder::write(const std::string& name, std::string_view bytes) const {
  const std::string path = join_path(path_, name);
  if (std::string old; platform::read_file(path, old) == 0 && old == bytes) return;
  check(platform::create_folders(std::string(folder_of(path))), "make the folder of", path);
  platform::AtomicFile file;
  check(file.write(path, bytes), "write", path);
  check(file.commit(), "write", path);
}

void OutputFolder::finish(const std::vector<KeyedProduct>& products, const std::set<std::string>& blobs) {
  for (const std::string& blob : old_blobs_) {
    if (!blobs.contains(blob) && stays_inside(blob)) platform::remove_file(join_path(path_, blob));
  }
  write(kRecordName, make_record(products, blobs));
  std::unordered_set<std::string> wanted;
  for (const auto& [key, product] : products) {
    if (product.inputs) wanted.insert({module_name(product.module), reflection_name(product.reflection)});
  }
  for (const std::string& file : platform::list_folder(join_path(path_, "modules"))) {
    const std::string name = "modules/" + file;
    if (is_named_by_content(file) && !wanted.contains(name)) platform::remove_file(join_path(path_, name));
  }
}

}  // namespace hlslc::cook
