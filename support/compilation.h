#pragma once

#include "support/arena.h"
#include "support/diagnostics.h"
#include "support/options.h"
#include "support/rules.h"
#include "support/source_manager.h"
#include "support/symbol.h"

namespace hlslc {

// The state that every phase of one compilation shares. Nothing in hlslc is global.
struct Compilation {
  explicit Compilation(const Options& compile_options) : options(compile_options) {}
  // For a series of compilations in which a word keeps its symbol, and a file its locations.
  Compilation(const Options& compile_options, SymbolTable&& known_symbols, FileLocations& locations)
      : options(compile_options), symbols(std::move(known_symbols)), sources(&locations) {}

  const Options& options;
  const Rules rules = rules_for(options);
  Arena arena;
  SymbolTable symbols;
  SourceManager sources;
  Diagnostics diagnostics{options.warnings, sources};
};

}  // namespace hlslc
