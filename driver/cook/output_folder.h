#pragma once

#include <set>
#include <unordered_map>

#include "driver/cook/inputs.h"

namespace hlslc::cook {

// What a permutation compiled to, and from what.
struct Product {
  Digest module;
  Digest reflection;
  const InputList* inputs = nullptr;  // null if it did not compile
};

struct KeyedProduct {
  Digest key;  // of the compiler and all its arguments
  Product product;
};

// Thrown when the folder cannot be read or written.
struct OutputError {
  std::string text;
};

// A cook's folder, locked against other cooks. Modules and reflection are named by their content and appear whole, so
// whatever an interrupted cook leaves behind is either right or unused.
class OutputFolder {
 public:
  explicit OutputFolder(std::string path);

  static std::string module_name(const Digest& digest) { return "modules/" + digest.text() + ".spv"; }
  static std::string reflection_name(const Digest& digest) { return "modules/" + digest.text() + ".json"; }

  // The last cook's products whose inputs and files are still the same. A damaged record gives none.
  std::unordered_map<Digest, Product, Digest::Hash> recall(Inputs& inputs);

  // Any thread may call this.
  void store(const std::string& name, std::string_view bytes);
  std::string read(const std::string& name) const;
  // Leaves the file alone if it already holds the bytes, so that what depends on it is not rebuilt.
  void write(const std::string& name, std::string_view bytes) const;

  // Records the products, and removes the modules and the blobs of earlier cooks that are not among them.
  void finish(const std::vector<KeyedProduct>& products, const std::set<std::string>& blobs);

 private:
  bool is_intact(const std::string& name, const Digest& digest);

  std::string path_;
  platform::FileLock lock_;
  std::mutex mutex_;
  std::unordered_map<std::string, bool> stored_;  // whether each file that was looked at is intact
  std::vector<std::string> old_blobs_;
};

}  // namespace hlslc::cook
