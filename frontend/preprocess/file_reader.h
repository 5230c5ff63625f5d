#pragma once

#include <memory>
#include <optional>

#include "frontend/preprocess/quick_scanner.h"
#include "frontend/preprocess/scanned_file.h"
#include "frontend/preprocess/scanner.h"

namespace hlslc::frontend {

// One compilation's state for replaying a file's shared scan.
struct ScanInUse {
  const ScannedFile* file = nullptr;
  // The scan's words in this compilation's symbol table, interned on first use. Compilations that share the table
  // share this too.
  std::shared_ptr<std::vector<Symbol>> symbols;
};

// Reads the tokens of one inclusion of a file. It replays the file's shared scan if there is one, and otherwise scans
// the text. Both give the same tokens and intern them in the same order. The methods match Scanner's.
class FileReader {
 public:
  FileReader(std::string_view text, SourceLocation start, SymbolTable& symbols, const ScanInUse& scan);

  Token next();
  Token next_on_line();
  // Appends tokens to the sink until one is a macro's name, a `#` or the end, or the sink is full. Returns that token.
  Token copy_plain_tokens(QuickScanner& quick, const TokenSink& sink);
  char peek();
  std::optional<Token> read_header_name();
  std::string_view skip_line();
  void skip_to_directive();

  // The current location. Valid only after `peek`, or at the end of a directive's line.
  SourceLocation location() const {
    return {start_.index + (replayed_ ? replayed_->location.index : scanner_.offset())};
  }
  SourceLocation unclosed_comment() const;

 private:
  Symbol adopt(Symbol word);
  Token adopt(Token scanned);
  void replay_plain_tokens(const TokenSink& sink);
  void pass_line_end();
  const Token* pause_replay();
  void resume_replay(const Token* from);

  std::string_view text_;
  SourceLocation start_;
  SymbolTable* symbols_;
  const ScannedFile* scan_;
  Symbol* adopted_;
  const Token* replayed_;  // the next one, or null while scanning
  Scanner scanner_;
};

}  // namespace hlslc::frontend
