#include "frontend/query/editor_front_end.h"

#include <algorithm>

#include "frontend/check/checker.h"
#include "frontend/syntax/brace_mending.h"

namespace hlslc::frontend {
namespace {

// Each version leaves a copy of the edited text, and the words that were half typed.
constexpr uint32_t kMostAddedText = 4 << 20;
constexpr uint32_t kMostVersions = 256;

// The place after the last outermost `;` or `}`. The parser may yet find that no declaration ends there.
uint32_t end_of_declarations(std::span<const Token> tokens) {
  uint32_t end = 0;
  int depth = 0;
  for (uint32_t i = 0; i < tokens.size() && depth >= 0; ++i) {
    const TokenKind kind = tokens[i].kind;
    depth += (kind == TokenKind::LeftBrace) - (kind == TokenKind::RightBrace);
    if (depth == 0 && (kind == TokenKind::Semicolon || kind == TokenKind::RightBrace)) end = i + 1;
  }
  return end;
}

uint64_t hash_of(std::span<const Token> tokens) {
  uint64_t hash = 0;
  for (const Token& token : tokens) hash = hash_combine(hash, token.location.index ^ token.spelling.index);
  return hash;
}

// Runs `work` with its messages held back in `reports`. False if there is an error among them.
template <typename Work>
bool is_free_of_errors(Diagnostics& diagnostics, std::vector<Report>& reports, Work work) {
  const Diagnostics::Recording recording(diagnostics, reports);
  const uint32_t errors_before = diagnostics.error_count();
  try {
    work();
  } catch (const CompilationAborted&) {
    return false;
  }
  return diagnostics.error_count() == errors_before;
}

}  // namespace

EditorFrontEnd::EditorFrontEnd(Options options, bool takes_versions)
    : options_(std::move(options)), takes_versions_(takes_versions) {}

bool EditorFrontEnd::can_take_version(const Options& options) const {
  return takes_versions_ && options == options_ && locations_.used_count() - first_location_count_ < kMostAddedText &&
         version_count_ < kMostVersions;
}

Compilation& EditorFrontEnd::begin() {
  if (!takes_versions_) return compilation_.emplace(options_);
  queries_.reset();
  state_.reset();
  SymbolTable symbols = compilation_ ? std::move(compilation_->symbols) : SymbolTable();
  locations_.begin_compilation();
  return compilation_.emplace(options_, std::move(symbols), locations_);
}

bool EditorFrontEnd::wants(std::span<const Token> tokens, const syntax::Deferred& body) const {
  return !wants_body_ || wants_body_(tokens.subspan(body.open_token, body.close_token + 1 - body.open_token));
}

// Whether the checkpoint is of these very tokens, with the bodies that are wanted now.
bool EditorFrontEnd::has_headers(std::span<const Token> tokens) const {
  return headers_ && headers_->checkpoint.follows(tokens) &&
         std::ranges::all_of(headers_->choices,
                             [&](const BodyChoice& choice) { return wants(tokens, choice.body) == choice.is_wanted; });
}

// Makes the checkpoint, unless the tokens before `end` have an error. What follows an error depends on all before it.
bool EditorFrontEnd::check_headers(std::span<const Token> tokens, uint32_t end) {
  const uint64_t hash = hash_of(tokens.first(end));
  if (hash == refused_hash_) return false;
  headers_.reset();
  FrontEndState& state = state_.emplace(*compilation_, tokens);
  Mentions mentions;
  std::vector<BodyChoice> choices;
  mentions.wants_body = [&](const syntax::Deferred& body) {
    return choices.emplace_back(BodyChoice{body, wants(tokens, body)}).is_wanted;
  };
  Declarations part;
  const auto parse_part = [&] { part = state.parser.parse_part(tokens, end); };
  const auto check_part = [&] {
    const Override recording(state.context.mentions, &mentions);
    check_declarations(state.context, *part);
  };
  Diagnostics& diagnostics = compilation_->diagnostics;
  if (!is_free_of_errors(diagnostics, state.parser_reports, parse_part) || !part ||
      !is_free_of_errors(diagnostics, state.checker_reports, check_part)) {
    refused_hash_ = hash;
    return false;
  }
  mentions.wants_body = {};
  headers_.emplace(Headers{{state, tokens.first(end)}, std::move(mentions), std::move(choices)});
  return true;
}

// False if this version's pragmas make an error of what was a warning.
bool EditorFrontEnd::restore_headers() {
  headers_->checkpoint.restore(state_);
  Diagnostics& diagnostics = compilation_->diagnostics;
  std::vector<Report> unused;
  return is_free_of_errors(diagnostics, unused, [&] {
    diagnostics.replay(state_->parser_reports);
    diagnostics.replay(state_->checker_reports);
    for (const ConditionalReports& some : state_->context.conditional_reports) diagnostics.replay(some.reports);
  });
}

// Sets up the state, and returns the declarations that are still to be checked. None if the braces do not pair.
EditorFrontEnd::Declarations EditorFrontEnd::parse(std::span<const Token> tokens, size_t unedited_count) {
  // At least one token is left for the last part.
  const size_t most = std::max<size_t>(tokens.size(), 2) - 2;
  const uint32_t end = end_of_declarations(tokens.first(std::min(unedited_count, most)));
  const bool is_known = end > 0 && has_headers(tokens.first(end));
  if ((is_known || (end > 0 && check_headers(tokens, end))) && restore_headers()) {
    Diagnostics& diagnostics = compilation_->diagnostics;
    Declarations rest;
    bool is_sound = false;
    is_free_of_errors(diagnostics, state_->parser_reports, [&] {
      rest = state_->parser.parse_rest(tokens);
      is_sound = !state_->parser.depends_on_order();
    });
    if (is_sound) {
      diagnostics.replay(state_->parser_reports);
      if (!rest) return rest;
      diagnostics.replay(state_->checker_reports);
      mentions_ = headers_->mentions;
      skipped_token_count_ = is_known ? end : 0;
      return rest;
    }
  }
  return state_.emplace(*compilation_, tokens).parser.parse_unit();
}

void EditorFrontEnd::analyse(std::span<const Token> tokens, const PreprocessorTrace& trace, BodyFilter wants_body,
                             size_t unedited_count) {
  if (version_count_++ == 0) first_location_count_ = locations_.used_count();
  // An effect's checks look at the whole unit.
  if (!takes_versions_ || options_.profile.stage == Stage::Effect) unedited_count = 0;
  wants_body_ = std::move(wants_body);
  mentions_ = {};
  skipped_token_count_ = 0;
  Context* context = nullptr;
  try {
    Declarations declarations = parse(tokens, unedited_count);
    if (!declarations) {
      mended_tokens_ = syntax::mend_braces(*compilation_, tokens);
      tokens = mended_tokens_;
      declarations = parse(tokens, unedited_count);
    }
    context = &state_->context;
    mentions_.wants_body = [this, tokens](const syntax::Deferred& body) { return wants(tokens, body); };
    const Override recording(context->mentions, &mentions_);
    check_unit(*context, declarations.value());
  } catch (const CompilationAborted&) {  // NOLINT(bugprone-empty-catch)
    // A limit was passed and reported. What was checked before it can still be asked about.
  }
  queries_.emplace(state_->module, context, std::move(mentions_), &trace);
}

}  // namespace hlslc::frontend
