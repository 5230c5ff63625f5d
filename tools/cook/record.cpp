#include "tools/cook/record.h"

#include <unordered_set>

namespace hlslc::cook {
namespace {

constexpr std::string_view kRecordLabel = "hlslc cook record 5";

}  // namespace

void add_new_products(std::vector<Cooked>& cooked, std::span<const Cooked> more) {
  std::unordered_set<Digest, Digest::Hash> known;
  for (const Cooked& permutation : cooked) {
    if (permutation.inputs) known.insert(permutation.key);
  }
  for (const Cooked& permutation : more) {
    if (permutation.product && known.insert(permutation.key).second) cooked.push_back(permutation);
  }
}

std::string encode_record(const Record& record) {
  Numbering<InputList> lists;
  Numbering<Product> products;
  Numbering<std::string> footprints;
  Encoder entries;
  entries.put_number(record.listed.size());
  for (const Listed& listed : record.listed) {
    entries.put_digest(listed.description);
    entries.put_number(products.number_of(listed.product));
  }
  for (const Cooked& cooked : record.cooked) {
    if (!cooked.inputs && !cooked.evidence.footprint) continue;
    entries.put_digest(cooked.key);
    entries.put_number(products.number_of(cooked.product));
    entries.put_number(lists.number_of(cooked.inputs));
    entries.put_digest(cooked.evidence.fingerprint);
    entries.put_number(footprints.number_of(cooked.evidence.footprint));
  }

  Encoder encoder;
  encoder.put_digest(record.request);
  encoder.put_number(record.gathered.size());
  for (const auto& [name, digest] : record.gathered) {
    encoder.put_text(name);
    encoder.put_digest(digest);
  }
  encoder.put_number(lists.things().size());
  for (const InputList* list : lists.things()) Inputs::encode(*list, encoder);
  encoder.put_number(products.things().size());
  for (const Product* product : products.things()) product->encode(encoder);
  encoder.put_number(footprints.things().size());
  for (const std::string* footprint : footprints.things()) encoder.put_text(*footprint);
  encoder.bytes += entries.bytes;
  return encoder.seal(kRecordLabel);
}

Record decode_record(std::string_view bytes, Inputs& inputs, Products& products) {
  std::optional<Decoder> decoder = Decoder::unseal(bytes, kRecordLabel);
  if (!decoder) return {};

  Record record{decoder->get_digest()};
  for (size_t count = decoder->get_count(); count > 0; --count) {
    std::string name = decoder->get_text();
    record.gathered.emplace(std::move(name), decoder->get_digest());
  }
  std::vector<const InputList*> lists(decoder->get_count());
  for (const InputList*& list : lists) list = inputs.decode(*decoder);
  std::vector<const Product*> known(decoder->get_count());
  for (const Product*& product : known) product = products.decode(*decoder);
  std::vector<const std::string*> footprints(decoder->get_count());
  for (const std::string*& footprint : footprints) footprint = products.intern_footprint(decoder->get_text());
  for (size_t count = decoder->get_count(); count > 0; --count) {
    const Listed listed{decoder->get_digest(), thing_numbered(known, decoder->get_number())};
    if (listed.product) record.listed.push_back(listed);
  }
  while (!decoder->rest.empty()) {
    const Cooked cooked{.key = decoder->get_digest(),
                        .product = thing_numbered(known, decoder->get_number()),
                        .inputs = thing_numbered(lists, decoder->get_number()),
                        .evidence = {decoder->get_digest(), thing_numbered(footprints, decoder->get_number())}};
    record.cooked.push_back(cooked.inputs || cooked.evidence.footprint ? cooked : Cooked{});
  }
  return record;
}

}  // namespace hlslc::cook
