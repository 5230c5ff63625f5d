#include "tools/cook/pack_writer.h"

#include "hlslc/pack.h"
#include "support/messages/cook.h"

namespace hlslc::cook {
namespace {

uint64_t padded(uint64_t size) { return (size + 7) / 8 * 8; }

// Computes the whole layout before it writes, so that it never holds more than one module in memory.
class PackWriter {
 public:
  PackWriter(const Job& job, std::span<const Cooked> cooked, const Sink& sink)
      : job_(job),
        cooked_(cooked),
        sink_(sink),
        products_(distinct_products(cooked)),
        files_(distinct_files(products_)) {}

  void run() {
    make_rows();
    place_tables_and_files();
    write_index();
    for (size_t i = 0; i < cooked_.size(); ++i) {
      if (cooked_[i].product) emit(key_of(job_.config[i]));
    }
    pad();
    for (const Product* product : products_) write_table(*product);
    for (const StoredFile& file : files_) {
      emit(job_.folder.read(file));
      if (!file.is_module) emit({"\0", 1});
      pad();
    }
    Encoder checksum;
    checksum.put_number(checksum_, 8);
    sink_(checksum.bytes);
  }

 private:
  struct Row {
    uint64_t hash;
    uint64_t key_offset;
    size_t key_size;
    const Product* product;
  };

  struct Span {
    uint64_t offset;
    uint64_t size;
  };

  std::string key_of(Permutation permutation) const {
    std::string key = permutation.file + '\0' + permutation.entry + '\0' + permutation.suffix + '\0';
    key.append(permutation.profile(job_.request.model)).push_back('\0');
    std::sort(permutation.defines.begin(), permutation.defines.end());
    for (const std::string& define : permutation.defines) key.append(define).push_back('\0');
    return key;
  }

  static uint64_t hash_of(const Permutation& permutation) {
    std::vector<const char*> defines;
    for (const std::string& define : permutation.defines) defines.push_back(define.c_str());
    const hlslc_pack_key key{.file = permutation.file.c_str(),
                             .entry = permutation.entry.c_str(),
                             .defines = defines.data(),
                             .define_count = defines.size(),
                             .suffix = permutation.suffix.c_str()};
    return hlslc_pack_hash_key_(&key);
  }

  void make_rows() {
    const auto row_count = static_cast<uint64_t>(std::ranges::count_if(cooked_, &Cooked::product));
    size_ = HLSLC_PACK_HEADER_ + row_count * HLSLC_PACK_ROW_;
    std::unordered_map<Digest, const Product*, Digest::Hash> by_key;
    for (size_t i = 0; i < cooked_.size(); ++i) {
      const Product* product = cooked_[i].product;
      if (!product) continue;
      const Permutation permutation = job_.config[i];
      const std::string key = key_of(permutation);
      if (by_key.try_emplace(digest_of(key), product).first->second != product) {
        throw CookError{msg::pack_key_repeated(permutation.line, job_.config.path())};
      }
      rows_.push_back({hash_of(permutation), size_, key.size(), product});
      size_ += key.size();
    }
    std::ranges::sort(rows_, {}, [](const Row& row) { return std::pair(row.hash, row.key_offset); });
  }

  void place_tables_and_files() {
    size_ = padded(size_);
    for (const Product* product : products_) {
      tables_[product] = size_;
      size_ += (2 + product->modules.size()) * HLSLC_PACK_SPAN_;
    }
    for (const StoredFile& file : files_) {
      const uint64_t size = job_.folder.size_of(file) + (file.is_module ? 0 : 1);
      spans_[file.digest] = {size_, size};
      size_ += padded(size);
    }
    // A shader with no effect manifest needs an empty C string. The version's top byte, at offset 11, is a zero that
    // serves.
    spans_[Digest{}] = {11, 1};
    size_ += HLSLC_PACK_CHECKSUM_;
  }

  void write_index() {
    Encoder header{HLSLC_PACK_MAGIC};
    header.put_number(HLSLC_PACK_VERSION);
    header.put_number(rows_.size());
    header.put_number(size_, 8);
    emit(header.bytes);
    for (const Row& row : rows_) {
      Encoder encoder;
      for (const uint64_t number : {row.hash, row.key_offset, tables_[row.product]}) encoder.put_number(number, 8);
      encoder.put_number(row.key_size);
      encoder.put_number(row.product->modules.size());
      emit(encoder.bytes);
    }
  }

  void write_table(const Product& product) {
    Encoder encoder;
    const auto put_span = [&](const Digest& digest) {
      encoder.put_number(spans_[digest].offset, 8);
      encoder.put_number(spans_[digest].size, 8);
    };
    put_span(product.reflection);
    put_span(product.effect);
    for (const Digest& module : product.modules) put_span(module);
    emit(encoder.bytes);
  }

  void emit(std::string_view bytes) {
    checksum_ = hlslc_pack_hash_(checksum_, bytes.data(), bytes.size());
    written_ += bytes.size();
    sink_(bytes);
  }

  void pad() { emit(std::string(padded(written_) - written_, '\0')); }

  const Job& job_;
  std::span<const Cooked> cooked_;
  const Sink& sink_;
  const std::vector<const Product*> products_;
  const std::vector<StoredFile> files_;
  std::vector<Row> rows_;
  std::unordered_map<const Product*, uint64_t> tables_;
  std::unordered_map<Digest, Span, Digest::Hash> spans_;
  uint64_t size_ = 0;
  uint64_t written_ = 0;
  uint64_t checksum_ = HLSLC_PACK_SEED_;
};

}  // namespace

void write_pack(const Job& job, std::span<const Cooked> cooked, const Sink& sink) {
  PackWriter(job, cooked, sink).run();
}

}  // namespace hlslc::cook
