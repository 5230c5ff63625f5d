#include "tools/lsp/workspace/files.h"

#include <algorithm>

#include "support/path.h"

namespace hlslc::lsp {

TextPtr Files::read(const std::string& path) {
  if (const auto open = open_.find(path); open != open_.end()) return open->second;
  // A relative path would depend on where the editor happened to start the server.
  if (!is_absolute_path(path) || path.find('\0') != path.npos) return nullptr;
  Stored& stored = stored_[path];
  if (std::exchange(stored.round, round_) == round_) return stored.text;
  std::shared_ptr<const SourceFile> source = disk_.open(path);
  if (!source) return stored.text = nullptr;
  if (stored.text && (stored.text->source == source || stored.text->view() == source->text)) return stored.text;
  return stored.text = std::make_shared<const Text>(path, std::move(source));
}

bool Files::is_current(const Snapshot& snapshot) {
  return std::ranges::all_of(snapshot, [&](const auto& entry) { return read(entry.first) == entry.second; });
}

void Files::set_open(const std::string& path, const std::string& text) {
  const TextPtr old = read(path);
  auto source = std::make_shared<const SourceFile>(text);
  const bool has_mark = text.starts_with("\xEF\xBB\xBF");
  // Opening a header as it is on the disk changes nothing for those that include it.
  const bool is_same = old && old->view() == source->text && old->has_mark == has_mark;
  open_[path] = is_same ? old : std::make_shared<const Text>(path, std::move(source), has_mark);
}

void Files::look_again() {
  ++round_;
  std::erase_if(stored_, [](const auto& entry) { return !entry.second.text; });
}

}  // namespace hlslc::lsp
