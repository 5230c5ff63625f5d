#include "support/source_manager.h"

#include <algorithm>

namespace hlslc {
namespace {

// The index of the last run that starts at or before the location.
template <typename Run>
size_t run_index(const std::vector<Run>& runs, SourceLocation location) {
  const auto starts_later = [](uint32_t index, const Run& run) { return index < run.start.index; };
  return std::upper_bound(runs.begin(), runs.end(), location.index, starts_later) - runs.begin() - 1;
}

}  // namespace

SourceLocation SourceManager::add_file(std::string_view name, std::string_view text, SourceLocation included_from) {
  auto [start, line_starts] = locations_ ? locations_->place(text) : PlacedText{{next_file_location_}};
  if (!start || text.size() + 1 >= kFirstExpansionLocation - start.index) return {};
  next_file_location_ = start.index + static_cast<uint32_t>(text.size()) + 1;
  included_from = file_range(included_from).first;
  const uint32_t depth = included_from ? files_[file_index(included_from)].depth + 1 : 0;
  const auto is_earlier = [index = start.index](const FileStart& other) { return other.start.index < index; };
  file_starts_.insert(std::ranges::partition_point(file_starts_, is_earlier),
                      {start, static_cast<uint32_t>(files_.size())});
  files_.push_back({start, included_from, depth, name, text, {}, std::move(line_starts)});
  return start;
}

SourceLocation SourceManager::add_expansion(Symbol name, SourceLocation body, uint32_t body_size, SourceRange use) {
  if (body_size >= UINT32_MAX - next_expansion_location_) return {};
  const SourceLocation start{next_expansion_location_};
  next_expansion_location_ += body_size;
  expansions_.push_back({start, body, use, name});
  return start;
}

void SourceManager::keep_expansions(size_t count) {
  if (count >= expansions_.size()) return;
  next_expansion_location_ = expansions_[count].start.index;
  expansions_.resize(count);
}

std::vector<SourcePosition> SourceManager::included_files() const {
  std::vector<SourcePosition> included;
  for (const File& file : files_) {
    if (file.included_from) included.push_back({.file = file.name, .line = 1, .column = 1, .file_text = file.text});
  }
  return included;
}

void SourceManager::add_line_marker(SourceLocation directive, uint32_t line, std::string_view name) {
  File& file = files_[file_index(directive)];
  if (name.empty()) name = file.markers.empty() ? file.name : file.markers.back().name;
  file.markers.push_back({directive.index - file.start.index, line, name});
}

size_t SourceManager::file_index(SourceLocation location) const {
  return file_starts_[run_index(file_starts_, location)].file;
}

uint32_t SourceManager::File::line_index(uint32_t offset) const {
  if (!lines) lines = std::make_shared<std::vector<uint32_t>>();
  std::vector<uint32_t>& line_starts = *lines;
  if (line_starts.empty()) {
    line_starts.push_back(0);
    for (size_t end = text.find('\n'); end != text.npos; end = text.find('\n', end + 1)) {
      line_starts.push_back(static_cast<uint32_t>(end + 1));
    }
  }
  // Reflection asks for one member after another.
  if (offset >= line_starts[last_line]) {
    for (const size_t end = std::min<size_t>(last_line + 8, line_starts.size() - 1); last_line < end; ++last_line) {
      if (offset < line_starts[last_line + 1]) return last_line;
    }
  }
  const auto next_line = std::upper_bound(line_starts.begin(), line_starts.end(), offset);
  return last_line = static_cast<uint32_t>(next_line - line_starts.begin() - 1);
}

SourcePosition SourceManager::position(SourceLocation location) const {
  if (!location || files_.empty()) return {};
  location = file_range(location).first;
  const File& file = files_[file_index(location)];
  const uint32_t offset = std::min(location.index - file.start.index, static_cast<uint32_t>(file.text.size()));
  const uint32_t index = file.line_index(offset);
  const uint32_t start = (*file.lines)[index];
  const size_t end = index + 1 < file.lines->size() ? (*file.lines)[index + 1] - 1 : file.text.size();
  SourcePosition result{file.name, index + 1, offset - start + 1, file.text, file.text.substr(start, end - start)};

  const auto later = std::partition_point(file.markers.begin(), file.markers.end(),
                                          [&](const LineMarker& marker) { return marker.offset < start; });
  if (later != file.markers.begin()) {
    const LineMarker& marker = later[-1];
    result.file = marker.name;
    result.line = marker.line + (index - file.line_index(marker.offset) - 1);
  }
  return result;
}

FilePosition SourceManager::file_position(SourceLocation location) const {
  const File& file = files_[file_index(location)];
  const uint32_t offset = location.index - file.start.index;
  const uint32_t index = file.line_index(offset);
  return {file.name, index + 1, offset - (*file.lines)[index] + 1};
}

std::vector<SourceLocation> SourceManager::locations_at(FilePosition position) const {
  std::vector<SourceLocation> locations;
  for (const File& file : files_) {
    if (file.name != position.file) continue;
    const uint32_t last_line = file.line_index(static_cast<uint32_t>(file.text.size())) + 1;
    if (position.line == 0 || position.line > last_line || position.column == 0) continue;
    const size_t end = position.line < last_line ? (*file.lines)[position.line] - 1 : file.text.size();
    const size_t offset = size_t{(*file.lines)[position.line - 1]} + position.column - 1;
    if (offset <= end) locations.push_back({file.start.index + static_cast<uint32_t>(offset)});
  }
  return locations;
}

std::string_view SourceManager::text_from(SourceLocation location) const {
  const File& file = files_[file_index(location)];
  return file.text.substr(std::min<size_t>(location.index - file.start.index, file.text.size()));
}

SourceLocation SourceManager::start_of_file(SourceLocation location) const {
  return files_[file_index(location)].start;
}

SourcePosition SourceManager::main_file() const {
  return files_.empty() ? SourcePosition{} : position(files_[0].start);
}

const MacroExpansion* SourceManager::expansion_of(SourceLocation location) const {
  if (location.index < kFirstExpansionLocation) return nullptr;
  return &expansions_[run_index(expansions_, location)];
}

bool SourceManager::is_in_macro(SourceLocation location) const {
  if (expansion_of(location)) return true;
  if (macro_uses_.empty()) {
    std::vector<std::pair<uint32_t, uint32_t>> uses;
    for (const MacroExpansion& expansion : expansions_) {
      const SourceRange use = file_range(expansion.use);
      uses.emplace_back(use.first.index, use.last.index);
    }
    std::ranges::sort(uses);
    macro_uses_.emplace_back(0, 0);
    for (const auto& use : uses) {
      if (use.first > macro_uses_.back().second) macro_uses_.push_back(use);
      macro_uses_.back().second = std::max(macro_uses_.back().second, use.second);
    }
  }
  return std::ranges::upper_bound(macro_uses_, std::pair(location.index, UINT32_MAX))[-1].second >= location.index;
}

SourceLocation SourceManager::spelling_location(SourceLocation location) const {
  const MacroExpansion* expansion = expansion_of(location);
  return expansion ? SourceLocation{expansion->body.index + (location.index - expansion->start.index)} : location;
}

SourceRange SourceManager::file_range(SourceRange range) const {
  while (const MacroExpansion* expansion = expansion_of(range.first)) range.first = expansion->use.first;
  while (const MacroExpansion* expansion = expansion_of(range.last)) range.last = expansion->use.last;
  return range;
}

SourceLocation SourceManager::included_from(SourceLocation location) const {
  if (!location || files_.empty()) return {};
  return files_[file_index(file_range(location).first)].included_from;
}

bool SourceManager::is_before(SourceLocation a, SourceLocation b) const {
  if (!a || !b || files_.empty()) return a.index < b.index;
  a = file_range(a).first;
  b = file_range(b).first;
  for (;;) {
    const File& file_a = files_[file_index(a)];
    const File& file_b = files_[file_index(b)];
    if (&file_a == &file_b) return a.index < b.index;
    // Text outside the main file's tree, such as the command line's macros, is read first.
    if (file_a.depth == 0 && file_b.depth == 0)
      return &file_b == files_.data() || (&file_a != files_.data() && &file_a < &file_b);
    if (file_a.depth >= file_b.depth) a = file_a.included_from;
    if (file_b.depth >= file_a.depth) b = file_b.included_from;
  }
}

}  // namespace hlslc
