#pragma once

#include "support/source_location.h"
#include "support/symbol.h"

namespace hlslc::frontend {

// Keywords are identifiers here: the parser's feeder tells them apart.
enum class TokenKind : uint8_t {
  EndOfFile,
  Identifier,
  Number,     // a preprocessing number, not yet checked
  String,     // spelled with its quotes
  Character,  // spelled with its quotes
  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Dot,
  Ellipsis,
  Comma,
  Colon,
  ColonColon,
  Semicolon,
  Question,
  Plus,
  Minus,
  Star,
  Slash,
  Percent,
  Ampersand,
  Pipe,
  Caret,
  Tilde,
  Bang,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  EqualEqual,
  BangEqual,
  AmpersandAmpersand,
  PipePipe,
  LessLess,
  GreaterGreater,
  PlusPlus,
  MinusMinus,
  Equal,
  PlusEqual,
  MinusEqual,
  StarEqual,
  SlashEqual,
  PercentEqual,
  AmpersandEqual,
  PipeEqual,
  CaretEqual,
  LessLessEqual,
  GreaterGreaterEqual,
  Arrow,
  Hash,
  HashHash,
  Unknown,  // a character that starts no token
};

// In the order of TokenKind.
inline constexpr char kPunctuationSpellings[][4] = {
    "(",  ")", "[",  "]",  "{",  "}",  ".",  "...", ",",  ":",  "::",  ";",   "?",  "+",  "-",  "*",  "/",
    "%",  "&", "|",  "^",  "~",  "!",  "<",  ">",   "<=", ">=", "==",  "!=",  "&&", "||", "<<", ">>", "++",
    "--", "=", "+=", "-=", "*=", "/=", "%=", "&=",  "|=", "^=", "<<=", ">>=", "->", "#",  "##"};
inline constexpr auto kFirstPunctuation = static_cast<size_t>(TokenKind::LeftParen);
static_assert(kFirstPunctuation + std::size(kPunctuationSpellings) == static_cast<size_t>(TokenKind::Unknown));

struct Token {
  TokenKind kind = TokenKind::EndOfFile;
  bool starts_line : 1 = false;
  bool follows_space : 1 = false;
  bool never_expands : 1 = false;
  // The default matrix order at this token, from -Zpr and `#pragma pack_matrix`. Each token has it, because function
  // bodies are parsed out of order.
  bool packs_row_major : 1 = false;
  bool is_from_macro : 1 = false;  // from its body or its arguments
  // Without padding, tokens can be compared as bytes.
  uint8_t unused_bits : 3 = 0;
  uint16_t unused = 0;
  Symbol spelling;  // for identifiers, literals and unknown characters
  SourceLocation location;
};

static_assert(sizeof(Token) == 12);

std::string_view spelling_of(const Token& token, const SymbolTable& symbols);

}  // namespace hlslc::frontend
