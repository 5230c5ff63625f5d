#include "support/suggestion.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace hlslc {
namespace {

constexpr size_t kLongestName = 96;
constexpr size_t kCaseCost = 1;
constexpr size_t kEditCost = 8;

size_t substitution_cost(char a, char b) {
  if (a == b) return 0;
  return to_ascii_lower(a) == to_ascii_lower(b) ? kCaseCost : kEditCost;
}

// Edit distance, in which swapping two neighbours is one edit and a change of case is much less than one.
size_t edit_cost(std::string_view a, std::string_view b) {
  std::array<std::array<size_t, kLongestName + 1>, 3> rows;
  for (size_t j = 0; j <= b.size(); ++j) rows[0][j] = j * kEditCost;
  for (size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i - 1) % 3];
    row[0] = i * kEditCost;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min(std::min(above[j], row[j - 1]) + kEditCost, above[j - 1] + substitution_cost(a[i - 1], b[j - 1]));
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + kEditCost);
    }
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

// A third of the letters may be wrong.
Suggester::Suggester(std::string_view wrong) : wrong_(wrong), cost_to_beat_((wrong.size() / 3 + 1) * kEditCost) {}

bool Suggester::is_sure() const { return !best_.empty() && wrong_.size() > 3 && cost_to_beat_ <= kEditCost; }

void Suggester::consider(std::string_view candidate) {
  const size_t longer = std::max(candidate.size(), wrong_.size());
  const size_t shorter = std::min(candidate.size(), wrong_.size());
  if (longer > kLongestName || (longer - shorter) * kEditCost >= cost_to_beat_ || candidate == wrong_) return;
  const size_t cost = edit_cost(wrong_, candidate);
  if (cost >= cost_to_beat_) return;
  best_ = candidate;
  cost_to_beat_ = cost;
}

}  // namespace hlslc
