#include "frontend/preprocess/preprocessor.h"

#include <bit>

#include "support/messages/preprocess.h"

namespace hlslc::frontend {

Preprocessed preprocess(Compilation& compilation, Includes& includes, IncludedFile& main_file, PreprocessorTrace* trace,
                        PreprocessorMemory* memory) {
  Preprocessor preprocessor(compilation, includes, memory);
  preprocessor.trace = trace;
  try {
    return preprocessor.run(main_file);
  } catch (const CompilationAborted&) {
    return preprocessor.output_so_far();
  }
}

Preprocessor::Preprocessor(Compilation& compilation, Includes& includes, PreprocessorMemory* memory)
    : compilation_(compilation),
      symbols_(compilation.symbols),
      diagnostics_(compilation.diagnostics),
      includes_(includes),
      memory_(memory),
      quick_scanner_(std::make_unique<QuickScanner>(symbols_)),
      variadic_name_(symbols_.intern("__VA_ARGS__")),
      optional_name_(symbols_.intern("__VA_OPT__")),
      packs_row_major_(compilation.options.dialect.matrix_order == MatrixOrder::RowMajor) {}

Preprocessed Preprocessor::run(IncludedFile& main_file) {
  const SourceLocation start = compilation_.sources.add_file(main_file.name, main_file.source->text);
  if (!start) diagnostics_.fatal({}, msg::source_too_large);
  intern_directive_names();
  define_builtin_macros();
  read_definitions("<built-in>", predefined_macro_text(compilation_));
  read_definitions("<command line>", command_line_macro_text(compilation_.options));
  const std::vector<const Macro*> defines = command_line_macros();
  open_file(main_file.source->text, start, main_file);

  Tokens& tokens = output_.tokens;
  // A power of two, so that growing meets the limit at the same token.
  if (memory_) tokens.reserve(std::bit_ceil(std::min(memory_->last_token_count, kTokenLimit)));
  for (;;) {
    Token token = read_for_output();
    token.packs_row_major = packs_row_major_;
    if (token.kind != TokenKind::EndOfFile) {
      if (tokens.size() == tokens.capacity()) grow_output(token.location);
      tokens.push_back(token);
      continue;
    }
    close_file();
    if (!file_) {
      tokens.push_back(token);
      if (memory_) memory_->last_token_count = tokens.size();
      for (const Macro* macro : defines) output_.defines_read.push_back(!macro || macro->was_read);
      return std::move(output_);
    }
  }
}

Preprocessed Preprocessor::output_so_far() {
  Tokens& tokens = output_.tokens;
  tokens.push_back({.location = tokens.empty() ? SourceLocation{} : tokens.back().location});
  output_.is_cut_short = true;
  return std::move(output_);
}

void Preprocessor::grow_output(SourceLocation location) {
  Tokens& tokens = output_.tokens;
  if (tokens.size() >= kTokenLimit) diagnostics_.fatal(location, msg::too_many_tokens(kTokenLimit));
  tokens.reserve(std::max<size_t>(2 * tokens.size(), 4096));
}

void Preprocessor::prepare_replay(ScanInUse& scan, SourceLocation start) {
  if (!scan.file || scan.symbols) return;
  auto& symbols = memory_ ? memory_->adopted_words[start.index] : scan.symbols;
  if (!symbols) symbols = std::make_shared<std::vector<Symbol>>(scan.file->words.size());
  scan.symbols = symbols;
}

void Preprocessor::open_file(std::string_view text, SourceLocation start, IncludedFile& file) {
  prepare_replay(file.scan, start);
  open_files_.push_back({FileReader(text, start, symbols_, file.scan), {}, conditionals_.size()});
  includers_.push_back(&file);
  file_ = &open_files_.back();
  file_->reader.peek();
  file_->first_token = file_->reader.location();
}

void Preprocessor::read_definitions(std::string_view name, const std::string& text) {
  if (text.empty()) return;
  std::string_view lasting_text = compilation_.arena.copy_text({text.c_str(), text.size() + 1});
  lasting_text.remove_suffix(1);
  IncludedFile file;
  open_file(lasting_text, compilation_.sources.add_file(name, lasting_text), file);
  while (read_from_file().kind != TokenKind::EndOfFile) continue;
  close_file();
}

// The macro of each -D, or null where its definition was an error.
std::vector<const Macro*> Preprocessor::command_line_macros() {
  std::vector<const Macro*> macros;
  for (const MacroDefinition& definition : compilation_.options.defines) {
    const Symbol name = symbols_.intern(std::string_view(definition.name).substr(0, definition.name.find('(')));
    macros.push_back(name.index < macros_.size() ? macros_[name.index] : nullptr);
  }
  return macros;
}

void Preprocessor::close_file() {
  if (const SourceLocation comment = file_->reader.unclosed_comment()) {
    diagnostics_.report(comment, msg::unclosed_comment);
  }
  for (; conditionals_.size() > file_->outer_conditionals; conditionals_.pop_back()) {
    diagnostics_.report(conditionals_.back().location, msg::unclosed_conditional);
  }
  open_files_.pop_back();
  includers_.pop_back();
  file_ = open_files_.empty() ? nullptr : &open_files_.back();
}

Token Preprocessor::read_from_file() {
  for (;;) {
    const Token token = file_->reader.next();
    if (token.kind != TokenKind::Hash || !token.starts_line) return token;
    run_directive(token.location);
  }
}

Token Preprocessor::read_unexpanded() {
  while (!active_macros_.empty() && active_macros_.back().outer_pending >= pending_.size()) {
    active_macros_.back().macro->is_active = false;
    active_macros_.pop_back();
  }
  if (pending_.empty()) return read_from_file();
  const Token token = pending_.back();
  if (token.kind != TokenKind::EndOfFile) pending_.pop_back();
  return token;
}

Token Preprocessor::read_expanded() {
  for (;;) {
    Token token = read_unexpanded();
    Macro* macro = find_macro(token.spelling);
    if (!macro || token.never_expands || !expand_macro(*macro, token)) return token;
  }
}

// Like `read_expanded`, but as a fast path it copies plain tokens from the file straight to the output.
Token Preprocessor::read_for_output() {
  for (;;) {
    Token token;
    if (pending_.empty()) {
      for (; !active_macros_.empty(); active_macros_.pop_back()) active_macros_.back().macro->is_active = false;
      token = file_->reader.copy_plain_tokens(*quick_scanner_, {output_.tokens, macros_, packs_row_major_});
      if (token.kind == TokenKind::Hash && token.starts_line) {
        run_directive(token.location);
        continue;
      }
    } else {
      token = read_unexpanded();
      token.is_from_macro = true;
    }
    Macro* macro = find_macro(token.spelling);
    if (!macro || token.never_expands || !expand_macro(*macro, token)) return token;
  }
}

Preprocessor::Tokens& Preprocessor::read_line() {
  line_.clear();
  for (Token token = read_on_line(); token.kind != TokenKind::EndOfFile; token = read_on_line()) line_.push_back(token);
  return line_;
}

std::span<const Token> Preprocessor::read_expanded_line() {
  expanded_line_.clear();
  expand_tokens(read_line(), expanded_line_);
  return expanded_line_;
}

void Preprocessor::expand_tokens(std::span<const Token> tokens, Tokens& result) {
  pending_.emplace_back();
  pending_.insert(pending_.end(), tokens.rbegin(), tokens.rend());
  for (Token token = read_expanded(); token.kind != TokenKind::EndOfFile; token = read_expanded()) {
    result.push_back(token);
  }
  pending_.pop_back();
}

}  // namespace hlslc::frontend
