#pragma once

#include "driver/source_analysis.h"
#include "tools/lsp/workspace/files.h"
#include "tools/lsp/workspace/listing.h"
#include "tools/lsp/workspace/setup.h"

namespace hlslc::lsp {

// Gives one compilation the workspace's files, and notes what it read.
class Inputs final : public FileSystem {
 public:
  // `replacements` are read instead of the files that have their paths.
  Inputs(Files& files, const Listing& listing, Snapshot replacements = {})
      : files_(files), listing_(listing), replacements_(std::move(replacements)) {}

  std::shared_ptr<const SourceFile> open(const std::string& path) override;
  std::vector<std::string> list(const std::string& folder) override;
  // An empty file if it has gone.
  std::shared_ptr<const SourceFile> open_main(const std::string& path);

  const Snapshot& snapshot() const { return snapshot_; }
  // False once a file has changed, or a name leads to another.
  bool is_current() const;
  // The server's path for what the compilation calls a file.
  std::string path_of(std::string_view name) const;
  // Null if the compilation did not read a file of this name or path.
  TextPtr text_of(std::string_view name) const;
  // What the compilation calls the file. Empty if it did not read it.
  std::string_view name_of(const std::string& path) const;
  // None for text that is built in. Lines and columns count from 1.
  std::optional<Span> span_of(FilePosition position, size_t length) const;

 private:
  Files& files_;
  const Listing& listing_;
  bool had_links_ = listing_.has_links();
  Snapshot replacements_;
  Snapshot snapshot_;
  std::map<std::string, std::string> names_;
  std::map<std::string, std::string, std::less<>> paths_;  // by name
};

// One analysis of a shader with all that it includes.
class Unit {
 public:
  Unit(Setup chosen, const driver::Focus& focus, Inputs sources, driver::KeptHeaders* kept = nullptr);

  const Setup setup;
  Inputs inputs;
  const driver::SourceAnalysis analysis;

  const frontend::Queries& queries() const { return analysis.queries(); }
  FilePosition position_of(const Text& text, uint32_t offset) const;
  // A name that `##` makes has the span of the word where it is made.
  std::optional<Span> span_of(const frontend::WrittenName& name) const;
  // Whether the preprocessor entered the file.
  bool includes(const std::string& path) const;
  const std::vector<driver::SourceAnalysis::LineRange>& inactive_lines(const std::string& path) const;
  bool is_active(const Text& text, uint32_t offset) const;
  size_t error_count() const;

 private:
  mutable std::map<std::string, std::vector<driver::SourceAnalysis::LineRange>> inactive_lines_;
  mutable std::set<std::string> included_;  // found on first use
};

using UnitPtr = std::shared_ptr<const Unit>;

}  // namespace hlslc::lsp
