#include "frontend/sharing/header_cache.h"

#include <algorithm>
#include <list>
#include <unordered_map>

#include "frontend/check/checker.h"
#include "frontend/sharing/boundaries.h"
#include "frontend/sharing/checkpoint.h"
#include "frontend/sharing/fingerprint.h"

namespace hlslc::frontend {

// What must be equal for equal tokens to be checked alike.
struct CheckSettings {
  Options options;
  Rules rules;

  bool operator==(const CheckSettings&) const = default;
};

namespace {

CheckSettings settings_of(const Compilation& compilation) {
  CheckSettings settings{compilation.options, compilation.rules};
  Options& options = settings.options;
  // These show in the tokens, or matter only from the entry point's name on.
  options.defines.clear();
  options.undefines.clear();
  options.include_folders.clear();
  options.entry_point.clear();
  options.bindings.resolver = {};
  if (!settings.rules.registers_may_name_stage) options.profile.stage = {};
  return settings;
}

}  // namespace

// Checkpoints hold symbols, locations and addresses, so these stay the same from one compilation to the next.
struct HeaderCache::Series {
  struct Sightings {
    uint32_t count = 0;
    bool was_refused = false;  // the code before it could not be taken on its own
  };
  struct Entry {
    Entry(size_t settings_index, uint64_t token_hash, const FrontEndState& state, std::span<const Token> tokens)
        : settings(settings_index), hash(token_hash), checkpoint(state, tokens) {}

    size_t settings;
    uint64_t hash;
    Checkpoint checkpoint;
  };

  // Only checkpoints can be dropped one by one. When the other tables have grown this far, a new series begins.
  bool is_worn_out() const {
    return (compilation && compilation->symbols.size() > size_t{1} << 17) || locations.used_count() > 1U << 25 ||
           sightings.size() > size_t{1} << 16 || known_settings.size() > 256;
  }

  size_t index_of(CheckSettings settings) {
    const auto index = static_cast<size_t>(std::ranges::find(known_settings, settings) - known_settings.begin());
    if (index == known_settings.size()) known_settings.push_back(std::move(settings));
    return index;
  }

  // The checkpoint that covers the most of these tokens, or null. Those that cover fewer count as used too, since more
  // sources can start from them.
  const Checkpoint* find_checkpoint(std::span<const Token> tokens, std::span<const Boundary> boundaries,
                                    size_t settings) {
    const Checkpoint* best = nullptr;
    for (size_t i = boundaries.size(); i-- > 0;) {
      const auto found = std::ranges::find_if(
          entries, [&](const Entry& entry) { return entry.hash == boundaries[i].hash && entry.settings == settings; });
      if (found == entries.end()) continue;
      entries.splice(entries.begin(), entries, found);
      if (!best && are_alike(found->checkpoint.tokens(), tokens.first(boundaries[i].position)))
        best = &found->checkpoint;
    }
    return best;
  }

  // Notes these boundaries, and returns the last that earlier compilations reached often enough, or null. A checkpoint
  // copies all the state before it, so one that adds few tokens to those skipped has to be in more demand.
  const Boundary* choose_new_checkpoint(std::span<const Boundary> boundaries, size_t skipped, size_t spacing) {
    const Boundary* chosen = nullptr;
    for (const Boundary& boundary : boundaries) {
      Sightings& seen = sightings[boundary.hash];
      const size_t earlier_count = seen.count++;
      if (seen.was_refused || boundary.position <= skipped + 2 * spacing) continue;
      if (earlier_count * (boundary.position - skipped) * 2 >= boundary.position) chosen = &boundary;
    }
    return chosen;
  }

  void save(size_t settings, const Boundary& boundary, std::span<const Token> tokens, size_t most_bytes) {
    bytes += entries.emplace_front(settings, boundary.hash, *state, tokens.first(boundary.position))
                 .checkpoint.size_in_bytes();
    for (; bytes > most_bytes; entries.pop_back()) bytes -= entries.back().checkpoint.size_in_bytes();
  }

