#pragma once

#include <map>
#include <set>

#include "support/digest.h"

namespace hlslc::cook {

// Which cook an output folder belongs to.
struct Owner {
  std::string config;        // relative to the output folder, so that the whole project can move
  std::string written_path;  // the same with links unresolved, so that they can be repointed
  Digest permutations;
  uint32_t shard = 0;  // 0 for a whole cook

  static Owner of(const std::string& config, const Digest& permutations, uint32_t shard, const std::string& folder);
  // Whether `later` is this cook again, perhaps after its config was moved or renamed.
  bool continues_as(const Owner& later, const std::string& folder) const;
  std::string describe(const std::string& folder) const;
};

// What cooks have written into a folder under fixed names. Only these files may be replaced or removed.
struct Ledger {
  Owner owner;
  // For each name, the digests of every content that a cook may have left there. Entries are added before the file is
  // written, so an interrupted cook leaves nothing unlisted.
  std::map<std::string, std::set<Digest>> files;

  // A damaged ledger is empty.
  static Ledger decode(std::string_view bytes);
  std::string encode() const;

  bool lists(const std::string& name, const Digest& content) const;
  bool has_content() const;
};

}  // namespace hlslc::cook
