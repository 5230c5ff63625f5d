#include "driver/source_analysis.h"

#include <algorithm>
#include <map>

#include "driver/floating_point.h"
#include "support/path.h"

namespace hlslc::driver {
namespace {

using frontend::Token;
using frontend::TokenKind;

// This many tokens take a few milliseconds to check.
constexpr size_t kSmallSource = 20'000;

bool is_in_template(std::span<const Token> tokens, Symbol word, Symbol keyword) {
  std::optional<int> depth;  // of the braces of the template that is being read
  for (const Token& token : tokens) {
    if (token.spelling == keyword && !depth) depth = 0;
    if (!depth) continue;
    if (token.spelling == word) return true;
    *depth += (token.kind == TokenKind::LeftBrace) - (token.kind == TokenKind::RightBrace);
    if (*depth <= 0 && (token.kind == TokenKind::RightBrace || token.kind == TokenKind::Semicolon)) depth.reset();
  }
  return false;
}

}  // namespace

SourceAnalysis::SourceAnalysis(Options options, std::string path, std::shared_ptr<const SourceFile> source,
                               FileSystem& file_system, const Focus& focus)
    : options_(std::move(options)), includes_(compilation_, file_system) {
  const DefaultFloatingPoint floating_point;
  options_.warnings.error_limit = 0;
  try {
    preprocessed_ =
        preprocess(compilation_, includes_, includes_.add_main_file(std::move(path), std::move(source)), &trace_);
  } catch (const CompilationAborted&) {
    preprocessed_ = {.tokens = {Token{}}, .is_cut_short = true};  // the file is not text
  }
  // The tokens then end in the middle of something, and the errors about that would be false.
  if (preprocessed_.is_cut_short) messages_ = collect_messages(compilation_);
  const frontend::BodyFilter filter = filter_for(focus);
  checked_everything_ = !filter;
  analysis_.emplace(frontend::analyse(preprocessed_.tokens, module_,
                                      {.answers_queries = true, .trace = &trace_, .wants_body = filter}));
  if (!preprocessed_.is_cut_short) messages_ = collect_messages(compilation_);
}

frontend::BodyFilter SourceAnalysis::filter_for(const Focus& focus) {
  if (focus.kind == Focus::Kind::Declarations) return [](std::span<const Token>) { return false; };
  if (focus.kind == Focus::Kind::Word) {
    const Symbol word = compilation_.symbols.intern(focus.word);
    // What it means in a template shows in the instances, which any body may ask for.
    if (is_in_template(preprocessed_.tokens, word, compilation_.symbols.intern("template"))) return {};
    return [word](std::span<const Token> body) { return std::ranges::count(body, word, &Token::spelling) > 0; };
  }
  if (focus.kind == Focus::Kind::Everything || preprocessed_.tokens.size() < kSmallSource) return {};

  const SourceManager& sources = compilation_.sources;
  std::vector<std::string_view> names{sources.main_file().file};
  for (const SourcePosition& file : sources.included_files()) names.push_back(file.file);
  std::vector<std::pair<uint32_t, size_t>> runs;
  for (const std::string_view name : names) {
    if (!std::ranges::count(focus.files, simplify_path(name))) continue;
    for (const SourceLocation start : sources.locations_at({name, 1, 1}))
      runs.emplace_back(start.index, sources.text_from(start).size());
  }
  // A body counts if any of it is written there, as a macro's definition or a file that is included inside it may be.
  return [runs, &sources](std::span<const Token> body) {
    return std::ranges::any_of(body,
                               [&](const Token& token) {
                                 const uint32_t index = sources.spelling_location(token.location).index;
                                 return std::ranges::any_of(
                                     runs, [&](const auto& run) { return index - run.first < run.second; });
                               }) ||
           std::ranges::any_of(runs, [&](const auto& run) {
             return sources.file_range(body.front().location).first.index - run.first < run.second;
           });
  };
}

std::vector<SourceAnalysis::Include> SourceAnalysis::includes() const {
  const SourceManager& sources = compilation_.sources;
  std::vector<Include> found;
  for (const frontend::PreprocessorTrace::Include& include : trace_.includes)
    found.push_back({sources.file_position(sources.file_range(include.range).first), include.name, include.path});
  return found;
}

std::vector<SourceAnalysis::LineRange> SourceAnalysis::inactive_lines(std::string_view file) const {
  const SourceManager& sources = compilation_.sources;
  const std::vector<SourceLocation> starts = sources.locations_at({file, 1, 1});
  // At each line where it changes, the change in the number of inclusions that skip the text.
  std::map<uint32_t, int> steps;
  for (const SourceRange range : trace_.skipped) {
    const FilePosition first = sources.file_position(range.first);
    if (first.file != file) continue;
    const uint32_t end = sources.file_position(range.last).line;
    if (first.line + 1 >= end) continue;
    ++steps[first.line + 1];
    --steps[end];
  }
  std::vector<LineRange> ranges;
  size_t count = 0;
  for (const auto& [line, step] : steps) {
    if (count == starts.size()) ranges.back().last = line - 1;
    count += static_cast<size_t>(step);
    if (count == starts.size()) ranges.push_back({line, line});
  }
  return ranges;
}

}  // namespace hlslc::driver
