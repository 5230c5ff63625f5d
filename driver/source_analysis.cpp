#include "driver/source_analysis.h"

#include <algorithm>
#include <map>

#include "driver/floating_point.h"
#include "frontend/query/editor_front_end.h"

namespace hlslc::driver {
namespace {

using frontend::EditorFrontEnd;
using frontend::Token;
using frontend::TokenKind;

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

// The locations of the texts of a focus's files.
class FileRuns {
 public:
  FileRuns(const SourceManager& sources, const Focus& focus) {
    if (focus.files.empty()) return;
    std::vector<std::string_view> names{sources.main_file().file};
    for (const SourcePosition& file : sources.included_files()) names.push_back(file.file);
    for (const std::string_view name : names) {
      if (!std::ranges::count(focus.files, focus.path_of(name))) continue;
      for (const SourceLocation start : sources.locations_at({name, 1, 1}))
        runs_.emplace_back(start.index, sources.text_from(start).size());
    }
  }

  bool holds(SourceLocation location) const {
    return std::ranges::any_of(runs_, [&](const auto& run) { return location.index - run.first < run.second; });
  }

 private:
  std::vector<std::pair<uint32_t, size_t>> runs_;
};

EditorFrontEnd::BodyFilter filter_for(const Focus& focus, const FileRuns& files, std::span<const Token> tokens,
                                      Compilation& compilation) {
  if (focus.kind == Focus::Kind::Declarations) return [](std::span<const Token>) { return false; };
  if (focus.kind == Focus::Kind::Word) {
    const Symbol word = compilation.symbols.intern(focus.word);
    // What it means in a template shows in the instances, which any body may ask for.
    if (is_in_template(tokens, word, compilation.symbols.intern("template"))) return {};
    return [word](std::span<const Token> body) { return std::ranges::count(body, word, &Token::spelling) > 0; };
  }
  if (focus.kind == Focus::Kind::Everything || tokens.size() < focus.small_source) return {};
  // A body counts if any of it is written there, as a macro's definition or a file that is included inside it may be.
  return [files, &sources = compilation.sources](std::span<const Token> body) {
    const auto is_written_there = [&](const Token& token) {
      const bool is_in_file = token.location.index < kFirstExpansionLocation;
      return files.holds(is_in_file ? token.location : sources.spelling_location(token.location));
    };
    return std::ranges::any_of(body, is_written_there) || files.holds(sources.file_range(body.front().location).first);
  };
}

std::shared_ptr<EditorFrontEnd> front_end_for(Options options, KeptHeaders* kept) {
  options.warnings.error_limit = 0;
  if (!kept) return std::make_shared<EditorFrontEnd>(std::move(options), false);
  if (kept->use_count() != 1 || !(*kept)->can_take_version(options))
    *kept = std::make_shared<EditorFrontEnd>(std::move(options), true);
  return *kept;
}

}  // namespace

SourceAnalysis::SourceAnalysis(Options options, std::string path, std::shared_ptr<const SourceFile> source,
                               FileSystem& file_system, const Focus& focus, KeptHeaders* kept)
    : front_end_(front_end_for(std::move(options), kept)),
      compilation_(front_end_->begin()),
      includes_(compilation_, file_system) {
  const DefaultFloatingPoint floating_point;
  try {
    preprocessed_ = preprocess(compilation_, includes_, includes_.add_main_file(std::move(path), std::move(source)),
                               &trace_, front_end_->preprocessor_memory());
  } catch (const CompilationAborted&) {
    preprocessed_ = {.tokens = {Token{}}, .is_cut_short = true};  // the file is not text
  }
  // The tokens then end in the middle of something, and the errors about that would be false.
  if (preprocessed_.is_cut_short) messages_ = collect_messages(compilation_);
  const std::span<const Token> tokens = preprocessed_.tokens;
  const FileRuns files(compilation_.sources, focus);
  EditorFrontEnd::BodyFilter filter = filter_for(focus, files, tokens, compilation_);
  checked_everything_ = !filter;
  const auto is_edited = [&](const Token& token) { return files.holds(token.location); };
  const auto unedited_count = kept ? std::ranges::find_if(tokens, is_edited) - tokens.begin() : 0;
  front_end_->analyse(tokens, trace_, std::move(filter), static_cast<size_t>(unedited_count));
  if (!preprocessed_.is_cut_short) messages_ = collect_messages(compilation_);
}

const frontend::Queries& SourceAnalysis::queries() const { return front_end_->queries(); }
size_t SourceAnalysis::skipped_token_count() const { return front_end_->skipped_token_count(); }

std::vector<SourceAnalysis::Include> SourceAnalysis::includes() const {
  std::vector<Include> found;
  for (const frontend::PreprocessorTrace::Include& include : trace_.includes)
    found.push_back({include.range.first, include.name, include.path});
  return found;
}

FilePosition SourceAnalysis::position_of(const Include& include) const {
  return compilation_.sources.file_position(compilation_.sources.file_range(include.location).first);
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
