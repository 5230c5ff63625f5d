// The preprocessing tokens. frontend/preprocess/scanner.cpp deals with the space, comments and splices between them.

#include "frontend/preprocess/scanner.h"

namespace hlslc::frontend {

TokenKind match_token(const char*& cursor) {
  const auto* const start = reinterpret_cast<const unsigned char*>(cursor);
  const unsigned char* next = start;
  const unsigned char* marker = start;
  const auto matched = [&](TokenKind kind) {
    cursor += next - start;
    return kind;
  };
  using enum TokenKind;

  /*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = next;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:sentinel = 0;

    // Names may hold UTF-8, except from the blocks that have the spaces, quotes and dashes of word processors.
    tail   = [\x80-\xBF];
    letter = [A-Za-z_$] | [\xC3-\xDF] tail | [\xE0\xE1\xE4-\xED] tail{2} | "\xE3" [\x81-\xBF] tail | "\xF0" tail{3};
    digit  = [0-9];

    // A backslash that only space follows on its line is a splice, which ends the match for now.
    escape    = "\\" [ \t]* [^ \t\n\x00];
    string    = ["]  ([^"\\\n\x00] | escape)*;
    character = [']  ([^'\\\n\x00] | escape)*;

    [\x00\n]                                                 { return EndOfFile; }
    letter (letter | digit)*                                 { return matched(Identifier); }
    "."? digit ([0-9A-Za-z_.] | [eEpP] [+-] | ".#INF")*      { return matched(Number); }
    string ["]                                               { return matched(String); }
    character [']                                            { return matched(Character); }
    string | character                                       { return matched(Unknown); }

    "("    { return matched(LeftParen); }
    ")"    { return matched(RightParen); }
    "["    { return matched(LeftBracket); }
    "]"    { return matched(RightBracket); }
    "{"    { return matched(LeftBrace); }
    "}"    { return matched(RightBrace); }
    "."    { return matched(Dot); }
    "..."  { return matched(Ellipsis); }
    ","    { return matched(Comma); }
    ":"    { return matched(Colon); }
    "::"   { return matched(ColonColon); }
    ";"    { return matched(Semicolon); }
    "?"    { return matched(Question); }
    "+"    { return matched(Plus); }
    "-"    { return matched(Minus); }
    "*"    { return matched(Star); }
    "/"    { return matched(Slash); }
    "%"    { return matched(Percent); }
    "&"    { return matched(Ampersand); }
    "|"    { return matched(Pipe); }
    "^"    { return matched(Caret); }
    "~"    { return matched(Tilde); }
    "!"    { return matched(Bang); }
    "<"    { return matched(Less); }
    ">"    { return matched(Greater); }
    "<="   { return matched(LessEqual); }
    ">="   { return matched(GreaterEqual); }
    "=="   { return matched(EqualEqual); }
    "!="   { return matched(BangEqual); }
    "&&"   { return matched(AmpersandAmpersand); }
    "||"   { return matched(PipePipe); }
    "<<"   { return matched(LessLess); }
    ">>"   { return matched(GreaterGreater); }
    "++"   { return matched(PlusPlus); }
    "--"   { return matched(MinusMinus); }
    "="    { return matched(Equal); }
    "+="   { return matched(PlusEqual); }
    "-="   { return matched(MinusEqual); }
    "*="   { return matched(StarEqual); }
    "/="   { return matched(SlashEqual); }
    "%="   { return matched(PercentEqual); }
    "&="   { return matched(AmpersandEqual); }
    "|="   { return matched(PipeEqual); }
    "^="   { return matched(CaretEqual); }
    "<<="  { return matched(LessLessEqual); }
    ">>="  { return matched(GreaterGreaterEqual); }
    "->"   { return matched(Arrow); }
    "#"    { return matched(Hash); }
    "##"   { return matched(HashHash); }

    [\xC2-\xF4] tail{1,3}  { return matched(Unknown); }
    *                      { return matched(Unknown); }
  */
}

}  // namespace hlslc::frontend
