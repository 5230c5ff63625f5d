#include "frontend/preprocess/includes.h"

#include "frontend/preprocess/built_in_headers.h"
#include "support/any_case.h"
#include "support/messages/preprocess.h"
#include "support/path.h"
#include "support/small_vector.h"

namespace hlslc::frontend {
namespace {

uint64_t hash_path(std::string_view path) { return std::hash<std::string_view>{}(path); }

}  // namespace

IncludedFile& Includes::add_main_file(std::string path, std::shared_ptr<const SourceFile> source) {
  IncludedFile& file = add(path, std::move(source));
  path = join_path({}, path);
  lookups_.push_back({compilation_.arena.copy_text(path), &file});
  lookups_by_path_.insert(hash_path(path), static_cast<uint32_t>(lookups_.size()));
  return file;
}

// Paths that lead to one file share an IncludedFile, so that `#pragma once` covers them all.
IncludedFile& Includes::add(const std::string& path, std::shared_ptr<const SourceFile> source) {
  const platform::FileStamp& stamp = source->stamp;
  const std::string simple_path = stamp.inode ? std::string() : simplify_path(path);
  // An inode would hash as well, but would make the counts of a profile-guided build vary.
  const std::string_view start = std::string_view(source->text).substr(0, 128);
  const uint64_t hash = stamp.inode ? hash_combine(stamp.size, hash_path(start)) : hash_path(simple_path);
  const uint32_t found = files_by_identity_.find(hash, [&](uint32_t id) {
    const IncludedFile& other = files_[id - 1];
    if (stamp.inode) return other.source->stamp == stamp;
    return simplify_path(other.path) == simple_path && other.source->text == source->text;
  });
  if (found) return files_[found - 1];

  const std::string_view name = compilation_.arena.copy_text(map_path(path, compilation_.options.path_mappings));
  files_.push_back({path, name, std::move(source)});
  files_.back().scan.file = share_scan(*files_.back().source);
  files_by_identity_.insert(hash, static_cast<uint32_t>(files_.size()));
  const TextFault fault = files_.back().source->fault;
  if (fault == TextFault::Malformed) compilation_.diagnostics.fatal({}, describe(fault, name));
  if (fault == TextFault::HasNuls) compilation_.diagnostics.report({}, msg::null_character(name));
  return files_.back();
}

IncludedFile* Includes::open(const std::string& path) {
  const uint64_t hash = hash_path(path);
  const uint32_t found = lookups_by_path_.find(hash, [&](uint32_t id) { return lookups_[id - 1].path == path; });
  if (found) return lookups_[found - 1].file;

  std::shared_ptr<const SourceFile> source = file_system_.open(path);
  lookups_.push_back({compilation_.arena.copy_text(path), source ? &add(path, std::move(source)) : nullptr});
  lookups_by_path_.insert(hash, static_cast<uint32_t>(lookups_.size()));
  return lookups_.back().file;
}

IncludedFile* Includes::open_built_in(std::string_view name) {
  const BuiltInHeader* header = find_built_in_header(name);
  if (!header) return nullptr;
  for (IncludedFile& file : built_in_files_) {
    if (file.path == header->name) return &file;
  }
  built_in_files_.push_back(
      {std::string(header->name), header->name, std::make_shared<const SourceFile>(std::string(header->text))});
  return &built_in_files_.back();
}

std::vector<std::string> Includes::paths_read() const {
  std::vector<std::string> paths;
  paths.reserve(files_.size());
  for (const IncludedFile& file : files_) paths.push_back(file.path);
  // List a file's other paths too. They are links, and a build must rerun if one is repointed.
  for (const Lookup& lookup : lookups_) {
    if (!lookup.file || lookup.path == lookup.file->path) continue;
    if (simplify_path(lookup.path) != simplify_path(lookup.file->path)) paths.emplace_back(lookup.path);
  }
  return paths;
}

IncludedFile* Includes::open_in_any_case(std::string_view folder, std::string_view name, SourceRange range) {
  std::vector<std::string> candidates = paths_in_any_case(file_system_, folder, name);
  std::erase_if(candidates, [&](const std::string& path) { return !open(path); });
  if (candidates.empty()) return nullptr;

  Diagnostics& diagnostics = compilation_.diagnostics;
  if (candidates.size() > 1) {
    diagnostics.fatal(range, msg::ambiguous_letter_case(name, candidates[0], candidates[1]));
  }
  diagnostics.report(range, msg::other_letter_case(name, candidates[0]));
  return open(candidates[0]);
}

IncludedFile* Includes::find(std::string_view name, bool angled, std::span<IncludedFile* const> includers,
                             SourceRange range) {
  SmallVector<std::string_view, 16> folders;
  const auto add_include_folders = [&] {
    for (const std::string& folder : compilation_.options.include_folders) folders.push_back(folder);
  };
  if (angled) add_include_folders();
  for (size_t i = includers.size(); i-- > 0;) {
    const std::string_view folder = folder_of(includers[i]->path);
    if (folders.empty() || folders.back() != folder) folders.push_back(folder);
  }
  if (!angled) add_include_folders();
  folders.push_back({});

  for (const std::string_view folder : folders) {
    if (IncludedFile* file = open(join_path(folder, name))) return file;
  }
  if (IncludedFile* file = open_built_in(name)) return file;
  for (const std::string_view folder : folders) {
    if (IncludedFile* file = open_in_any_case(folder, name, range)) return file;
  }
  return nullptr;
}

}  // namespace hlslc::frontend
