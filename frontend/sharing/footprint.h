#pragma once

#include <optional>
#include <string>

#include "frontend/preprocess/preprocess.h"
#include "frontend/sharing/checkpoint.h"
#include "frontend/sharing/token_survey.h"
#include "support/digest.h"

namespace hlslc::frontend {

// Stands for the messages, apart from their lines, and for what could make others appear under the same tokens.
struct MessageSummary {
  uint64_t hash = 0;
  uint32_t end = 0;  // they are all among this many live tokens, or in the idle bodies that open there

  bool operator==(const MessageSummary&) const = default;
};

// What a successful compilation depended on. A function's body is *idle* if it was not lowered and did not influence
// other code. The tokens outside idle bodies are *live*.
struct Footprint {
  struct File {
    std::string name;
    uint32_t end;  // of its stretch of the places
  };

  // Of the live tokens, the pragmas and the places' files. With the options, it settles the module but for debug
  // information, and the reflection but for its lines.
  Digest fingerprint;
  // These two are positions among the live tokens: of what follows each idle body, and of each name whose file and
  // line the reflection may give.
  std::vector<uint32_t> idle_bodies;
  std::vector<uint32_t> places;
  std::vector<File> files;
  std::vector<uint32_t> lines;  // by place
  std::vector<uint64_t> runs;   // see TokenSurvey::hash_runs
  MessageSummary messages;

  std::string encode() const;
  static Footprint decode(std::string_view bytes);
};

struct SurveyedSource {
  const Preprocessed& preprocessed;
  const TokenSurvey& survey;
  const SourceManager& sources;
};

struct TokenRange {
  uint32_t first;
  uint32_t end;
};

// After lowering. It leaves `runs` to the caller. None if a place is not that of a token.
std::optional<Footprint> take_footprint(const SurveyedSource& source, const FrontEndState& state);

// The live tokens of a source that differs from the footprint's only inside idle bodies. None for any other source.
// It brings the lines up to date.
std::optional<std::vector<TokenRange>> match_footprint(const SurveyedSource& source, Footprint& footprint);

// Whether all the bodies that have so far influenced other code are among these tokens.
bool influences_are_within(std::span<const TokenRange> live, const FrontEndState& state);

MessageSummary summarise_messages(std::span<const TokenRange> live, const Diagnostics& diagnostics,
                                  const FrontEndState& state);

// The end, among all the tokens, of this many live ones.
uint32_t end_of_live_tokens(std::span<const TokenRange> live, uint32_t count);

}  // namespace hlslc::frontend
