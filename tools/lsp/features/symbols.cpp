#include "tools/lsp/features/symbols.h"

#include <algorithm>

#include "support/text.h"

namespace hlslc::lsp {
namespace {

using frontend::NameKind;

constexpr size_t kMostMatches = 500;
constexpr size_t kDeepestNesting = 32;

bool holds_symbols(NameKind kind) {
  return kind == NameKind::Struct || kind == NameKind::Enum || kind == NameKind::Namespace ||
         kind == NameKind::Buffer || kind == NameKind::Technique;
}

bool has_matching_word(const Text& text, std::string_view pattern) {
  for (size_t i = 0; i < text.tokens().size(); ++i) {
    if (text.kind(i) == TokenKind::Identifier && matches_loosely(pattern, text.spelling(i))) return true;
  }
  return false;
}

}  // namespace

std::vector<Symbol> find_symbols(const Unit& unit, const TextPtr& text) {
  std::vector<Symbol> symbols;
  std::vector<size_t> open;
  for (frontend::OutlineItem& item : unit.queries().outline_of(unit.inputs.name_of(text->path))) {
    const std::optional<Span> name = unit.span_of(item.name);
    if (!name) continue;
    Span extent{text, std::min(unit.inputs.span_of(item.begin, 0)->begin, name->begin),
                std::max(unit.inputs.span_of(item.end, 0)->begin, name->end)};
    while (!open.empty() && symbols[open.back()].extent.end < extent.end) open.pop_back();
    const std::optional<size_t> parent = open.empty() ? std::nullopt : std::optional(open.back());
    if (parent) extent.begin = std::max(extent.begin, symbols[*parent].extent.begin);
    if (holds_symbols(item.name.kind) && open.size() < kDeepestNesting) open.push_back(symbols.size());
    symbols.push_back(
        {std::string(item.name.text), item.name.kind, std::move(item.detail), *name, std::move(extent), parent});
  }
  return symbols;
}

const SymbolIndex::Entry& SymbolIndex::entry_for(Workspace& workspace, const TextPtr& text) {
  if (const auto known = entries_.find(text->path); known != entries_.end() && known->second.text == text)
    return known->second;
  const driver::Focus focus{driver::Focus::Kind::Declarations};
  // A header may declare nothing without the macros of a shader that includes it.
  const std::vector<std::string> includers = workspace.include_graph().includers_of(text->path);
  const auto shader =
      std::ranges::find_if(includers, [&](const std::string& path) { return workspace.is_compiled(path); });
  UnitPtr unit =
      workspace.analyse(workspace.commands.for_source(shader == includers.end() ? text->path : *shader)[0], focus);
  if (!unit->includes(text->path)) unit = workspace.analyse(workspace.commands.for_source(text->path)[0], focus);
  return entries_[text->path] = {text, find_symbols(*unit, text)};
}

std::vector<SymbolIndex::Match> SymbolIndex::search(Workspace& workspace, std::string_view pattern) {
  const Snapshot& texts = workspace.include_graph().texts();
  std::erase_if(entries_, [&](const auto& entry) { return !texts.contains(entry.first); });
  std::vector<Match> matches;
  for (const auto& [path, text] : texts) {
    // An empty pattern matches everything, so any few will do.
    if (pattern.empty() && matches.size() >= kMostMatches) break;
    if (!has_matching_word(*text, pattern)) continue;
    const std::vector<Symbol>& symbols = entry_for(workspace, text).symbols;
    for (const Symbol& symbol : symbols) {
      if (matches_loosely(pattern, symbol.name))
        matches.push_back({symbol, symbol.parent ? symbols[*symbol.parent].name : ""});
    }
  }
  std::ranges::stable_sort(matches, {}, [&](const Match& match) {
    const std::string_view name = match.symbol.name;
    return std::pair(!same_but_for_case(name.substr(0, pattern.size()), pattern), pattern.empty() ? 0 : name.size());
  });
  matches.resize(std::min(matches.size(), kMostMatches));
  return matches;
}

}  // namespace hlslc::lsp
