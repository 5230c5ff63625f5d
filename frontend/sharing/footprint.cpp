#include "frontend/sharing/footprint.h"

#include <algorithm>
#include <bitset>
#include <unordered_map>

#include "support/encoding.h"

namespace hlslc::frontend {
namespace {

using syntax::Deferred;

std::vector<const Deferred*> find_influential_bodies(const FrontEndState& state) {
  std::vector<const Deferred*> bodies = state.context.influential_bodies;
  for (const Deferred* body : state.parser.function_bodies()) {
    if (body->changes_hints) bodies.push_back(body);
  }
  return bodies;
}

std::vector<TokenRange> find_live_tokens(const FrontEndState& state) {
  std::vector<const Deferred*> live_bodies = find_influential_bodies(state);
  for (const Function* function : state.program.functions) {
    if (function->lowered && function->definition) live_bodies.push_back(function->definition->body);
  }
  std::ranges::sort(live_bodies, {}, &Deferred::open_token);
  std::vector<TokenRange> live;
  uint32_t first = 0;
  for (const Deferred* body : state.parser.function_bodies()) {
    if (std::ranges::binary_search(live_bodies, body->open_token, {}, &Deferred::open_token)) continue;
    live.push_back({std::exchange(first, body->close_token + 1), body->open_token + 1});
  }
  live.push_back({first, static_cast<uint32_t>(state.parser.tokens().size())});
  return live;
}

// Reflection gives the file and line of these.
std::vector<uint32_t> find_named_locations(const ir::Module& module) {
  const auto is_entry_point = [&](ir::DeclarationId id) {
    return std::ranges::any_of(module.entry_points, [&](const ir::EntryPoint& entry) {
      return module.functions[entry.source_function].declaration == id ||
             (entry.patch_constant_function && module.functions[*entry.patch_constant_function].declaration == id);
    });
  };
  std::vector<uint32_t> locations;
  for (uint32_t i = 1; i < module.declarations.size(); ++i) {
    using enum ir::DeclarationKind;
    const ir::Declaration& declaration = module.declarations[i];
    if (declaration.kind == Local || declaration.kind == Scope || !declaration.location) continue;
    if (declaration.kind == Function && !is_entry_point({i})) continue;
    if ((declaration.kind == Parameter || declaration.kind == Result) && !is_entry_point(declaration.parent)) continue;
    locations.push_back(declaration.location.index);
  }
  return locations;
}

std::optional<std::vector<uint32_t>> find_places(std::span<const Token> tokens, std::span<const TokenRange> live,
                                                 const ir::Module& module) {
  const std::vector<uint32_t> locations = find_named_locations(module);
  HashIndex index;
  const auto find = [&](uint32_t location) {
    return index.find(hash_combine(0, location), [&](uint32_t id) { return locations[id - 1] == location; });
  };
  std::bitset<1 << 17> filter;  // spares most tokens the search
  std::vector<bool> is_missing(1 + locations.size());
  for (uint32_t id = 1; id <= locations.size(); ++id) {
    const uint32_t location = locations[id - 1];
    if (find(location)) continue;
    index.insert(hash_combine(0, location), id);
    is_missing[id] = filter[location % filter.size()] = true;
  }
  std::vector<uint32_t> places;
  uint32_t position = 0;
  for (const TokenRange range : live) {
    for (uint32_t i = range.first; i < range.end; ++i, ++position) {
      const uint32_t location = tokens[i].location.index;
      const uint32_t id = filter[location % filter.size()] ? find(location) : 0;
      if (!id) continue;
      is_missing[id] = false;
      places.push_back(position);
    }
  }
  return std::ranges::count(is_missing, true) == 0 ? std::optional(std::move(places)) : std::nullopt;
}

void locate_places(const SurveyedSource& source, std::span<const TokenRange> live, Footprint& footprint) {
  footprint.files.clear();
  footprint.lines.clear();
  auto place = footprint.places.begin();
  uint32_t position = 0;
  for (const TokenRange range : live) {
    const uint32_t shift = range.first - position;
    position += range.end - range.first;
    for (; place != footprint.places.end() && *place < position; ++place) {
      const SourcePosition written = source.sources.position(source.preprocessed.tokens[*place + shift].location);
      if (footprint.files.empty() || footprint.files.back().name != written.file)
        footprint.files.push_back({std::string(written.file)});
      footprint.lines.push_back(written.line);
      footprint.files.back().end = static_cast<uint32_t>(footprint.lines.size());
    }
  }
}

void encode_positions(const Footprint& footprint, Encoder& encoder) {
  encoder.put_steps(footprint.idle_bodies);
  encoder.put_steps(footprint.places);
  encoder.put_number(footprint.files.size());
  for (const Footprint::File& file : footprint.files) {
    encoder.put_text(file.name);
    encoder.put_number(file.end);
  }
}

Digest take_fingerprint(const SurveyedSource& source, std::span<const TokenRange> live, const Footprint& footprint) {
  Digester digester;
  Encoder rest;
  encode_positions(footprint, rest);
  auto pragma = source.preprocessed.pragmas.begin();
  uint32_t position = 0;
  for (const TokenRange range : live) {
    digester.add(source.survey.bytes(range.first, range.end));
    for (; pragma != source.preprocessed.pragmas.end() && pragma->next_token < range.end; ++pragma) {
      rest.put_number(position + (std::max<size_t>(pragma->next_token, range.first) - range.first));
      rest.put_text(pragma->text);
    }
    position += range.end - range.first;
  }
  digester.add(rest.bytes);
  return digester.digest();
}

}  // namespace

std::string Footprint::encode() const {
  Encoder encoder;
  encoder.put_digest(fingerprint);
  encode_positions(*this, encoder);
  encoder.put_steps(lines);
  encoder.put_number(messages.hash, 8);
  encoder.put_number(messages.end);
  for (const uint64_t run : runs) encoder.put_number(run, 8);
  return std::move(encoder.bytes);
}

Footprint Footprint::decode(std::string_view bytes) {
  Decoder decoder{bytes};
  Footprint footprint{decoder.get_digest(), decoder.get_steps(), decoder.get_steps()};
  footprint.files.resize(decoder.get_count());
  for (File& file : footprint.files) file = {decoder.get_text(), decoder.get_number()};
  footprint.lines = decoder.get_steps();
  footprint.messages = {decoder.get_number(8), decoder.get_number()};
  while (!decoder.rest.empty()) footprint.runs.push_back(decoder.get_number(8));
  return footprint;
}

std::optional<Footprint> take_footprint(const SurveyedSource& source, const FrontEndState& state) {
  const std::vector<TokenRange> live = find_live_tokens(state);
  std::optional<std::vector<uint32_t>> places = find_places(source.preprocessed.tokens, live, state.module);
  if (!places) return std::nullopt;
  Footprint footprint{.places = std::move(*places),
                      .messages = summarise_messages(live, state.module.compilation.diagnostics, state)};
  uint32_t position = 0;
  for (const TokenRange range : std::span(live).first(live.size() - 1))
    footprint.idle_bodies.push_back(position += range.end - range.first);
  locate_places(source, live, footprint);
  footprint.fingerprint = take_fingerprint(source, live, footprint);
  return footprint;
}

std::optional<std::vector<TokenRange>> match_footprint(const SurveyedSource& source, Footprint& footprint) {
  const std::span<const Token> tokens = source.preprocessed.tokens;
  std::vector<TokenRange> live;
  uint32_t first = 0;
  uint32_t position = 0;
  const std::span<const TokenSurvey::Brace> braces = source.survey.braces();
  auto brace = braces.begin();
  for (const uint32_t body : footprint.idle_bodies) {
    const uint32_t opening = first + (body - std::exchange(position, body)) - 1;
    while (brace != braces.end() && brace->position < opening) ++brace;
    const bool opens =
        brace != braces.end() && brace->position == opening && tokens[opening].kind == TokenKind::LeftBrace;
    const TokenSurvey::Brace* closing = opens ? source.survey.closing(&*brace) : nullptr;
    if (!closing) return std::nullopt;
    live.push_back({std::exchange(first, closing->position + 1), opening + 1});
  }
  live.push_back({first, static_cast<uint32_t>(tokens.size())});
  locate_places(source, live, footprint);
  if (take_fingerprint(source, live, footprint) != footprint.fingerprint) return std::nullopt;
  return live;
}

bool influences_are_within(std::span<const TokenRange> live, const FrontEndState& state) {
  return std::ranges::all_of(find_influential_bodies(state), [&](const Deferred* body) {
    const TokenRange range = std::ranges::upper_bound(live, body->open_token, {}, &TokenRange::first)[-1];
    return body->close_token < range.end;
  });
}

MessageSummary summarise_messages(std::span<const TokenRange> live, const Diagnostics& diagnostics,
                                  const FrontEndState& state) {
  // Only functions that may be called get advice.
  MessageSummary summary{state.parser.hash_of_reachability()};
  // Sums, since the order of the messages depends on where the checkpoints were.
  std::unordered_map<uint32_t, uint64_t> by_location;
  for (const SourceLocation read : state.context.layout_reads) by_location[read.index] = 1;
  for (const Diagnostic& diagnostic : diagnostics.all())
    by_location[diagnostic.range.first.index] +=
        short_digest_of(diagnostic.message.text) + static_cast<uint64_t>(diagnostic.severity);

  const std::span<const Token> tokens = state.parser.tokens();
  auto range = live.begin();
  for (uint32_t i = 0, count = 0; i < tokens.size() && !by_location.empty(); ++i) {
    if (i >= range->end && i >= range[1].first) ++range;
    count += i < range->end;
    if (const auto found = by_location.extract(tokens[i].location.index)) {
      summary.hash += hash_combine(found.mapped(), count);
      summary.end = count;
    }
  }
  for (const auto& [location, hash] : by_location) summary.hash += hash;  // such as the preprocessor's
  return summary;
}

uint32_t end_of_live_tokens(std::span<const TokenRange> live, uint32_t count) {
  for (const TokenRange range : live) {
    if (count <= range.end - range.first) return range.first + count;
    count -= range.end - range.first;
  }
  return live.back().end;
}

}  // namespace hlslc::frontend
