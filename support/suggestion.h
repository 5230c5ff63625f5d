#pragma once

#include <cstddef>
#include <string_view>

namespace hlslc {

// Finds the known name that a misspelt one most likely meant. The texts must outlive it.
class Suggester {
 public:
  explicit Suggester(std::string_view wrong);

  void consider(std::string_view candidate);
  // The closest candidate, and the first of those in a tie. Empty if none is close enough to suggest.
  std::string_view best() const { return best_; }
  // Whether `best` is near enough to be applied unread: one slip in a name that is not very short.
  bool is_sure() const;

 private:
  std::string_view wrong_;
  std::string_view best_;
  size_t cost_to_beat_;
};

}  // namespace hlslc
