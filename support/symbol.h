#pragma once

#include <string_view>
#include <vector>

#include "support/arena.h"
#include "support/hash_index.h"
#include "support/id.h"

namespace hlslc {

// An interned string. Indices are dense, so side tables are vectors. The empty string is `Symbol{}`.
using Symbol = Id<struct SymbolTag>;

class SymbolTable {
 public:
  Symbol intern(std::string_view text);
  std::string_view text(Symbol symbol) const { return texts_[symbol.index]; }
  // One more than the largest index.
  size_t size() const { return texts_.size(); }

 private:
  Arena storage_;
  std::vector<std::string_view> texts_{std::string_view{}};
  HashIndex index_;
};

}  // namespace hlslc
