#include "frontend/sharing/header_cache.h"

#include <algorithm>
#include <list>
#include <unordered_map>

#include "frontend/check/checker.h"
#include "frontend/sharing/boundaries.h"
#include "frontend/sharing/checkpoint.h"
#include "frontend/sharing/footprint.h"
#include "frontend/sharing/quiet_bodies.h"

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
    Entry(size_t settings_index, uint64_t token_hash, const FrontEndState& state, std::span<const Token> read_tokens)
        : settings(settings_index), hash(token_hash), checkpoint(state, read_tokens) {}

    size_t settings;
    uint64_t hash;
    Checkpoint checkpoint;
  };

  // Only checkpoints can be dropped one by one. When the other tables have grown this far, a new series begins.
  bool is_worn_out() const {
    return (compilation && compilation->symbols.size() > size_t{1} << 17) || locations.used_count() > 1U << 25 ||
           sightings.size() > size_t{1} << 16 || known_settings.size() > 256 || quiet_bodies.size() > size_t{1} << 17;
  }

  size_t index_of(CheckSettings wanted) {
    const auto index = static_cast<size_t>(std::ranges::find(known_settings, wanted) - known_settings.begin());
    if (index == known_settings.size()) known_settings.push_back(std::move(wanted));
    return index;
  }

  // The checkpoint that covers the most of these tokens, or null. Those that cover fewer count as used too, since more
  // sources can start from them.
  const Checkpoint* find_checkpoint() {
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
  const Boundary* choose_new_checkpoint(size_t skipped, size_t last, size_t spacing) {
    const Boundary* chosen = nullptr;
    for (const Boundary& boundary : boundaries) {
      if (boundary.position > last) break;
      Sightings& seen = sightings[boundary.hash];
      const size_t earlier_count = seen.count++;
      if (seen.was_refused || boundary.position <= skipped + 2 * spacing) continue;
      if (earlier_count * (boundary.position - skipped) >= boundary.position) chosen = &boundary;
    }
    return chosen;
  }

  void save(const Boundary& boundary, size_t most_bytes) {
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

  std::optional<syntax::List<syntax::Declaration>> parse_until(size_t end) {
    std::optional<syntax::List<syntax::Declaration>> part;
    const auto parse = [&] { part = state->parser.parse_part(tokens, static_cast<uint32_t>(end)); };
    return record(state->parser_reports, parse) ? part : std::nullopt;
  }

  bool check_until(size_t end) {
    const auto part = parse_until(end);
    return part && record(state->checker_reports, [&] { check_declarations(state->context, *part); });
  }

  void replay_reports(Diagnostics& diagnostics) const {
    diagnostics.replay(state->parser_reports);
    diagnostics.replay(state->checker_reports);
  }

  struct Head {
    size_t skipped;
    size_t checked;
  };

  // Starts from the best checkpoint, and may go on to save another, no later than `last`. None after an error.
  std::optional<Head> take_head(size_t last, const HeaderCacheLimits& limits) {
    const Checkpoint* start = find_checkpoint();
    const size_t skipped = start ? start->tokens().size() : 0;
    if (start) {
      start->restore(state);
      // A pragma may make an error of what was a warning.
      if (std::vector<Report> unused; !record(unused, [&] { replay_reports(compilation->diagnostics); }))
        return std::nullopt;
    } else {
      state.emplace(*compilation, tokens);
    }
    const Boundary* common = choose_new_checkpoint(skipped, last, limits.spacing);
    if (!common) return Head{skipped, skipped};
    if (!check_until(common->position)) {
      sightings[common->hash].was_refused = true;
      return std::nullopt;
    }
    save(*common, limits.bytes);
    return Head{skipped, common->position};
  }

  // From here on, the runs are as they were.
  uint32_t end_of_changes(std::span<const uint64_t> now, std::span<const uint64_t> before) const {
    const size_t changed = now.rend() - std::mismatch(now.rbegin(), now.rend(), before.rbegin(), before.rend()).first;
    return changed == 0 ? 0 : survey.run_ends()[changed - 1];
  }

  std::optional<size_t> boundary_from(uint32_t position) const {
    if (position == 0) return 0;
    const auto boundary = std::ranges::lower_bound(boundaries, position, {}, &Boundary::position);
    return boundary == boundaries.end() ? std::nullopt : std::optional(boundary->position);
  }

  SurveyedSource surveyed_source() const { return {*preprocessed, survey, compilation->sources}; }

  Options options;
  FileLocations locations;
  PreprocessorMemory preprocessor_memory;
  std::optional<Compilation> compilation;
  std::optional<FrontEndState> state;
  std::vector<CheckSettings> known_settings;
  std::unordered_map<uint64_t, Sightings> sightings;  // by a boundary's hash
  std::list<Entry> entries;                           // the most recently used first
  size_t bytes = 0;
  QuietBodies quiet_bodies;

  // Of the compilation in hand.
  size_t settings = 0;
  const Preprocessed* preprocessed = nullptr;
  std::span<const Token> tokens;
  TokenSurvey survey;
  std::vector<Boundary> boundaries;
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

void HeaderCache::set_source(const Preprocessed& preprocessed) {
  Series& series = *series_;
  Compilation& compilation = *series.compilation;
  series.settings = series.index_of(settings_of(compilation));
  series.preprocessed = &preprocessed;
  series.tokens = preprocessed.tokens;
  // The checker treats the entry point specially, so nothing from its name on is shared.
  const std::string_view entry = series.options.entry_point;
  const Symbol entry_name = compilation.symbols.intern(entry.substr(entry.rfind(':') + 1));
  series.survey.take(series.tokens, compilation.symbols, compilation.sources, entry_name);
  series.boundaries =
      find_boundaries(series.tokens, series.survey, compilation.symbols, series.settings, limits_.spacing);
}

bool HeaderCache::confirm(std::string_view earlier_footprint, const FootprintReader& reader) {
  Series& series = *series_;
  Diagnostics& diagnostics = series.compilation->diagnostics;
  Footprint footprint = Footprint::decode(earlier_footprint);
  const auto live = match_footprint(series.surveyed_source(), footprint);
  if (!live || diagnostics.error_count() > 0) return false;
  const std::vector<uint64_t> earlier_runs =
      std::exchange(footprint.runs, series.survey.hash_runs(series.preprocessed->pragmas));
  const std::optional<size_t> end = series.boundary_from(
      std::max(series.end_of_changes(footprint.runs, earlier_runs), end_of_live_tokens(*live, footprint.messages.end)));
  if (!end) return false;

  const std::optional<Series::Head> head = series.take_head(*end, limits_);
  if (!head || (head->checked < *end && !series.check_until(*end))) return false;
  // Later declarations can change how a body is parsed, and they decide which functions may be called.
  FrontEndState& state = *series.state;
  if (!series.parse_until(series.tokens.size() - 1) || !influences_are_within(*live, state) ||
      !series.record(state.checker_reports, [&] { replay_conditional_reports(state.context); }))
    return false;

  // If the messages are the earlier ones, none came from the part that was not checked.
  Diagnostics trial = diagnostics;
  series.replay_reports(trial);
  if (summarise_messages(*live, trial, state) != footprint.messages ||
      !reader(footprint.fingerprint, footprint.encode()))
    return false;
  series.replay_reports(diagnostics);
  skipped_token_count_ += head->skipped;
  return true;
}

ir::Module* HeaderCache::translate() {
  Series& series = *series_;
  const std::optional<Series::Head> head = series.take_head(series.tokens.size(), limits_);
  const auto rest = head ? series.parse_until(series.tokens.size() - 1) : std::nullopt;
  if (!rest) return nullptr;
  FrontEndState& state = *series.state;
  series.quiet_bodies.begin(state, series.survey, series.settings);
  state.context.body_memory = &series.quiet_bodies;
  if (!series.record(state.checker_reports, [&] { check_unit(state.context, *rest); })) return nullptr;

  skipped_token_count_ += head->skipped;
  series.replay_reports(series.compilation->diagnostics);
  state.lowering.lower_program();
  return &state.module;
}

bool HeaderCache::show_footprint(const FootprintReader& reader) {
  Series& series = *series_;
  std::optional<Footprint> footprint = take_footprint(series.surveyed_source(), *series.state);
  if (!footprint) return false;
  footprint->runs = series.survey.hash_runs(series.preprocessed->pragmas);
  return reader(footprint->fingerprint, footprint->encode());
}

uint64_t HeaderCache::skipped_body_count() const { return series_ ? series_->quiet_bodies.skipped_count() : 0; }

}  // namespace hlslc::frontend
