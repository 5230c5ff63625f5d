#include "frontend/preprocess/preprocessor.h"
#include "support/messages/preprocess.h"
#include "support/suggestion.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

// In the order of Preprocessor::Directive.
constexpr std::string_view kDirectiveNames[] = {"if",       "ifdef", "ifndef", "elif",    "elifdef",
                                                "elifndef", "else",  "endif",  "define",  "undef",
                                                "include",  "line",  "error",  "warning", "pragma"};

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// The X of `!defined X` or `!defined(X)`.
Symbol tested_for_absence(std::span<const Token> line, const SymbolTable& symbols) {
  if (line.size() < 3 || line[0].kind != TokenKind::Bang || symbols.text(line[1].spelling) != "defined") return {};
  if (line.size() == 3) return line[2].spelling;
  return line.size() == 5 && line[2].kind == TokenKind::LeftParen ? line[3].spelling : Symbol{};
}

}  // namespace

void Preprocessor::intern_directive_names() {
  for (size_t i = 0; i < directive_names_.size(); ++i) directive_names_[i] = symbols_.intern(kDirectiveNames[i]);
}

Preprocessor::Directive Preprocessor::classify_directive(const Token& name) const {
  return static_cast<Directive>(std::find(directive_names_.begin(), directive_names_.end(), name.spelling) -
                                directive_names_.begin());
}

void Preprocessor::run_directive(SourceLocation hash) {
  const Token word = read_on_line();
  const SourceLocation location = word.location;
  switch (const Directive directive = classify_directive(word)) {
    case Directive::If:
    case Directive::Ifdef:
    case Directive::Ifndef: return open_conditional(directive, hash, location);
    case Directive::Elif:
    case Directive::Elifdef:
    case Directive::Elifndef:
    case Directive::Else:
    case Directive::Endif:
      if (!continue_conditional(directive, location)) skip_inactive_text();
      return;
    case Directive::Define: return define_macro();
    case Directive::Undef:
      if (const std::optional<Token> name = read_macro_name()) {
        if (trace) trace_macro_name(*name);
        set_macro(name->spelling, nullptr);
      }
      return finish_directive("undef");
    case Directive::Include: return include(location);
    case Directive::Line: return set_line(read_expanded_line(), location);
    case Directive::Error: return diagnostics_.report(location, msg::error_directive(trim(file_->reader.skip_line())));
    case Directive::Warning:
      return diagnostics_.report(location, msg::warning_directive(trim(file_->reader.skip_line())));
    case Directive::Pragma: return run_pragma(read_line(), location);
    case Directive::Unknown: break;
  }
  if (word.kind == TokenKind::EndOfFile) return;
  if (word.kind != TokenKind::Number) return report_unknown_directive(word);
  // `# 12 "file"`, as other preprocessors write it.
  Tokens& line = read_line();
  line.insert(line.begin(), word);
  set_line(line, location);
}

void Preprocessor::report_unknown_directive(const Token& name) {
  Suggester suggester(text(name));
  for (const std::string_view known : kDirectiveNames) suggester.consider(known);
  const std::string_view meant = text(name) == "elseif" ? "elif" : suggester.best();
  if (meant.empty()) {
    diagnostics_.report(name.location, msg::unknown_directive(text(name)));
  } else {
    diagnostics_.report(name.location, msg::misspelt_directive(text(name), meant));
  }
  file_->reader.skip_line();
}

void Preprocessor::finish_directive(std::string_view name) {
  const Token extra = read_on_line();
  if (extra.kind == TokenKind::EndOfFile) return;
  diagnostics_.report(extra.location, msg::extra_tokens(name));
  file_->reader.skip_line();
}

std::optional<Token> Preprocessor::read_macro_name() {
  const Token name = read_on_line();
  if (name.kind == TokenKind::Identifier && text(name) != "defined") return name;
  diagnostics_.report(name.location, msg::expected_macro_name);
  file_->reader.skip_line();
  return std::nullopt;
}

bool Preprocessor::test_condition(Directive directive, SourceLocation location, Symbol* guard) {
  if (directive == Directive::If || directive == Directive::Elif) {
    const uint32_t errors = diagnostics_.error_count();
    const auto count_location_holders = [&] {
      return diagnostics_.error_count() + diagnostics_.all().size() + output_.pragmas.size();
    };
    const size_t holders = count_location_holders();
    const size_t expansions = compilation_.sources.expansion_count();
    in_condition_ = true;
    const std::span<const Token> tokens = read_expanded_line();
    in_condition_ = false;
    for (size_t i = 0; trace && i < line_.size(); ++i) trace_macro_name(line_[i]);
    if (guard) *guard = tested_for_absence(line_, symbols_);
    const bool holds = diagnostics_.error_count() == errors && evaluate_condition(compilation_, tokens, location);
    // Later tokens then have the same locations whichever conditions led to them, so their analysis can be shared.
    if (!trace && count_location_holders() == holders) compilation_.sources.keep_expansions(expansions);
    return holds;
  }
  const std::optional<Token> name = read_macro_name();
  if (!name) return false;
  if (trace) [[unlikely]]
    trace_macro_name(*name);
  finish_directive(kDirectiveNames[static_cast<size_t>(directive)]);
  if (guard && directive == Directive::Ifndef) *guard = name->spelling;
  return is_defined(name->spelling) == (directive == Directive::Ifdef || directive == Directive::Elifdef);
}

