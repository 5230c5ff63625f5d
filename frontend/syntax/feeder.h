#pragma once

#include <optional>
#include <span>
#include <vector>

#include "frontend/preprocess/token.h"
#include "frontend/syntax/name_table.h"
#include "frontend/syntax/semantic_value.h"
#include "support/compilation.h"

namespace hlslc::frontend::syntax {

// Turns preprocessed tokens into the grammar's, and settles on the way what one token of lookahead cannot:
// type or name, bracket or comparison, keyword or ordinary word, semantic or bit width.
class Feeder {
 public:
  Feeder(std::span<const Token> tokens, NameTable& names, Compilation& compilation)
      : tokens_(tokens), names_(names), symbols_(compilation.symbols), rules_(compilation.rules) {}

  void set_tokens(std::span<const Token> tokens) { tokens_ = tokens; }
  // Feeds the tokens from `first` up to `end`, which the parser reads after `start_token`.
  void restart(int start_token, uint32_t first, uint32_t end);
  int next();
  // Describes the last token, field by field: copying a whole struct just after its fields were stored stalls the CPU.
  void describe(Lexeme& lexeme) const {
    lexeme.word = word_;
    lexeme.position = last_position_;
    lexeme.code = code_;
  }

  // After a `{`: moves on to its `}` and returns that position.
  uint32_t skip_braces();
  // After a syntax error: when these tokens are read again, a `;` comes before this one. False if there are too many.
  bool insert_semicolon_before(uint32_t position);
  void feed_semicolon_next() { remainder_ = TokenKind::Semicolon; }
  // After a syntax error: goes on where a statement or declaration starts.
  void resume_at(uint32_t position);
  // Classifies the lookahead token again, since closing a scope can change whether a name is a type.
  int reclassify(int token);

  // The position of the last token fed, and of the one to feed next.
  uint32_t last_position() const { return last_position_; }
  uint32_t position() const { return position_; }
  // The position of the last `__decltype` or `sizeof`.
  uint32_t last_type_query() const { return last_type_query_; }
  int start_token() const { return start_token_; }
  uint32_t end() const { return true_end_; }
  const Token& token(uint32_t position) const { return tokens_[position]; }

  // The start of the first outermost declaration with a syntax error outside its functions' bodies.
  uint32_t first_broken = UINT32_MAX;

 private:
  enum class Bracket : uint8_t { Block, Struct, List, Round, Register, Angle, Question };
  struct OpenBracket {
    Bracket kind;
    int before;          // the token before it
    NameScope* members;  // of the template whose arguments these are
  };

  const Token& peek(uint32_t ahead = 0) const {
    return position_ + ahead < end_ ? tokens_[position_ + ahead] : tokens_.back();
  }
  bool next_is(TokenKind kind, uint32_t ahead = 0) const { return peek(ahead).kind == kind; }
  Bracket innermost() const { return brackets_.back().kind; }
  void open(Bracket kind) { brackets_.push_back({kind, previous_, nullptr}); }
  void drop_unclosed();
  void close();
  void undo_bracket();
  void stop_at_insertion_after(uint32_t position);

  bool follows_qualifier() const;
  int next_remainder();
  int classify(TokenKind kind);
  int punctuation(TokenKind kind, int usual);
  int greater(TokenKind rest, int usual);
  int number();
  int word();
  int keyword(Keyword keyword);
  int modifier(WordMeaning meaning);
  int name(Symbol symbol);
  int name_in_context(Symbol symbol, bool is_template_by_keyword);
  int uncertain_member(Symbol symbol, NameInfo hint, bool is_template_by_keyword);
  int operator_name();

  // feeder_lookahead.cpp
  int tag(bool is_enum);
  bool name_follows(uint32_t ahead = 0);
  bool must_be_type();
  bool stands_as_type(uint32_t ahead, bool is_likely);
  bool operand_follows(uint32_t ahead);
  uint32_t length_of_template_arguments() const;
  bool bit_width_follows();
  bool starts_global_declaration() const;

  std::span<const Token> tokens_;
  NameTable& names_;
  SymbolTable& symbols_;
  const Rules& rules_;
  std::vector<OpenBracket> brackets_;  // the first is never closed
  std::optional<Bracket> last_closed_;
  Word word_;
  uint32_t position_ = 0;
  uint32_t last_position_ = 0;
  uint32_t last_type_query_ = 0;
  uint32_t end_ = 0;  // or where the next `;` is inserted, so that only the end needs a test
  uint32_t true_end_ = 0;
  std::vector<uint32_t> insertions_;  // in order
  bool has_inserted_at_end_ = false;
  int start_token_ = 0;
  int previous_ = 0;
  int before_previous_ = 0;
  // What is left of a token that splits: the second half of `>>`, or the dot and swizzle of `1.xx`.
  TokenKind remainder_ = TokenKind::EndOfFile;
  std::string_view swizzles_;
  NameScope* qualifier_ = nullptr;         // what the last `::` looks into, where known
  NameScope* template_members_ = nullptr;  // of the template just named
  uint8_t code_ = 0;
  Bracket next_brace_ = Bracket::Block;
  bool opens_arguments_ = false;  // the next `<` is a bracket
  bool opens_register_ = false;
};

}  // namespace hlslc::frontend::syntax
