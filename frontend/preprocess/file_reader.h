#pragma once

#include <optional>

#include "frontend/preprocess/quick_scanner.h"
#include "frontend/preprocess/scanned_file.h"
#include "frontend/preprocess/scanner.h"

namespace hlslc::frontend {

// One compilation's view of a shared scan.
struct ScanInUse {
  const ScannedFile* file = nullptr;
  std::vector<Symbol> symbols;  // for each of the file's words, once it has been met
};

// The tokens of one inclusion of a file: replayed from its shared scan if it has one, and otherwise scanned on the way.
// Both give the same tokens and intern them in the same order. The calls mean what Scanner's do.
class FileReader {
 public:
  FileReader(std::string_view text, SourceLocation start, SymbolTable& symbols, ScanInUse& scan);

  Token next();
  Token next_on_line();
  // Appends tokens while they need nothing more from the preprocessor, and returns the next one.
  Token copy_plain_tokens(QuickScanner& quick, const TokenSink& sink);
  char peek();
  std::optional<Token> read_header_name();
  std::string_view skip_line();
  void skip_to_directive();

  // Where it stands after `peek`, or at the end of a directive's line.
  SourceLocation location() const {
    return {start_.index + (replayed_ ? replayed_->location.index : scanner_.offset())};
  }
  SourceLocation unclosed_comment() const;

 private:
  Token adopt(Token scanned);
  void pass_line_end();
  const Token* pause_replay();
  void resume_replay(const Token* from);

  std::string_view text_;
  SourceLocation start_;
  SymbolTable* symbols_;
  ScanInUse* scan_;
  const Token* replayed_;  // the next one, or null while scanning
  Scanner scanner_;
};

}  // namespace hlslc::frontend
