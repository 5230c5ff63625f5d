#include "frontend/preprocess/file_reader.h"

namespace hlslc::frontend {
namespace {

bool append_if_plain(Token token, const TokenSink& sink) {
  if (token.kind == TokenKind::EndOfFile || token.kind == TokenKind::Hash || sink.is_macro(token.spelling) ||
      sink.tokens.size() == sink.tokens.capacity())
    return false;
  token.packs_row_major = sink.packs_row_major;
  sink.tokens.push_back(token);
  return true;
}

}  // namespace

FileReader::FileReader(std::string_view text, SourceLocation start, SymbolTable& symbols, const ScanInUse& scan)
    : text_(text),
      start_(start),
      symbols_(&symbols),
      scan_(scan.file),
      adopted_(scan.file ? scan.symbols->data() : nullptr),
      replayed_(scan.file ? scan.file->tokens.data() : nullptr),
      scanner_(text) {}

inline Symbol FileReader::adopt(Symbol word) {
  Symbol& symbol = adopted_[word.index];
  // Tests "is a word and is not yet interned" with one branch, which is rarely taken. Two would each be unpredictable.
  if ((word.index != 0) > (symbol.index != 0)) symbol = symbols_->intern(scan_->words.text(word));
  return symbol;
}

inline Token FileReader::adopt(Token scanned) {
  scanned.location.index += start_.index;
  scanned.spelling = adopt(scanned.kind == TokenKind::EndOfFile ? Symbol{} : scanned.spelling);
  return scanned;
}

void FileReader::pass_line_end() {
  if (replayed_->kind == TokenKind::EndOfFile && replayed_ != &scan_->tokens.back()) ++replayed_;
}

Token FileReader::next() {
  if (!replayed_) return make_token(scanner_.next(), start_, *symbols_);
  pass_line_end();
  return next_on_line();
}

Token FileReader::next_on_line() {
  if (!replayed_) return make_token(scanner_.next_on_line(), start_, *symbols_);
  return adopt(replayed_->kind == TokenKind::EndOfFile ? *replayed_ : *replayed_++);
}

Token FileReader::copy_plain_tokens(QuickScanner& quick, const TokenSink& sink) {
  while (!replayed_) {
    const Token token = make_token(scanner_.next(), start_, *symbols_);
    if (!append_if_plain(token, sink)) return token;
    scanner_.move_within_line(quick.copy_tokens(text_, scanner_.offset(), start_, sink));
  }
  pass_line_end();
  replay_plain_tokens(sink);
  return next_on_line();
}

// Each token is copied whole and then changed in its place. One that was first changed would stall the copy.
void FileReader::replay_plain_tokens(const TokenSink& sink) {
  const Token* scanned = replayed_;
  const uint32_t start = start_.index;
  for (size_t room = sink.tokens.capacity() - sink.tokens.size(); room > 0; --room, ++scanned) {
    if (scanned->kind == TokenKind::EndOfFile || scanned->kind == TokenKind::Hash) break;
    const Symbol symbol = adopt(scanned->spelling);
    if (sink.is_macro(symbol)) break;
    Token& token = sink.tokens.emplace_back(*scanned);
    token.spelling = symbol;
    token.location.index = scanned->location.index + start;
    if (sink.packs_row_major) token.packs_row_major = true;
  }
  replayed_ = scanned;
}

char FileReader::peek() {
  if (!replayed_) return scanner_.peek();
  pass_line_end();
  return text_.data()[replayed_->location.index];
}

// Switches to scanning, from just after the last replayed token. Returns where the replay stood, or null.
const Token* FileReader::pause_replay() {
  const Token* paused = std::exchange(replayed_, nullptr);
  if (!paused) return nullptr;
  scanner_.move_within_line(paused[-1].location.index);
  scanner_.next_on_line();
  return paused;
}

// Switches back to replaying, if the shared scan has a token where the scanner now is. It may not: a header name that
// contains `/*` was scanned as a comment. Then scanning continues.
void FileReader::resume_replay(const Token* from) {
  if (!from) return;
  Scanner ahead = scanner_;
  const uint32_t offset = ahead.next_on_line().offset;
  while (from->location.index < offset && from->kind != TokenKind::EndOfFile) ++from;
  if (from->location.index == offset) replayed_ = from;
}

std::optional<Token> FileReader::read_header_name() {
  const Token* paused = pause_replay();
  RawToken raw;
  const bool found = scanner_.scan_header_name(raw);
  resume_replay(paused);
  return found ? std::optional(make_token(raw, start_, *symbols_)) : std::nullopt;
}

std::string_view FileReader::skip_line() {
  const Token* paused = pause_replay();
  const std::string_view line = scanner_.skip_line();
  resume_replay(paused);
  return line;
}

void FileReader::skip_to_directive() {
  if (!replayed_) return scanner_.skip_to_directive();
  while (replayed_->kind != TokenKind::EndOfFile && !(replayed_->kind == TokenKind::Hash && replayed_->starts_line))
    ++replayed_;
  if (replayed_->kind == TokenKind::EndOfFile) replayed_ = &scan_->tokens[replayed_->spelling.index];
}

SourceLocation FileReader::unclosed_comment() const {
  return {scanner_.has_unclosed_comment() ? start_.index + scanner_.unclosed_comment_offset() : 0};
}

}  // namespace hlslc::frontend
