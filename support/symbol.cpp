#include "support/symbol.h"

#include <functional>

namespace hlslc {

Symbol SymbolTable::intern(std::string_view text) {
  if (text.empty()) return {};
  const uint64_t hash = std::hash<std::string_view>{}(text);
  if (const uint32_t found = index_.find(hash, [&](uint32_t id) { return texts_[id] == text; })) return {found};
  const auto id = static_cast<uint32_t>(texts_.size());
  texts_.push_back(storage_.copy_text(text));
  index_.insert(hash, id);
  return {id};
}

}  // namespace hlslc
