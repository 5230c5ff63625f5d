#pragma once

#include <chrono>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace hlslc::lsp {

// Simplified, with forward slashes and a capital drive letter. The server knows each file by this form.
std::string canonical_path(std::string_view path);
// Whether a file of this name is usually compiled, rather than included.
bool is_shader_path(std::string_view path);
// Whether a file of this name could be HLSL.
bool is_source_path(std::string_view path);
std::string_view extension_of(std::string_view path);
// How many leading folders two paths share.
size_t nearness(std::string_view a, std::string_view b);

// The files in the workspace's folders that matter to shaders. What a link leads to is listed only under its own path,
// and so not at all if that is outside the roots.
class Listing {
 public:
  void add_root(const std::string& folder);
  void remove_root(const std::string& folder);
  // A file that is open outside the roots brings the files beside it, but not the folders.
  void set_open_files(std::set<std::string> paths);
  bool holds(std::string_view path) const;

  // Lists the folders again. Unless forced, a workspace so large that this is slow is listed only now and then.
  void refresh(bool is_forced = false);

  // The one canonical path that the server knows a file by, whatever links in the workspace this path goes through.
  std::string resolve(std::string_view path) const;
  bool has_links() const { return !aliases_.empty(); }

  const std::set<std::string>& sources() const { return sources_; }
  // Each compile_commands.json, compile_flags.txt and *.cfg.
  const std::set<std::string>& configs() const { return configs_; }
  // The sources whose paths end as this include's name does, in any letter case. The nearest to `includer` is first.
  std::vector<std::string> find_included(std::string_view name, std::string_view includer) const;
  // Whether a source has this path in other letter case, and none has it exactly.
  bool has_other_case(const std::string& path) const;

 private:
  using Clock = std::chrono::steady_clock;

  void list(const std::string& root, bool descends, size_t& budget, std::set<std::string>& links);
  void follow(const std::set<std::string>& links);
  void add_file(const std::string& path);

  std::set<std::string> roots_;
  std::set<std::string> open_files_;
  std::set<std::string> sources_;
  std::set<std::string> configs_;
  std::multimap<std::string, std::string> sources_by_name_;  // in lower case
  std::map<std::string, std::string> aliases_;               // from a second path of a file or folder to its first
  Clock::time_point next_refresh_;
};

}  // namespace hlslc::lsp