void Preprocessor::open_conditional(Directive directive, SourceLocation hash, SourceLocation name) {
  Conditional conditional{name};
  conditional.taken = test_condition(directive, name, hash == file_->first_token ? &conditional.guard : nullptr);
  conditionals_.push_back(conditional);
  if (!conditional.taken) skip_inactive_text();
}

// Returns whether the text that follows is active.
bool Preprocessor::continue_conditional(Directive directive, SourceLocation location) {
  const std::string_view name = kDirectiveNames[static_cast<size_t>(directive)];
  if (conditionals_.size() == file_->outer_conditionals) {
    diagnostics_.report(location, msg::directive_without_if(name));
    file_->reader.skip_line();
    return true;
  }
  Conditional& conditional = conditionals_.back();
  if (directive == Directive::Endif) {
    finish_directive(name);
    if (conditional.guard && file_->reader.peek() == '\0') includers_.back()->guard = conditional.guard;
    conditionals_.pop_back();
    return true;
  }
  if (conditional.has_else) diagnostics_.report(location, msg::directive_after_else(name));
  conditional.guard = {};
  if (directive == Directive::Else) {
    conditional.has_else = true;
    finish_directive(name);
    return !std::exchange(conditional.taken, true);
  }
  if (conditional.taken) return false;
  conditional.taken = test_condition(directive, location);
  return conditional.taken;
}

void Preprocessor::skip_inactive_text() {
  FileReader& reader = file_->reader;
  if (trace) [[unlikely]]
    trace->skipped.emplace_back(reader.location());
  for (size_t depth = 0;;) {
    reader.skip_to_directive();
    const Token introducer = reader.next();
    if (trace) [[unlikely]]
      trace->skipped.back().last = introducer.location;
    if (introducer.kind == TokenKind::EndOfFile) return;
    if (introducer.kind != TokenKind::Hash) continue;
    const Token name = reader.next_on_line();
    const Directive directive = classify_directive(name);
    if (directive > Directive::Endif) continue;
    if (directive <= Directive::Ifndef) {
      ++depth;
    } else if (depth > 0) {
      if (directive == Directive::Endif) --depth;
    } else if (continue_conditional(directive, name.location)) {
      return;
    }
  }
}

std::optional<Preprocessor::HeaderName> Preprocessor::parse_header_name(std::span<const Token> tokens,
                                                                        SourceLocation blame) {
  if (!tokens.empty()) {
    const SourceRange range{tokens.front().location, tokens.back().location};
    const std::string_view first = text(tokens.front());
    if (tokens.size() == 1 && tokens.front().kind == TokenKind::String) {
      return HeaderName{std::string(first.substr(1, first.size() - 2)), first[0] == '<', range};
    }
    if (tokens.front().kind == TokenKind::Less && tokens.back().kind == TokenKind::Greater) {
      return HeaderName{spell_tokens(tokens.subspan(1, tokens.size() - 2), symbols_), true, range};
    }
    blame = range.first;
  }
  diagnostics_.report(blame, msg::expected_include_name);
  return std::nullopt;
}

void Preprocessor::include(SourceLocation directive) {
  std::optional<HeaderName> header;
  if (const std::optional<Token> token = file_->reader.read_header_name()) {
    header = parse_header_name({&*token, 1}, directive);
    finish_directive("include");
  } else {
    header = parse_header_name(read_expanded_line(), directive);
  }
  if (!header) return;
  if (invocation_depth_ > 0) return diagnostics_.report(directive, msg::include_in_arguments);

  IncludedFile* file = includes_.find(header->name, header->angled, includers_, header->range);
  if (trace) [[unlikely]]
    trace->includes.push_back({header->range, header->name, file ? file->path : std::string()});
  if (!file) {
    // The rest is still read, for an editor, but what it lacks would only give false errors.
    diagnostics_.report(header->range, msg::include_not_found(header->name));
    return diagnostics_.silence_from(directive);
  }
  if (file->once || (file->guard && is_defined(file->guard))) return;
  if (open_files_.size() > kIncludeDepthLimit) {
    diagnostics_.fatal(header->range, msg::includes_too_deep(kIncludeDepthLimit));
  }
  if (++include_count_ > kIncludeCountLimit) {
    diagnostics_.fatal(header->range, msg::too_many_inclusions(kIncludeCountLimit));
  }
  const SourceLocation start = compilation_.sources.add_file(file->name, file->source->text, directive);
  if (!start) diagnostics_.fatal(header->range, msg::source_too_large);
  open_file(file->source->text, start, *file);
}

void Preprocessor::set_line(std::span<const Token> tokens, SourceLocation directive) {
  const std::optional<uint32_t> line = tokens.empty() ? std::nullopt : parse_decimal(text(tokens[0]));
  if (!line) return diagnostics_.report(tokens.empty() ? directive : tokens[0].location, msg::expected_line_number);
  std::string_view name;
  if (tokens.size() > 1) {
    if (tokens[1].kind != TokenKind::String) return diagnostics_.report(tokens[1].location, msg::expected_quoted_file);
    name = compilation_.arena.copy_text(unquote_text(text(tokens[1])));
  }
  if (compilation_.options.dialect.ignores_line_directives) return;
  compilation_.sources.add_line_marker(file_->reader.location(), *line, name);
}

}  // namespace hlslc::frontend
