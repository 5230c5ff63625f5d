#include "tools/lsp/workspace/include_graph.h"

#include "support/path.h"

namespace hlslc::lsp {

IncludeGraph::IncludeGraph(const std::set<std::string>& roots, Files& files, const Listing& listing) {
  std::vector<std::string> waiting(roots.rbegin(), roots.rend());
  while (!waiting.empty()) {
    const TextPtr text = files.read(listing.resolve(waiting.back()));
    waiting.pop_back();
    if (!text || !texts_.emplace(text->path, text).second) continue;
    for (const std::string& name : text->included_names()) {
      const std::string beside = listing.resolve(join_path(folder_of(text->path), name));
      const bool is_beside = !listing.has_other_case(beside) && files.read(beside);
      for (const std::string& path : is_beside ? std::vector{beside} : listing.find_included(name, text->path)) {
        includers_.emplace(listing.resolve(path), text->path);
        waiting.push_back(path);
      }
    }
  }
}

std::vector<std::string> IncludeGraph::includers_of(const std::string& path) const {
  std::vector<std::string> found{path};
  std::set<std::string> seen{path};
  for (size_t i = 0; i < found.size(); ++i) {
    const auto [first, end] = includers_.equal_range(found[i]);
    for (auto entry = first; entry != end; ++entry) {
      if (seen.insert(entry->second).second) found.push_back(entry->second);
    }
  }
  return found;
}

}  // namespace hlslc::lsp
