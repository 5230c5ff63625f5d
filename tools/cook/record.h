#pragma once

#include "tools/cook/product.h"

namespace hlslc::cook {

// What the last cook into a folder did. Nothing in it is believed without looking at the files that it names.
struct Record {
  Digest request;                          // of everything that was asked for, if all of it succeeded
  std::map<std::string, Digest> gathered;  // the manifest, the pack, the blobs and the headers
  std::vector<Cooked> cooked;
};

std::string encode_record(const Record& record);
// Permutations whose inputs have changed are left without a product. A damaged record is empty.
Record decode_record(std::string_view bytes, Inputs& inputs, Products& products);

}  // namespace hlslc::cook
