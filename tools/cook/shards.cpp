#include "tools/cook/shards.h"

#include "driver/version.h"
#include "support/messages/cook.h"
#include "support/path.h"
#include "tools/cook/parallel.h"

namespace hlslc::cook {
namespace {

constexpr std::string_view kShardIndexName = "shard.index";
constexpr std::string_view kShardLabel = "hlslc cook shard 2";

// What the merge must agree on with the shards.
Digest permutations_digest(const Job& job) { return digest_of(job.config.digest().text() + job.request.model); }

// What the shards must agree on with each other. It has the version but not the executable's digest, so that a farm may
// mix operating systems.
Digest options_digest(const Request& request, uint32_t shard_count) {
  Encoder encoder;
  encoder.put_text(driver::version());
  for (const std::string& flag : request.flags) encoder.put_text(flag);
  encoder.put_number(shard_count);
  return digest_of(encoder.bytes);
}

std::map<std::string, Digest> sources_of(std::span<const Cooked> cooked) {
  Numbering<InputList> lists;
  for (const Cooked& permutation : cooked) lists.number_of(permutation.inputs);
  std::map<std::string, Digest> sources;
  for (const InputList* list : lists.things()) {
    for (const Input* input : *list) {
      if (!input->is_folder) sources[input->path] = input->digest;
    }
  }
  return sources;
}

std::string encode_shard_index(const Job& job, std::span<const Cooked> cooked) {
  Encoder encoder;
  encoder.put_digest(permutations_digest(job));
  encoder.put_digest(options_digest(job.request, job.request.shard->count));
  encoder.put_number(job.request.shard->number);
  encoder.put_number(job.request.shard->count);
  encoder.put_number(job.request.compiler.options.validate ? 1 : 0);
  const std::map<std::string, Digest> sources = sources_of(cooked);
  encoder.put_number(sources.size());
  for (const auto& [path, digest] : sources) {
    encoder.put_text(path);
    encoder.put_digest(digest);
  }
  Numbering<Product> products;
  Encoder numbers;
  for (const Cooked& permutation : cooked) numbers.put_number(products.number_of(permutation.product));
  encoder.put_number(products.things().size());
  for (const Product* product : products.things()) product->encode(encoder);
  encoder.bytes += numbers.bytes;
  return encoder.seal(kShardLabel);
}

class Merge {
 public:
  explicit Merge(const Job& job) : job_(job) { result_.cooked.resize(job.count); }

  BatchResult run(std::vector<driver::Message>& messages) {
    for (const std::string& folder : job_.request.merged_folders) add(folder);
    for (uint32_t number = 1; number <= shard_count_; ++number) {
      if (!folders_.contains(number)) throw CookError{msg::shard_missing(number, shard_count_)};
    }
    check_sources_here();
    const driver::CommandLine& compiler = job_.request.compiler;
    if (compiler.flags.size() > compiler.count_of("-D") && options_ != options_digest(job_.request, shard_count_)) {
      messages.push_back(driver::make_message(msg::merge_options_without_effect));
    }
    for (size_t i = 0; i < result_.cooked.size(); ++i) {
      if (result_.cooked[i].product) {
        ++result_.counts.merged;
      } else {
        note_failure(i);
      }
    }
    return std::move(result_);
  }

 private:
  void add(const std::string& folder) {
    const std::string path = join_path(folder, kShardIndexName);
    if (!platform::stamp_file(path)) throw CookError{msg::not_a_shard(folder)};
    const std::string bytes = read_or_nothing(path);
    std::optional<Decoder> decoder = Decoder::unseal(bytes, kShardLabel);
    if (!decoder) throw CookError{msg::shard_unreadable(path)};
    const Shard shard = read_identity(*decoder, folder);
    check_sources(*decoder, folder);
    std::vector<const Product*> products(decoder->get_count());
    for (const Product*& product : products) product = job_.products.decode(*decoder);
    const size_t first = shard.first(job_.count);
    const std::span<Cooked> cooked = std::span(result_.cooked).subspan(first, shard.end(job_.count) - first);
    for (Cooked& permutation : cooked) permutation.product = thing_numbered(products, decoder->get_number());
    copy_files(folder, distinct_files(distinct_products(cooked)));
  }

  Shard read_identity(Decoder& decoder, const std::string& folder) {
    if (decoder.get_digest() != permutations_digest(job_)) throw CookError{msg::shard_of_other_config(folder)};
    const Digest options = decoder.get_digest();
    const Shard shard{decoder.get_number(), decoder.get_number()};
    if (shard.number == 0 || shard.number > shard.count) throw CookError{msg::shard_damaged(folder)};
    if (decoder.get_number() == 0 && job_.request.compiler.options.validate)
      throw CookError{msg::shard_not_validated(folder)};
    if (folders_.empty()) std::tie(options_, shard_count_) = std::tie(options, shard.count);
    if (options != options_) {
      throw CookError{msg::shard_options_differ(folders_.begin()->second, folder)};
    }
    if (const auto [other, is_new] = folders_.try_emplace(shard.number, folder); !is_new)
      throw CookError{msg::shard_repeated(other->second, folder, shard.number)};
    return shard;
  }

  void check_sources(Decoder& decoder, const std::string& folder) {
    for (size_t count = decoder.get_count(); count > 0; --count) {
      const std::string path = decoder.get_text();
      const Digest digest = decoder.get_digest();
      if (sources_.try_emplace(path, digest).first->second != digest)
        throw CookError{msg::shard_sources_differ(folder, path)};
    }
  }

  // A merge does not need the sources. If they are present, they must match, which catches shards left from an earlier
  // cook.
  void check_sources_here() {
    for (const auto& [path, digest] : sources_) {
      if (const Input& input = job_.inputs.read(path, false); input.file && input.digest != digest)
        throw CookError{msg::changed_since_shards(path)};
    }
  }

  void copy_files(const std::string& folder, const std::vector<StoredFile>& files) {
    run_tasks(files.size(), job_.request.thread_count, [&](size_t index, uint32_t) {
      const std::string path = join_path(folder, files[index].path());
      std::string bytes;
      check_file_error(platform::read_file(path, bytes), "read", path);
      if (digest_of(bytes) != files[index].digest) throw CookError{msg::shard_damaged(path)};
      job_.folder.store(files[index], bytes);
      return true;
    });
  }

  void note_failure(size_t index) {
    if (result_.counts.failed++ == 0)
      result_.messages.push_back({{driver::make_message(msg::shard_incomplete)}, {index}});
    ++result_.messages[0].count;
  }

  const Job& job_;
  BatchResult result_;
  Digest options_;
  uint32_t shard_count_ = 0;
  std::map<uint32_t, std::string> folders_;
  std::map<std::string, Digest> sources_;
};

}  // namespace

GatheredFile plan_shard_index(const Job& job, std::span<const Cooked> cooked) {
  return {std::string(kShardIndexName), [&job, cooked](const Sink& sink) { sink(encode_shard_index(job, cooked)); }};
}

BatchResult merge_shards(const Job& job, std::vector<driver::Message>& messages) { return Merge(job).run(messages); }

}  // namespace hlslc::cook
