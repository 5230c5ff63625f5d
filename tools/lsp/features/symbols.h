#pragma once

#include "tools/lsp/workspace/workspace.h"

namespace hlslc::lsp {

struct Symbol {
  std::string name;
  frontend::NameKind kind;
  std::string detail;
  Span name_span;
  Span extent;
  std::optional<size_t> parent;  // the index of an earlier symbol
};

// What the file declares outside functions, in order.
std::vector<Symbol> find_symbols(const Unit& unit, const TextPtr& text);

// The symbols of the whole workspace. A file is analysed when a search first needs it, and again once it has changed.
class SymbolIndex {
 public:
  struct Match {
    Symbol symbol;
    std::string container;
  };

  // The best first.
  std::vector<Match> search(Workspace& workspace, std::string_view pattern);

 private:
  struct Entry {
    TextPtr text;
    std::vector<Symbol> symbols;
  };

  const Entry& entry_for(Workspace& workspace, const TextPtr& text);

  std::map<std::string, Entry> entries_;
};

}  // namespace hlslc::lsp
