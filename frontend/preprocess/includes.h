#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "frontend/preprocess/file_reader.h"
#include "support/compilation.h"
#include "support/source_file.h"

namespace hlslc::frontend {

// What one compilation knows of a file.
struct IncludedFile {
  std::string path;
  std::string_view name;  // for diagnostics and debug information: the path after -ffile-prefix-map
  std::shared_ptr<const SourceFile> source;
  Symbol guard;  // the macro of an `#ifndef` around the whole file
  bool once = false;
  ScanInUse scan;
};

// Finds the files of one compilation, and keeps their text alive. Each path is asked of the file system once.
class Includes {
 public:
  Includes(Compilation& compilation, FileSystem& file_system) : compilation_(compilation), file_system_(file_system) {}

  IncludedFile& add_main_file(std::string path, std::shared_ptr<const SourceFile> source);

  // `includers` are the open files, outermost first. Null if the file is not found.
  IncludedFile* find(std::string_view name, bool angled, std::span<IncludedFile* const> includers, SourceRange range);

  // In the order they were first read, the main file first.
  std::vector<std::string> paths_read() const;

 private:
  struct Lookup {
    std::string_view path;
    IncludedFile* file;
  };

  IncludedFile* open(const std::string& path);
  IncludedFile& add(const std::string& path, std::shared_ptr<const SourceFile> source);
  IncludedFile* open_built_in(std::string_view name);
  IncludedFile* open_in_any_case(std::string_view folder, std::string_view name, SourceRange range);

  Compilation& compilation_;
  FileSystem& file_system_;
  std::deque<IncludedFile> files_;
  HashIndex files_by_identity_;
  std::deque<IncludedFile> built_in_files_;
  std::vector<Lookup> lookups_;
  HashIndex lookups_by_path_;
};

}  // namespace hlslc::frontend
