#include "tools/cook/product.h"

#include <unordered_set>

#include "support/messages/cook.h"
#include "support/platform_streams.h"

namespace hlslc::cook {

void check_file_error(int error, std::string_view action, std::string_view path) {
  if (error != 0) throw CookError{msg::file_operation_failed(action, path, platform::describe_error(error))};
}

std::string read_or_nothing(const std::string& path) {
  const std::optional<platform::FileStamp> stamp = platform::stamp_file(path);
  platform::FileStream file;
  if (!stamp || file.open_to_read(path) != 0) return {};
  std::string bytes(stamp->size, '\0');
  for (size_t size = 0; size < bytes.size();) {
    std::span<char> piece(bytes.data() + size, std::min(bytes.size() - size, platform::kLargestFile));
    if (file.read_some(piece) != 0 || piece.empty()) return {};
    size += piece.size();
  }
  return bytes;
}

std::vector<StoredFile> Product::files() const {
  std::vector<StoredFile> all{{reflection}};
  if (effect) all.push_back({effect});
  for (const Digest& module : modules) all.push_back({module, true});
  return all;
}

void Product::encode(Encoder& encoder) const {
  encoder.put_number(modules.size());
  for (const Digest& module : modules) encoder.put_digest(module);
  encoder.put_digest(reflection);
  encoder.put_digest(effect);
}

const Product* Products::intern(Product product) {
  const std::lock_guard lock(mutex_);
  return &*products_.insert(std::move(product)).first;
}

const std::string* Products::intern_footprint(std::string footprint) {
  const std::lock_guard lock(mutex_);
  return &*footprints_.insert(std::move(footprint)).first;
}

const Product* Products::decode(Decoder& decoder) {
  Product product;
  product.modules.resize(decoder.get_count());
  for (Digest& module : product.modules) module = decoder.get_digest();
  product.reflection = decoder.get_digest();
  product.effect = decoder.get_digest();
  return product.effect || product.modules.size() == 1 ? intern(std::move(product)) : nullptr;
}

std::vector<const Product*> distinct_products(std::span<const Cooked> cooked) {
  Numbering<Product> numbering;
  for (const Cooked& permutation : cooked) numbering.number_of(permutation.product);
  return numbering.things();
}

std::vector<StoredFile> distinct_files(std::span<const Product* const> products) {
  std::unordered_set<Digest, Digest::Hash> seen;
  std::vector<StoredFile> files;
  for (const Product* product : products) {
    for (const StoredFile& file : product->files()) {
      if (seen.insert(file.digest).second) files.push_back(file);
    }
  }
  return files;
}

}  // namespace hlslc::cook
