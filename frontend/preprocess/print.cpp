#include "frontend/preprocess/preprocessor.h"

namespace hlslc::frontend {
namespace {

void append_escaped(std::string& result, std::string_view text) {
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c == '\n' ? ' ' : c;
  }
}

// Whether the two spellings, side by side, would be read as other tokens.
bool would_merge(std::string_view left, std::string_view right) {
  if (left == "/" && (right.starts_with('/') || right.starts_with('*'))) return true;
  if (left.ends_with('.') && (right.starts_with('.') || right.starts_with('#'))) return true;
  const std::string joined = std::string(left).append(right);
  const char* end = joined.c_str();
  match_token(end);
  return end != joined.c_str() + left.size();
}

class Printer {
 public:
  explicit Printer(const Compilation& compilation) : compilation_(compilation) {}

  void print(const KeptPragma& pragma) {
    end_line();
    move_to(compilation_.sources.position(pragma.location));
    text_.append("#pragma ").append(pragma.text);
    previous_ = "#";
    end_line();
  }

  void print(const Token& token) {
    const SourceManager& sources = compilation_.sources;
    const SourcePosition position = sources.position(token.location);
    // A `#` that starts a line would become a directive.
    if (token.kind != TokenKind::Hash || previous_.empty()) move_to(position);
    const std::string_view spelling = spelling_of(token, compilation_.symbols);
    // Keeping each token in its column, where there is room, keeps the columns of diagnostics and debug information.
    const size_t column = text_.size() - line_start_ + 1;
    if (position.column > column) {
      text_.append(position.column - column, ' ');
    } else if (!previous_.empty() && (token.follows_space || would_merge(previous_, spelling))) {
      text_ += ' ';
    }
    text_ += spelling;
    previous_ = spelling;
  }

  std::string finish() {
    end_line();
    return std::move(text_);
  }

 private:
  void end_line() {
    if (previous_.empty()) return;
    text_ += '\n';
    line_start_ = text_.size();
    ++line_;
    previous_ = {};
  }

  void move_to(const SourcePosition& position) {
    constexpr uint32_t kMostBlankLines = 8;
    if (position.file == file_ && position.line == line_) return;
    end_line();
    if (position.file == file_ && position.line >= line_ && position.line - line_ <= kMostBlankLines) {
      text_.append(position.line - line_, '\n');
    } else {
      text_ += format_text("#line {} {}\n", position.line, quote_text(position.file));
    }
    line_start_ = text_.size();
    file_ = position.file;
    line_ = position.line;
  }

  const Compilation& compilation_;
  std::string text_;
  size_t line_start_ = 0;
  std::string_view file_;
  uint32_t line_ = 0;
  std::string_view previous_;  // the last token on the line
};

}  // namespace

std::string spell_tokens(std::span<const Token> tokens, const SymbolTable& symbols) {
  std::string result;
  for (const Token& token : tokens) {
    if (token.follows_space && !result.empty()) result += ' ';
    result += spelling_of(token, symbols);
  }
  return result;
}

std::string quote_tokens(std::span<const Token> tokens, const SymbolTable& symbols) {
  std::string result = "\"";
  for (const Token& token : tokens) {
    if (token.follows_space && result.size() > 1) result += ' ';
    const std::string_view spelling = spelling_of(token, symbols);
    // A stray backslash is not escaped, unless it is last and would escape the closing quote.
    if (spelling == "\\" && &token != &tokens.back()) {
      result += spelling;
    } else {
      append_escaped(result, spelling);
    }
  }
  return result + '"';
}

std::string quote_text(std::string_view text) {
  std::string result = "\"";
  append_escaped(result, text);
  return result + '"';
}

std::string unquote_text(std::string_view literal) {
  std::string result;
  for (size_t i = 1; i + 1 < literal.size(); ++i) {
    if (literal[i] == '\\' && (literal[i + 1] == '\\' || literal[i + 1] == '"')) ++i;
    result += literal[i];
  }
  return result;
}

std::string print_preprocessed(const Compilation& compilation, const Preprocessed& preprocessed) {
  Printer printer(compilation);
  auto pragma = preprocessed.pragmas.begin();
  for (size_t i = 0; i < preprocessed.tokens.size(); ++i) {
    for (; pragma != preprocessed.pragmas.end() && pragma->next_token == i; ++pragma) printer.print(*pragma);
    if (preprocessed.tokens[i].kind != TokenKind::EndOfFile) printer.print(preprocessed.tokens[i]);
  }
  return printer.finish();
}

}  // namespace hlslc::frontend
