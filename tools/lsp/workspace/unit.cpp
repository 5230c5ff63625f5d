#include "tools/lsp/workspace/unit.h"

#include <algorithm>

namespace hlslc::lsp {
namespace {

driver::Focus with_paths_from(const Inputs& inputs, driver::Focus focus) {
  focus.path_of = [&inputs](std::string_view name) { return inputs.path_of(name); };
  return focus;
}

}  // namespace

std::shared_ptr<const SourceFile> Inputs::open(const std::string& path) {
  const std::string canonical = paths_[path] = listing_.resolve(path);
  // Where the disk ignores letter case, this would be a second name for a file, and miss the editor's changes to it.
  // The preprocessor goes on to find the true spelling.
  if (listing_.has_other_case(canonical)) return nullptr;
  snapshot_[canonical] = files_.read(canonical);
  const TextPtr text = text_of(canonical);
  if (text) names_.emplace(canonical, path);
  return text ? text->source : nullptr;
}

std::vector<std::string> Inputs::list(const std::string& folder) {
  return is_absolute_path(folder) ? platform::list_folder(folder) : std::vector<std::string>();
}

std::shared_ptr<const SourceFile> Inputs::open_main(const std::string& path) {
  const std::shared_ptr<const SourceFile> source = open(path);
  return source ? source : std::make_shared<const SourceFile>("");
}

bool Inputs::is_current() const {
  const auto leads_there = [&](const auto& entry) { return listing_.resolve(entry.first) == entry.second; };
  return files_.is_current(snapshot_) &&
         ((!had_links_ && !listing_.has_links()) || std::ranges::all_of(paths_, leads_there));
}

std::string Inputs::path_of(std::string_view name) const {
  const auto found = paths_.find(name);
  return found == paths_.end() ? canonical_path(name) : found->second;
}

TextPtr Inputs::text_of(std::string_view name) const {
  const auto read = snapshot_.find(path_of(name));
  if (read == snapshot_.end()) return nullptr;
  const auto replaced = replacements_.find(read->first);
  return replaced == replacements_.end() ? read->second : replaced->second;
}

std::string_view Inputs::name_of(const std::string& path) const {
  const auto found = names_.find(path);
  return found == names_.end() ? std::string_view() : found->second;
}

std::optional<Span> Inputs::span_of(FilePosition position, size_t length) const {
  const TextPtr text = position.line && position.column ? text_of(position.file) : nullptr;
  if (!text) return std::nullopt;
  const size_t begin = std::min<size_t>(size_t{text->start_of(position.line - 1)} + position.column - 1, text->size());
  return Span{text, static_cast<uint32_t>(begin),
              static_cast<uint32_t>(std::min<size_t>(begin + length, text->size()))};
}

Unit::Unit(Setup chosen, const driver::Focus& focus, Inputs sources, driver::KeptHeaders* kept)
    : setup(std::move(chosen)),
      inputs(std::move(sources)),
      analysis(setup.options, setup.command.source, inputs.open_main(setup.command.source), inputs,
               with_paths_from(inputs, focus), kept) {}

FilePosition Unit::position_of(const Text& text, uint32_t offset) const {
  const uint32_t line = text.line_of(offset);
  return {inputs.name_of(text.path), line + 1, offset - text.start_of(line) + 1};
}

std::optional<Span> Unit::span_of(const frontend::WrittenName& name) const {
  const std::optional<Span> span = inputs.span_of(name.position, name.text.size());
  if (!span || !name.is_pasted) return span;
  const std::optional<size_t> word = span->text->word_at(span->begin);
  return word ? Span::of_token(span->text, *word) : span;
}

bool Unit::includes(const std::string& path) const {
  if (included_.empty()) {
    included_.insert(setup.command.source);
    for (const driver::SourceAnalysis::Include& include : analysis.includes())
      included_.insert(inputs.path_of(include.path));
  }
  return included_.contains(path);
}

const std::vector<driver::SourceAnalysis::LineRange>& Unit::inactive_lines(const std::string& path) const {
  const auto [entry, is_new] = inactive_lines_.try_emplace(path);
  if (is_new) entry->second = analysis.inactive_lines(inputs.name_of(path));
  return entry->second;
}

bool Unit::is_active(const Text& text, uint32_t offset) const {
  const uint32_t line = text.line_of(offset) + 1;
  return includes(text.path) && std::ranges::none_of(inactive_lines(text.path), [&](const auto& range) {
           return line >= range.first && line <= range.last;
         });
}

size_t Unit::error_count() const {
  return static_cast<size_t>(std::ranges::count(analysis.messages(), Severity::Error, &driver::Message::severity));
}

}  // namespace hlslc::lsp
