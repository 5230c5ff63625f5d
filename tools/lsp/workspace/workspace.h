#pragma once

#include <deque>
#include <functional>

#include "tools/lsp/workspace/commands.h"
#include "tools/lsp/workspace/include_graph.h"
#include "tools/lsp/workspace/module.h"
#include "tools/lsp/workspace/unit.h"

namespace hlslc::lsp {

// Thrown by a request that the user can be told is impossible.
struct Refusal {
  std::string reason;
};

// The folders and documents that an editor has open, and the analyses of them. An analysis is made when it is asked
// for, and kept until something that it read changes.
class Workspace {
 public:
  Files files;
  Listing listing;
  Commands commands{listing};
  // Called between the steps of long work. It may throw to end that work.
  std::function<void()> checkpoint = [] {};

  void open(const std::string& path, const std::string& text);
  void change(const std::string& path, const std::string& text) { files.set_open(path, text); }
  void close(const std::string& path);
  // Guesses are made afresh when a file is saved, and not at each keystroke.
  void note_saved(const std::string& path);
  // An include that was missing is looked for again.
  void note_files_changed();
  // Notices what has changed on the disk. With `lists_folders`, that includes new files.
  void look_again(bool lists_folders = false);

  // The analysis that the file is shown with: its own, or for a header that of a shader which includes it.
  UnitPtr unit_for(const std::string& path);
  // The same, but one in which the text at the offset is active, if there can be one.
  UnitPtr unit_at(const TextPtr& text, uint32_t offset);
  // Changes whenever the flags that the file is checked with may have.
  uint64_t generation_of(const std::string& path) const;
  // What the later phases make of `unit_for`.
  const ModuleReport& module_for(const std::string& path, Depth depth);

  // The ways in which the file can be checked, and the user's choice among them.
  std::vector<Command> choices_for(const std::string& path);
  void choose(const std::string& path, Command command);

  // For work on the whole workspace.
  const IncludeGraph& include_graph();  // it lasts until `look_again`
  bool is_compiled(const std::string& path) const { return is_shader_path(path) || commands.is_listed(path); }
  UnitPtr analyse(const Command& command, const driver::Focus& focus);
  UnitPtr analyse(Setup setup, const driver::Focus& focus, Snapshot replacements, driver::KeptHeaders* kept = nullptr);
  // Null if no condition governs the offset.
  UnitPtr analyse_branch(Setup setup, const driver::Focus& focus, const Text& text, uint32_t offset,
                         driver::KeptHeaders* kept = nullptr);
  Inputs inputs() { return {files, listing}; }

 private:
  struct Document {
    std::optional<Command> choice;
    std::optional<Setup> setup;
    std::vector<std::string> assumable_macros;  // those that were assumed when it was opened or saved
    uint64_t generation = 0;
    bool lacks_include = false;
    UnitPtr unit;
    UnitPtr branch_unit;
    driver::KeptHeaders headers;
    driver::KeptHeaders branch_headers;
    std::optional<ModuleReport> module;
  };

  using MacroTest = std::function<bool(const std::string&)>;

  Document& use_document(const std::string& path);
  void reset(Document& document);
  Setup setup_for(Command command);
  UnitPtr analyse_with_guesses(Setup setup, const driver::Focus& focus, const MacroTest& may_assume,
                               driver::KeptHeaders* kept = nullptr);
  bool is_in_no_header(const std::string& name);
  UnitPtr find_best_unit(const std::string& path, const std::optional<Command>& choice);
  UnitPtr recheck(Document& document, const std::string& path);
  void list_open_files();

  std::map<std::string, Document> documents_;
  std::deque<std::string> recent_;  // the documents that keep their analyses, the latest first
  std::multimap<std::string, Setup> known_setups_;
  std::optional<IncludeGraph> include_graph_;
  uint64_t generation_count_ = 0;
};

}  // namespace hlslc::lsp
