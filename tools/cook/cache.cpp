#include "tools/cook/cache.h"

namespace hlslc::cook {
namespace {

// Enough for several version-control branches to share a cache without evicting each other's results.
constexpr size_t kMostVariants = 8;

std::string entry_label(const Digest& key) { return "hlslc cache entry 3 " + key.text(); }

// The newest comes first.
std::vector<std::string> read_variants(const CacheFolder& folder, const Digest& key) {
  const std::string bytes = folder.read(key, CacheFolder::Kind::Entry);
  std::optional<Decoder> decoder = Decoder::unseal(bytes, entry_label(key));
  std::vector<std::string> variants;
  while (decoder && !decoder->rest.empty()) variants.push_back(decoder->get_text());
  return variants;
}

std::string encode_messages(std::span<const driver::Message> messages) {
  Encoder encoder;
  for (const driver::Message& message : messages) {
    encoder.put_number(static_cast<uint32_t>(message.severity));
    for (const auto* text : {&message.text, &message.id, &message.warning_name, &message.file, &message.excerpt})
      encoder.put_text(*text);
    for (const uint32_t number : {message.line, message.column, message.end_column, message.excerpt_column})
      encoder.put_number(number);
    encoder.put_number(message.included_from.size());
    for (const driver::Inclusion& inclusion : message.included_from) {
      encoder.put_text(inclusion.file);
      encoder.put_number(inclusion.line);
    }
    encoder.put_number(message.lists_fix);
    encoder.put_number(message.fix.size());
    for (const driver::Replacement& edit : message.fix) {
      for (const uint32_t number : {edit.line, edit.column, edit.end_line, edit.end_column}) encoder.put_number(number);
      encoder.put_text(edit.text);
    }
  }
  return encoder.bytes;
}

std::vector<driver::Message> decode_messages(Decoder decoder) {
  std::vector<driver::Message> messages;
  while (!decoder.rest.empty()) {
    driver::Message& message = messages.emplace_back();
    message.severity = static_cast<Severity>(decoder.get_number());
    for (auto* text : {&message.text, &message.id, &message.warning_name, &message.file, &message.excerpt})
      *text = decoder.get_text();
    for (uint32_t* number : {&message.line, &message.column, &message.end_column, &message.excerpt_column})
      *number = decoder.get_number();
    message.included_from.resize(decoder.get_count());
    for (driver::Inclusion& inclusion : message.included_from) inclusion = {decoder.get_text(), decoder.get_number()};
    message.lists_fix = decoder.get_number() != 0;
    message.fix.resize(decoder.get_count());
    for (driver::Replacement& edit : message.fix) {
      for (uint32_t* number : {&edit.line, &edit.column, &edit.end_line, &edit.end_column})
        *number = decoder.get_number();
      edit.text = decoder.get_text();
    }
  }
  return messages;
}

}  // namespace

std::optional<Outcome> Cache::find(const Digest& key) {
  for (const std::string& variant : read_variants(folder_, key)) {
    std::optional<Outcome> outcome = use_variant(variant);
    if (!outcome) continue;
    folder_.note_use(key, CacheFolder::Kind::Entry);
    return outcome;
  }
  return std::nullopt;
}

std::optional<Outcome> Cache::use_variant(std::string_view variant) {
  Decoder decoder{variant};
  Outcome outcome{.inputs = find_inputs(decoder.get_digest())};
  if (!outcome.inputs) return std::nullopt;
  if (const Digest messages = decoder.get_digest()) {
    const std::optional<std::string> bytes = read_content(messages);
    if (!bytes) return std::nullopt;
    outcome.messages = decode_messages({*bytes});
  }
  const Digest fingerprint = decoder.get_digest();
  if (const Digest footprint = decoder.get_digest()) {
    std::optional<std::string> bytes = read_content(footprint);
    if (!bytes) return std::nullopt;
    outcome.evidence = {fingerprint, products_.intern_footprint(std::move(*bytes))};
  }
  outcome.product = products_.decode(decoder);
  const auto is_fetched = [&](const StoredFile& file) { return fetch(file); };
  if (!outcome.product || !std::ranges::all_of(outcome.product->files(), is_fetched)) return std::nullopt;
  return outcome;
}

std::optional<std::string> Cache::read_content(const Digest& digest) {
  std::string bytes = folder_.read(digest, CacheFolder::Kind::Content);
  if (digest_of(bytes) != digest) return std::nullopt;
  folder_.note_use(digest, CacheFolder::Kind::Content);
  return bytes;
}

const InputList* Cache::find_inputs(const Digest& digest) {
  if (const std::lock_guard lock(mutex_); found_inputs_.contains(digest)) return found_inputs_[digest];
  const std::optional<std::string> bytes = read_content(digest);
  if (!bytes) return nullptr;
  Decoder decoder{*bytes};
  const InputList* list = inputs_.decode(decoder);
  const std::lock_guard lock(mutex_);
  return found_inputs_[digest] = list;
}

bool Cache::fetch(const StoredFile& file) {
  if (const std::lock_guard lock(mutex_); fetched_.contains(file.digest)) return true;
  const std::optional<std::string> bytes = read_content(file.digest);
  if (!bytes) return false;
  output_.store(file, *bytes);
  const std::lock_guard lock(mutex_);
  fetched_.insert(file.digest);
  return true;
}

// An existing copy may be damaged, so it is verified rather than assumed good.
void Cache::add_content(const Digest& digest, std::string_view bytes) {
  if (const std::lock_guard lock(mutex_); !added_.insert(digest).second) return;
  if (!read_content(digest)) folder_.write(digest, CacheFolder::Kind::Content, bytes);
}

Digest Cache::add_inputs(const InputList& list) {
  if (const std::lock_guard lock(mutex_); added_inputs_.contains(&list)) return added_inputs_[&list];
  Encoder encoder;
  Inputs::encode(list, encoder);
  const Digest digest = digest_of(encoder.bytes);
  add_content(digest, encoder.bytes);
  const std::lock_guard lock(mutex_);
  return added_inputs_[&list] = digest;
}

// When two cooks add to one entry at once, one variant is lost, which only costs a compilation.
void Cache::add(const Digest& key, const Outcome& outcome) {
  const auto add_if_any = [&](std::string_view bytes) {
    const Digest digest = bytes.empty() ? Digest{} : digest_of(bytes);
    if (digest) add_content(digest, bytes);
    return digest;
  };
  Encoder variant;
  variant.put_digest(add_inputs(*outcome.inputs));
  variant.put_digest(add_if_any(encode_messages(outcome.messages)));
  variant.put_digest(outcome.evidence.fingerprint);
  variant.put_digest(outcome.evidence.footprint ? add_if_any(*outcome.evidence.footprint) : Digest{});
  outcome.product->encode(variant);

  std::vector<std::string> variants = read_variants(folder_, key);
  if (std::ranges::count(variants, variant.bytes) > 0) return folder_.note_use(key, CacheFolder::Kind::Entry);
  variants.insert(variants.begin(), std::move(variant.bytes));
  variants.resize(std::min(variants.size(), kMostVariants));
  Encoder entry;
  for (const std::string& kept : variants) entry.put_text(kept);
  folder_.write(key, CacheFolder::Kind::Entry, entry.seal(entry_label(key)));
}

}  // namespace hlslc::cook
