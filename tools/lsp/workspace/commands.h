#pragma once

#include <optional>

#include "support/platform.h"
#include "tools/lsp/workspace/listing.h"
#include "tools/lsp/workspace/setup.h"

namespace hlslc::lsp {

// The flags that the workspace's compile_commands.json, cook configs and compile_flags.txt give each file.
class Commands {
 public:
  explicit Commands(const Listing& listing) : listing_(listing) {}

  // From the editor's settings. They follow every command's own.
  void set_extra_flags(std::vector<std::string> flags, std::string folder);
  // Reads those files again if they have changed. Returns whether they had.
  bool refresh();

  // Never empty: a file that nothing lists has a command with no profile.
  std::vector<Command> for_source(const std::string& path) const;
  // That of the nearest compile_flags.txt above the file.
  Command common_command(const std::string& path) const;
  bool is_listed(const std::string& path) const {
    return from_databases_.contains(path) || from_configs_.contains(path);
  }
  std::set<std::string> listed_sources() const;
  // Each file that could not be read, and why.
  const std::vector<std::string>& faults() const { return faults_; }

 private:
  using Stamps = std::map<std::string, std::optional<platform::FileStamp>>;

  std::string read(const std::string& path);
  std::vector<std::string> expand(const std::vector<std::string>& arguments, const std::string& folder, int depth = 0);
  void read_database(const std::string& path);
  void read_cook_config(const std::string& path);
  void read_flags(const std::string& path);

  const Listing& listing_;
  std::vector<std::string> extra_flags_;
  std::string extra_folder_;
  std::vector<std::string> extra_arguments_;  // those flags, expanded
  bool is_read_ = false;
  std::set<std::string> configs_;
  Stamps stamps_;
  size_t response_count_ = 0;
  std::map<std::string, std::vector<Command>> from_databases_;
  std::map<std::string, std::vector<Command>> from_configs_;
  std::map<std::string, Command> by_folder_;
  std::vector<std::string> faults_;
};

}  // namespace hlslc::lsp
