#pragma once

#include <span>

#include "driver/message.h"
#include "support/messages/row.h"
#include "tools/cook/inputs.h"

namespace hlslc::cook {

// Thrown when a cook cannot go on, as when its folder cannot be written.
struct CookError {
  MessageText message;
};

// Throws unless the `errno` value is zero.
void check_file_error(int error, std::string_view action, std::string_view path);
// Empty if the file cannot be read. Unlike a source, it may have any size.
std::string read_or_nothing(const std::string& path);

// A file that is named by its content.
struct StoredFile {
  Digest digest;
  bool is_module = false;  // or else JSON

  std::string name() const { return digest.text() + (is_module ? ".spv" : ".json"); }
  // Relative to the output folder.
  std::string path() const { return "modules/" + name(); }
};

// What a permutation compiled to.
struct Product {
  std::vector<Digest> modules;  // one, unless it is an effect
  Digest reflection;
  Digest effect;  // the effect's manifest

  auto operator<=>(const Product&) const = default;
  std::vector<StoredFile> files() const;
  void encode(Encoder& encoder) const;
};

// Interns products, so that they can be compared by address. Thread-safe.
class Products {
 public:
  const Product* intern(Product product);
  const Product* decode(Decoder& decoder);
  const std::string* intern_footprint(std::string footprint);

 private:
  std::mutex mutex_;
  std::set<Product> products_;
  std::set<std::string> footprints_;
};

// How to tell that a product still holds after its sources have changed. Empty if nothing but equal sources will do.
struct Evidence {
  Digest fingerprint;                      // of the arguments but the macros, and of what the entry point reaches
  const std::string* footprint = nullptr;  // see driver::Products
};

// What is kept for each permutation.
struct Cooked {
  Digest key;                         // of the compiler and all its arguments
  const Product* product = nullptr;   // null if it did not compile
  const InputList* inputs = nullptr;  // null then too, or if it came from a shard
  bool is_stale = false;              // it failed, and the product is an earlier cook's
  Evidence evidence;
};

// In the order of their first use.
std::vector<const Product*> distinct_products(std::span<const Cooked> cooked);
std::vector<StoredFile> distinct_files(std::span<const Product* const> products);

// The result of one compilation.
struct Outcome {
  const Product* product = nullptr;
  const InputList* inputs = nullptr;
  std::vector<driver::Message> messages;
  Evidence evidence;
};

// Numbers things from 1 in the order of their first use. Null is 0.
template <typename T>
class Numbering {
 public:
  size_t number_of(const T* thing) {
    if (!thing) return 0;
    const auto [entry, is_new] = numbers_.try_emplace(thing, things_.size() + 1);
    if (is_new) things_.push_back(thing);
    return entry->second;
  }

  const std::vector<const T*>& things() const { return things_; }

 private:
  std::unordered_map<const T*, size_t> numbers_;
  std::vector<const T*> things_;
};

// The inverse of `Numbering::number_of`. Null for 0 or a number out of range.
template <typename T>
const T* thing_numbered(const std::vector<const T*>& things, size_t number) {
  return number >= 1 && number <= things.size() ? things[number - 1] : nullptr;
}

}  // namespace hlslc::cook
