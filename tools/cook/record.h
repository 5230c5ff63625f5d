#pragma once

#include "tools/cook/product.h"

namespace hlslc::cook {

// One entry of the manifest.
struct Listed {
  Digest description;  // of the permutation's file, entry point, profile, suffix and defines
  const Product* product;
};

// What the last cook into a folder did. Everything in it is checked against the files that it names before use.
struct Record {
  Digest request;                          // of the whole request; none unless all of it succeeded
  std::map<std::string, Digest> gathered;  // the manifest, the pack, the blobs and the headers
  std::vector<Cooked> cooked;
  std::vector<Listed> listed;  // unlike `cooked`, these outlast a change to the inputs
};

// Appends those of `more` that have a product, and a key that `cooked` has no product for.
void add_new_products(std::vector<Cooked>& cooked, std::span<const Cooked> more);

std::string encode_record(const Record& record);
// A permutation whose inputs have changed is left without them, and without a product unless it has a fingerprint. A
// damaged record is empty.
Record decode_record(std::string_view bytes, Inputs& inputs, Products& products);

}  // namespace hlslc::cook
