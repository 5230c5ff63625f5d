#include "tools/lsp/workspace/listing.h"

#include <algorithm>
#include <deque>

#include "support/path.h"
#include "support/platform_folders.h"
#include "support/text.h"

namespace hlslc::lsp {
namespace {

// An editor that is started in a home folder must not wait for all of it. Shallow folders are listed first.
constexpr size_t kMostEntries = 200'000;
// Listing takes at most this share of the time.
constexpr int kRestPerListing = 20;

constexpr std::string_view kShaderExtensions[] = {"hlsl", "fx",  "usf",  "compute", "vsh",  "psh", "csh", "gsh",
                                                  "hsh",  "dsh", "vert", "frag",    "comp", "vs",  "ps",  "gs"};
constexpr std::string_view kHeaderExtensions[] = {"hlsli", "fxh", "ush", "cginc", "hlslinc", "h", "hpp", "inc", "inl"};

bool has_extension(std::string_view path, std::span<const std::string_view> extensions) {
  return std::ranges::any_of(extensions,
                             [&](std::string_view one) { return same_but_for_case(extension_of(path), one); });
}

bool is_under(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (folder.ends_with('/') || path.substr(folder.size()).starts_with('/'));
}

std::string lower_case_name(std::string_view path) {
  std::string name(file_name_of(path));
  std::ranges::transform(name, name.begin(), to_ascii_lower);
  return name;
}

}  // namespace

std::string canonical_path(std::string_view path) {
  std::string simple = simplify_path(path);
  if (simple.size() > 1 && simple[1] == ':' && is_ascii_letter(simple[0])) simple[0] &= ~('a' - 'A');
  if (simple.size() == 2 && simple[1] == ':') simple += '/';
  return simple;
}

std::string_view extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  return name.find('.') == name.npos ? "" : name.substr(name.rfind('.') + 1);
}

bool is_shader_path(std::string_view path) { return has_extension(path, kShaderExtensions); }
bool is_source_path(std::string_view path) { return is_shader_path(path) || has_extension(path, kHeaderExtensions); }

size_t nearness(std::string_view a, std::string_view b) {
  return static_cast<size_t>(std::count(a.begin(), std::ranges::mismatch(a, b).in1, '/'));
}

void Listing::add_root(const std::string& folder) {
  roots_.insert(folder);
  next_refresh_ = {};
}

void Listing::remove_root(const std::string& folder) {
  roots_.erase(folder);
  next_refresh_ = {};
}

void Listing::set_open_files(std::set<std::string> paths) {
  if (!std::ranges::all_of(paths, [&](const std::string& path) { return holds(path); })) next_refresh_ = {};
  open_files_ = std::move(paths);
  for (const std::string& path : open_files_) add_file(path);
}

bool Listing::holds(std::string_view path) const {
  return std::ranges::any_of(roots_, [&](const std::string& root) { return is_under(path, root); }) ||
         std::ranges::any_of(open_files_, [&](const std::string& open) { return folder_of(open) == folder_of(path); });
}

void Listing::refresh(bool is_forced) {
  const Clock::time_point start = Clock::now();
  if (!is_forced && start < next_refresh_) return;
  sources_.clear();
  configs_.clear();
  sources_by_name_.clear();
  std::set<std::string> loose_folders;
  for (const std::string& path : open_files_) {
    add_file(path);
    if (std::ranges::none_of(roots_, [&](const std::string& root) { return is_under(path, root); }))
      loose_folders.emplace(folder_of(path));
  }
  size_t budget = kMostEntries;
  std::set<std::string> links;
  for (const std::string& folder : loose_folders) list(folder, false, budget, links);
  for (const std::string& root : roots_) list(root, true, budget, links);
  follow(links);
  const Clock::duration taken = Clock::now() - start;
  next_refresh_ = taken < std::chrono::milliseconds(10) ? start : start + kRestPerListing * taken;
}

