#include "support/any_case.h"

#include "support/path.h"
#include "support/text.h"

namespace hlslc {

std::vector<std::string> paths_in_any_case(FileSystem& file_system, std::string_view folder, std::string_view name) {
  constexpr size_t kMostCandidates = 64;
  const std::string wanted = join_path({}, name);
  std::vector<std::string> candidates{wanted.starts_with('/') ? "/" : std::string(folder)};
  for (std::string_view rest = wanted; !rest.empty() && !candidates.empty();) {
    const std::string_view part = take_until(rest, '/');
    if (part.empty()) continue;
    std::vector<std::string> longer;
    for (const std::string& parent : candidates) {
      for (const std::string& entry : file_system.list(parent.empty() ? "." : parent)) {
        if (same_but_for_case(entry, part) && longer.size() < kMostCandidates)
          longer.push_back(join_path(parent, entry));
      }
    }
    candidates = std::move(longer);
  }
  return candidates;
}

}  // namespace hlslc