  // False if `work` gives an error.
  template <typename Work>
  bool record(std::vector<Report>& reports, Work work) {
    Diagnostics& diagnostics = compilation->diagnostics;
    const Diagnostics::Recording recording(diagnostics, reports);
    try {
      work();
    } catch (const CompilationAborted&) {
      return false;
    }
    return diagnostics.error_count() == 0;
  }

  bool analyse_until(std::span<const Token> tokens, uint32_t end) {
    std::optional<syntax::List<syntax::Declaration>> part;
    const auto check = end + 1 == tokens.size() ? check_unit : check_declarations;
    return record(state->parser_reports, [&] { part = state->parser.parse_part(tokens, end); }) && part &&
           record(state->checker_reports, [&] { check(state->context, *part); });
  }

  void replay_reports() {
    compilation->diagnostics.replay(state->parser_reports);
    compilation->diagnostics.replay(state->checker_reports);
  }

  Options options;
  FileLocations locations;
  PreprocessorMemory preprocessor_memory;
  std::optional<Compilation> compilation;
  std::optional<FrontEndState> state;
  std::vector<CheckSettings> known_settings;
  std::unordered_map<uint64_t, Sightings> sightings;  // by a boundary's hash
  std::list<Entry> entries;                           // the most recently used first
  size_t bytes = 0;
};

HeaderCache::HeaderCache(HeaderCacheLimits limits) : limits_(limits) {}
HeaderCache::~HeaderCache() = default;

bool HeaderCache::suits(const Options& options) {
  return options.profile.stage != Stage::Effect && !options.only_checks && options.checks_unreachable_functions;
}

Compilation& HeaderCache::begin(const Options& options) {
  if (!series_ || series_->is_worn_out()) series_ = std::make_unique<Series>();
  Series& series = *series_;
  series.state.reset();
  SymbolTable symbols = series.compilation ? std::move(series.compilation->symbols) : SymbolTable();
  series.options = options;
  series.locations.begin_compilation();
  return series.compilation.emplace(series.options, std::move(symbols), series.locations);
}

PreprocessorMemory& HeaderCache::preprocessor_memory() { return series_->preprocessor_memory; }

ir::Module* HeaderCache::translate(std::span<const Token> tokens) {
  Series& series = *series_;
  Compilation& compilation = *series.compilation;
  const size_t settings = series.index_of(settings_of(compilation));
  // The checker treats the entry point specially, so nothing from its name on is shared.
  const std::string_view entry = series.options.entry_point;
  const Symbol entry_name = compilation.symbols.intern(entry.substr(entry.rfind(':') + 1));
  const std::vector<Boundary> boundaries =
      find_boundaries(tokens, compilation.symbols, entry_name, settings, limits_.spacing);

  const Checkpoint* start = series.find_checkpoint(tokens, boundaries, settings);
  const size_t skipped = start ? start->tokens().size() : 0;
  if (start) {
    start->restore(series.state);
    // A pragma may make an error of what was a warning.
    if (std::vector<Report> unused; !series.record(unused, [&] { series.replay_reports(); })) return nullptr;
  } else {
    series.state.emplace(compilation, tokens);
  }

  if (const Boundary* common = series.choose_new_checkpoint(boundaries, skipped, limits_.spacing)) {
    if (!series.analyse_until(tokens, common->position)) {
      series.sightings[common->hash].was_refused = true;
      return nullptr;
    }
    series.save(settings, *common, tokens, limits_.bytes);
  }
  if (!series.analyse_until(tokens, static_cast<uint32_t>(tokens.size() - 1))) return nullptr;

  skipped_token_count_ += skipped;
  series.replay_reports();
  series.state->lowering.lower_program();
  return &series.state->module;
}

std::string HeaderCache::fingerprint(const Preprocessed& preprocessed) const {
  return take_fingerprint(preprocessed, series_->state->program, series_->state->module);
}

}  // namespace hlslc::frontend