void Listing::list(const std::string& root, bool descends, size_t& budget, std::set<std::string>& links) {
  for (std::deque<std::string> folders{root}; !folders.empty() && budget > 0; folders.pop_front()) {
    for (const platform::FolderEntry& entry : platform::list_entries(folders.front())) {
      budget -= budget > 0;
      if (entry.name.starts_with('.') || entry.name == "node_modules") continue;
      const std::string path = join_path(folders.front(), entry.name);
      if (!entry.is_folder) add_file(path);
      // A shader is compiled where its link is, with the headers and the flags of that folder.
      if (entry.is_link && !is_shader_path(path)) links.insert(path);
      if (entry.is_folder && descends) folders.push_back(path);
    }
  }
}

void Listing::follow(const std::set<std::string>& links) {
  aliases_.clear();
  std::map<std::string, std::string, std::less<>> known;  // by real path
  for (const std::string& root : roots_) {
    const std::string real = platform::real_path(root);
    if (real.empty() || !known.emplace(canonical_path(real), root).second) continue;
    if (!holds(canonical_path(real))) aliases_.emplace(canonical_path(real), root);
  }
  for (const std::string& link : links) {
    std::string real = platform::real_path(link);
    if (real.empty()) continue;
    real = canonical_path(real);
    std::string_view outer = real;
    while (!outer.empty() && !known.contains(outer))
      outer.remove_suffix(std::min(file_name_of(outer).size() + 1, outer.size()));
    if (!outer.empty()) {
      aliases_.emplace(link, known.find(outer)->second + real.substr(outer.size()));
    } else {
      known.emplace(real, link);
    }
  }
}

std::string Listing::resolve(std::string_view path) const {
  std::string plain = canonical_path(path);
  if (aliases_.empty() || open_files_.contains(plain)) return plain;
  // Part by part, since a `..` after a link leaves the folder that it leads to.
  std::string resolved;
  while (!path.empty()) {
    const size_t length = std::min(path.find_first_of("/\\", 1), path.size());
    resolved += path.substr(0, length);
    path.remove_prefix(length);
    if (const auto alias = aliases_.find(canonical_path(resolved)); alias != aliases_.end()) resolved = alias->second;
  }
  return canonical_path(resolved);
}

void Listing::add_file(const std::string& path) {
  const std::string_view name = file_name_of(path);
  if (name == "compile_commands.json" || name == "compile_flags.txt" || name.ends_with(".cfg")) {
    configs_.insert(path);
  } else if ((is_source_path(path) || open_files_.contains(path)) && sources_.insert(path).second) {
    sources_by_name_.emplace(lower_case_name(path), path);
  }
}

std::vector<std::string> Listing::find_included(std::string_view name, std::string_view includer) const {
  const std::string simple = simplify_path(name);
  std::string_view tail = simple;
  while (tail.starts_with("../")) tail.remove_prefix(3);
  std::vector<std::string> found;
  const auto [first, end] = sources_by_name_.equal_range(lower_case_name(tail));
  const auto add_if_it_fits = [&](std::string_view path) {
    const bool fits = path.size() > tail.size() && path[path.size() - tail.size() - 1] == '/' &&
                      same_but_for_case(path.substr(path.size() - tail.size()), tail);
    if (fits) found.emplace_back(path);
    return fits;
  };
  for (auto entry = first; entry != end; ++entry) {
    const std::string& path = entry->second;
    if (add_if_it_fits(path)) continue;
    for (const auto& [alias, target] : aliases_) {
      if (is_under(path, target)) add_if_it_fits(alias + path.substr(target.size()));
    }
  }
  std::ranges::sort(found, [&](const std::string& a, const std::string& b) {
    return std::tuple(nearness(b, includer), a.size(), a) < std::tuple(nearness(a, includer), b.size(), b);
  });
  return found;
}

bool Listing::has_other_case(const std::string& path) const {
  const auto [first, end] = sources_by_name_.equal_range(lower_case_name(path));
  return std::any_of(first, end, [&](const auto& entry) { return same_but_for_case(entry.second, path); }) &&
         !sources_.contains(path);
}

}  // namespace hlslc::lsp
