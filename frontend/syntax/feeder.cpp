#include "frontend/syntax/feeder.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "grammar/tokens.h"
#include "support/text.h"

namespace hlslc::frontend::syntax {
namespace {

// The grammar's token for a preprocessing token, unless the context changes it.
struct UsualMeaning {
  uint8_t token = TOKEN_YYUNDEF;
  Operator op = Operator::None;
  bool is_certain = true;  // the context never changes it, and it is no bracket
};

constexpr auto kUsualMeanings = [] {
  using enum TokenKind;
  std::array<UsualMeaning, static_cast<size_t>(Unknown) + 1> meanings;
  meanings.fill({});  // GCC 12 would zero the unset ones of an array initialised with {}
  const auto certain = [&](TokenKind kind, uint8_t token, Operator op = Operator::None) {
    meanings[static_cast<size_t>(kind)] = {token, op};
  };
  const auto usual = [&](TokenKind kind, uint8_t token, Operator op = Operator::None) {
    meanings[static_cast<size_t>(kind)] = {token, op, false};
  };
  usual(Number, TOKEN_NUMBER);
  usual(LeftParen, TOKEN_LPAREN);
  usual(RightParen, TOKEN_RPAREN);
  usual(LeftBracket, TOKEN_LBRACKET);
  usual(RightBracket, TOKEN_RBRACKET);
  usual(LeftBrace, TOKEN_LBRACE);
  usual(RightBrace, TOKEN_RBRACE);
  usual(Semicolon, TOKEN_SEMICOLON);
  usual(Question, TOKEN_QUESTION);
  usual(Colon, TOKEN_COLON);
  usual(ColonColon, TOKEN_GLOBAL_SCOPE);
  usual(Less, TOKEN_LESS, Operator::Less);
  usual(Greater, TOKEN_GREATER, Operator::Greater);
  usual(GreaterGreater, TOKEN_SHIFT, Operator::ShiftRight);
  usual(GreaterEqual, TOKEN_RELATION, Operator::GreaterEqual);
  usual(GreaterGreaterEqual, TOKEN_COMPOUND_ASSIGN, Operator::ShiftRight);
  certain(String, TOKEN_STRING);
  certain(Character, TOKEN_CHARACTER);
  certain(Dot, TOKEN_DOT);
  certain(Arrow, TOKEN_ARROW);
  certain(Comma, TOKEN_COMMA);
  certain(Equal, TOKEN_ASSIGN);
  certain(Plus, TOKEN_SUM, Operator::Add);
  certain(Minus, TOKEN_SUM, Operator::Subtract);
  certain(Star, TOKEN_PRODUCT, Operator::Multiply);
  certain(Slash, TOKEN_PRODUCT, Operator::Divide);
  certain(Percent, TOKEN_PRODUCT, Operator::Remainder);
  certain(Ampersand, TOKEN_BIT_AND, Operator::BitAnd);
  certain(Pipe, TOKEN_BIT_OR, Operator::BitOr);
  certain(Caret, TOKEN_BIT_XOR, Operator::BitXor);
  certain(Tilde, TOKEN_PREFIX, Operator::BitNot);
  certain(Bang, TOKEN_PREFIX, Operator::LogicalNot);
  certain(LessEqual, TOKEN_RELATION, Operator::LessEqual);
  certain(EqualEqual, TOKEN_EQUALITY, Operator::Equal);
  certain(BangEqual, TOKEN_EQUALITY, Operator::NotEqual);
  certain(AmpersandAmpersand, TOKEN_AND, Operator::LogicalAnd);
  certain(PipePipe, TOKEN_OR, Operator::LogicalOr);
  certain(LessLess, TOKEN_SHIFT, Operator::ShiftLeft);
  certain(PlusPlus, TOKEN_STEP, Operator::Increment);
  certain(MinusMinus, TOKEN_STEP, Operator::Decrement);
  certain(PlusEqual, TOKEN_COMPOUND_ASSIGN, Operator::Add);
  certain(MinusEqual, TOKEN_COMPOUND_ASSIGN, Operator::Subtract);
  certain(StarEqual, TOKEN_COMPOUND_ASSIGN, Operator::Multiply);
  certain(SlashEqual, TOKEN_COMPOUND_ASSIGN, Operator::Divide);
  certain(PercentEqual, TOKEN_COMPOUND_ASSIGN, Operator::Remainder);
  certain(AmpersandEqual, TOKEN_COMPOUND_ASSIGN, Operator::BitAnd);
  certain(PipeEqual, TOKEN_COMPOUND_ASSIGN, Operator::BitOr);
  certain(CaretEqual, TOKEN_COMPOUND_ASSIGN, Operator::BitXor);
  certain(LessLessEqual, TOKEN_COMPOUND_ASSIGN, Operator::ShiftLeft);
  return meanings;
}();

}  // namespace

void Feeder::restart(int start_token, uint32_t first, uint32_t end) {
  start_token_ = start_token;
  position_ = last_position_ = first;
  last_type_query_ = 0;
  end_ = true_end_ = end;
  insertions_.clear();
  has_inserted_at_end_ = false;
  brackets_.assign(1, {Bracket::Block, start_token, nullptr});
  // A later part of a unit follows a declaration.
  previous_ = start_token == TOKEN_START_UNIT && first > 0 ? TOKEN_SEMICOLON : start_token;
  before_previous_ = TOKEN_YYEOF;
  remainder_ = TokenKind::EndOfFile;
  next_brace_ = Bracket::Block;
  opens_arguments_ = opens_register_ = false;
}

int Feeder::next() {
  int token = TOKEN_YYEOF;
  if (remainder_ != TokenKind::EndOfFile) {
    token = next_remainder();
  } else if (position_ < end_) {
    const Token& source = tokens_[position_];
    last_position_ = position_++;
    word_ = {source.spelling, source.location};
    token = classify(source.kind);
  } else {
    last_position_ = end_;
    if (!std::ranges::binary_search(insertions_, end_) || std::exchange(has_inserted_at_end_, end_ == true_end_))
      return token;
    stop_at_insertion_after(end_);
    token = classify(TokenKind::Semicolon);
  }
  before_previous_ = std::exchange(previous_, token);
  return token;
}

int Feeder::next_remainder() {
  const TokenKind kind = std::exchange(remainder_, TokenKind::EndOfFile);
  word_ = {{}, tokens_[last_position_].location};
  if (kind == TokenKind::Dot) {
    swizzles_.remove_prefix(1);
    remainder_ = TokenKind::Identifier;
  } else if (kind == TokenKind::Identifier) {
    const size_t length = std::min(swizzles_.size(), swizzles_.find('.'));
    word_.symbol = symbols_.intern(swizzles_.substr(0, length));
    swizzles_.remove_prefix(length);
    if (!swizzles_.empty()) remainder_ = TokenKind::Dot;
  }
  return classify(kind);
}

inline int Feeder::classify(TokenKind kind) {
  if (kind == TokenKind::Identifier) return word();
  const UsualMeaning usual = kUsualMeanings[static_cast<size_t>(kind)];
  code_ = static_cast<uint8_t>(usual.op);
  if (usual.is_certain) return usual.token;
  return kind == TokenKind::Number ? number() : punctuation(kind, usual.token);
}

void Feeder::drop_unclosed() {
  while (innermost() == Bracket::Angle || innermost() == Bracket::Question) brackets_.pop_back();
}

void Feeder::close() {
  drop_unclosed();
  last_closed_ = brackets_.size() > 1 ? std::optional(innermost()) : std::nullopt;
  if (last_closed_) brackets_.pop_back();
}

inline int Feeder::punctuation(TokenKind kind, int usual) {
  using enum TokenKind;
  switch (kind) {
    case LeftParen: open(std::exchange(opens_register_, false) ? Bracket::Register : Bracket::Round); break;
    case LeftBracket:
      open(Bracket::Round);
      if (!next_is(LeftBracket)) break;
      ++position_;
      open(Bracket::Round);
      return TOKEN_LATTRIBUTE;
    case LeftBrace:
      if (previous_ == TOKEN_ASSIGN || innermost() == Bracket::List) next_brace_ = Bracket::List;
      open(std::exchange(next_brace_, Bracket::Block));
      break;
    case RightParen:
      drop_unclosed();
      if (brackets_.back().before == TOKEN_DECLTYPE && next_is(ColonColon)) {
        ++position_;
        qualifier_ = nullptr;
        usual = TOKEN_RPAREN_SCOPE;
      }
      [[fallthrough]];
    case RightBracket:
    case RightBrace: close(); break;
    case Semicolon: drop_unclosed(); break;
    case Question: open(Bracket::Question); break;
    case Colon:
      if (bit_width_follows()) return TOKEN_BIT_WIDTH;
      if (innermost() == Bracket::Question) brackets_.pop_back();
      break;
    case ColonColon:
      qualifier_ = names_.global;
      word_.symbol = {};
      break;
    case Less:
      if (!std::exchange(opens_arguments_, false)) break;
      brackets_.push_back({Bracket::Angle, previous_, template_members_});
      return TOKEN_LANGLE;
    case Greater: return greater(EndOfFile, usual);
    case GreaterGreater: return greater(Greater, usual);
    default: break;
  }
  return usual;
}

// A token that starts with `>`, which closes template arguments if any are open.
int Feeder::greater(TokenKind rest, int usual) {
  if (innermost() != Bracket::Angle) return usual;
  const OpenBracket closed = brackets_.back();
  brackets_.pop_back();
  remainder_ = rest;
  if (rest != TokenKind::EndOfFile || !next_is(TokenKind::ColonColon) || closed.before == TOKEN_TEMPLATE)
    return TOKEN_RANGLE;
  ++position_;
  qualifier_ = closed.members;
  return TOKEN_RANGLE_SCOPE;
}

// The preprocessor reads `1.0.xyz` as one number.
int Feeder::number() {
  const std::string_view text = symbols_.text(word_.symbol);
  if (is_ascii_digit(text.back())) return TOKEN_NUMBER;
  size_t dot = text.find('.', text.find_last_not_of("xyzwrgba."));
  if (dot == std::string_view::npos || text.back() == '.') return TOKEN_NUMBER;
  if (text[dot + 1] == '.') ++dot;
  word_.symbol = symbols_.intern(text.substr(0, dot));
  swizzles_ = text.substr(dot);
  remainder_ = TokenKind::Dot;
  return TOKEN_NUMBER;
}

inline int Feeder::word() {
  const WordMeaning meaning = names_.meaning(word_.symbol);
  switch (meaning.word_class) {
    case WordClass::Keyword: return keyword(static_cast<Keyword>(meaning.code));
    case WordClass::Modifier:
    case WordClass::ContextualModifier: return modifier(meaning);
    default: return name(word_.symbol);
  }
}

int Feeder::modifier(WordMeaning meaning) {
  code_ = meaning.code;
  if (previous_ == TOKEN_DOT || follows_qualifier() || innermost() == Bracket::Register) return name(word_.symbol);
  if (meaning.word_class == WordClass::ContextualModifier) {
    const bool is_modifier =
        (next_is(TokenKind::Identifier) || (next_is(TokenKind::LeftBracket) && next_is(TokenKind::LeftBracket, 1)));
    if (is_modifier && !names_.is_type(word_.symbol)) return TOKEN_MODIFIER;
    return name(word_.symbol);
  }
  const auto which = static_cast<Modifier>(meaning.code);
  const bool is_sign = which == Modifier::Unsigned || which == Modifier::Signed;
  // As in `int unsigned x`.
  if (is_sign && previous_ == TOKEN_TYPE_NAME && next_is(TokenKind::Identifier)) return TOKEN_MODIFIER;
  if (!is_sign || (next_is(TokenKind::Identifier) && names_.meaning(peek().spelling).is_type())) return TOKEN_MODIFIER;
  word_.symbol = symbols_.intern(which == Modifier::Unsigned ? "uint" : "int");
  return TOKEN_TYPE_NAME;
}

int Feeder::keyword(Keyword keyword) {
  switch (keyword) {
    case Keyword::If: return TOKEN_IF;
    case Keyword::Else: return TOKEN_ELSE;
    case Keyword::For: return TOKEN_FOR;
    case Keyword::While: return TOKEN_WHILE;
    case Keyword::Do: return TOKEN_DO;
    case Keyword::Switch: return TOKEN_SWITCH;
    case Keyword::Case: return TOKEN_CASE;
    case Keyword::Default: return TOKEN_DEFAULT;
    case Keyword::Break: return TOKEN_BREAK;
    case Keyword::Continue: return TOKEN_CONTINUE;
    case Keyword::Return: return TOKEN_RETURN;
    case Keyword::Discard: return TOKEN_DISCARD;
    case Keyword::Struct:
    case Keyword::Interface: return previous_ == TOKEN_ENUM ? TOKEN_SCOPED : tag(false);
    case Keyword::Enum: return tag(true);
    case Keyword::Buffer: return TOKEN_BUFFER;
    case Keyword::Namespace: return TOKEN_NAMESPACE;
    case Keyword::Using: return TOKEN_USING;
    case Keyword::This: return TOKEN_THIS;
    case Keyword::SizeOf: last_type_query_ = last_position_; return TOKEN_SIZEOF;
    case Keyword::DeclType: last_type_query_ = last_position_; return TOKEN_DECLTYPE;
    case Keyword::Boolean: return TOKEN_BOOLEAN;
    case Keyword::Operator: return operator_name();
    case Keyword::Typename: return TOKEN_TYPENAME;
    case Keyword::Template:
      if (previous_ == TOKEN_DOT || follows_qualifier()) {
        if (!next_is(TokenKind::Identifier)) return TOKEN_TEMPLATE;
        word_ = {peek().spelling, peek().location};
        ++position_;
        return name_in_context(word_.symbol, true);
      }
      opens_arguments_ = next_is(TokenKind::Less);
      return TOKEN_TEMPLATE;
    case Keyword::StaticAssert:
      if (next_is(TokenKind::LeftParen) && previous_ != TOKEN_TYPE_NAME) return TOKEN_STATIC_ASSERT;
      break;
    case Keyword::Reserved:
      // An assembly shader's braces are skipped as a state block's are.
      if (rules_.checks_effect_syntax && next_is(TokenKind::LeftBrace) && symbols_.text(word_.symbol) == "asm")
        return TOKEN_SAMPLER_STATE;
      break;
    case Keyword::Register: opens_register_ = previous_ == TOKEN_COLON && next_is(TokenKind::LeftParen); break;
    case Keyword::Technique:
    case Keyword::TechniqueGroup:
      if (!rules_.reserves_effect_words && (!starts_global_declaration() || names_.is_type(word_.symbol))) break;
      return keyword == Keyword::Technique ? TOKEN_TECHNIQUE : TOKEN_TECHNIQUE_GROUP;
    case Keyword::SamplerState:
      if (next_is(TokenKind::LeftBrace)) return TOKEN_SAMPLER_STATE;
      break;
    case Keyword::Layout:
      if (!rules_.has_glslang_attributes || !next_is(TokenKind::LeftParen) || previous_ == TOKEN_TYPE_NAME ||
          previous_ == TOKEN_DOT)
        break;
      opens_register_ = true;
      return TOKEN_LAYOUT;
    case Keyword::Auto:
      if (name_follows() && !names_.is_type(word_.symbol)) return TOKEN_AUTO;
      break;
    case Keyword::Single:
      // It only tells the effect runtime not to copy the buffer when an effect is cloned.
      if (!next_is(TokenKind::Identifier) || !names_.meaning(peek().spelling).is(Keyword::Buffer)) break;
      word_ = {peek().spelling, peek().location};
      ++position_;
      return TOKEN_BUFFER;
    case Keyword::Compile:
      if (name_follows() && name_follows(1)) return TOKEN_COMPILE;
      break;
  }
  return name(word_.symbol);
}

bool Feeder::follows_qualifier() const {
  return previous_ == TOKEN_SCOPE || previous_ == TOKEN_GLOBAL_SCOPE || previous_ == TOKEN_RANGLE_SCOPE ||
         previous_ == TOKEN_RPAREN_SCOPE;
}

inline int Feeder::name(Symbol symbol) {
  const TokenKind after = peek().kind;
  if (after == TokenKind::ColonColon || after == TokenKind::Less || follows_qualifier() ||
      innermost() == Bracket::Register) {
    return name_in_context(symbol, false);
  }
  if (previous_ == TOKEN_DOT) return TOKEN_NAME;
  // Beside a `|` it is a state's flag, as in `Texture | Complement`.
  if (names_.is_type(symbol))
    return after == TokenKind::Pipe || (after == TokenKind::Semicolon && previous_ == TOKEN_BIT_OR) ? TOKEN_NAME
                                                                                                    : TOKEN_TYPE_NAME;
  const bool may_be_type = after == TokenKind::Identifier || after == TokenKind::RightParen;
  return may_be_type && must_be_type() ? TOKEN_TYPE_NAME : TOKEN_NAME;
}

int Feeder::name_in_context(Symbol symbol, bool is_template_by_keyword) {
  const bool is_qualified = follows_qualifier();
  if (innermost() == Bracket::Register) return TOKEN_NAME;
  if (next_is(TokenKind::ColonColon) && !names_.meaning(symbol).is_type()) {
    ++position_;
    if (!is_qualified || qualifier_) qualifier_ = names_.find_members(symbol, is_qualified ? qualifier_ : nullptr);
    return TOKEN_SCOPE;
  }
  const bool is_member = previous_ == TOKEN_DOT;
  const bool has_unknown_owner = is_member || (is_qualified && !qualifier_);
  const NameInfo found = has_unknown_owner ? NameInfo{} : names_.find(symbol, is_qualified ? qualifier_ : nullptr);
  template_members_ = found.members;
  if (has_unknown_owner || (is_qualified && qualifier_->kind == NameScope::Kind::Struct)) {
    const MemberKinds kinds = found.is_found ? names_.member_kinds(symbol) : MemberKinds{};
    if (!found.is_found || (kinds.has_type && kinds.has_value))
      return uncertain_member(symbol, found, is_template_by_keyword);
  }
  if (position_ > first_broken && !found.is_template && !found.is_type && next_is(TokenKind::Less)) {
    // The error may have taken the template's declaration with it.
    const uint32_t length = length_of_template_arguments();
    const bool is_declaration = length && name_follows(length) && !peek(length).starts_line &&
                                (previous_ == TOKEN_SEMICOLON || previous_ == TOKEN_LBRACE ||
                                 previous_ == TOKEN_RBRACE || previous_ == TOKEN_MODIFIER);
    opens_arguments_ = is_declaration || (length && next_is(TokenKind::LeftParen, length));
    if (opens_arguments_) return is_declaration ? TOKEN_TYPE_NAME : TOKEN_NAME;
  }
  opens_arguments_ = next_is(TokenKind::Less) && (found.is_template || is_template_by_keyword);
  return found.is_type || must_be_type() ? TOKEN_TYPE_NAME : TOKEN_NAME;
}

// A member of a struct that only the checker can identify, as in `T::x` or `Traits<int>::x`. It is a type where the
// tokens after it need one. Where both fit it is a NAME, which the checker accepts as a type too.
int Feeder::uncertain_member(Symbol symbol, NameInfo hint, bool is_template_by_keyword) {
  const MemberKinds kinds = previous_ == TOKEN_DOT ? names_.member_template_kind(symbol) : names_.member_kinds(symbol);
  // In `object.Base<T>::f`, the base is named as it would be without the object.
  const bool may_be_base = previous_ == TOKEN_DOT && next_is(TokenKind::Less) && names_.is_type(symbol);
  const bool may_be_template =
      is_template_by_keyword || may_be_base || (hint.is_found ? hint.is_template : kinds.has_template);
  const uint32_t length = may_be_template && next_is(TokenKind::Less) ? length_of_template_arguments() : 0;
  const bool is_known_template = (is_template_by_keyword || hint.is_template) && next_is(TokenKind::Less);
  const bool is_qualifier = length && next_is(TokenKind::ColonColon, length);
  const bool is_after_dot = previous_ == TOKEN_DOT && !is_qualifier;
  opens_arguments_ =
      is_known_template || (length && (!is_after_dot || (kinds.has_template && next_is(TokenKind::LeftParen, length))));
  if (is_after_dot || is_qualifier) return is_qualifier ? TOKEN_TYPE_NAME : TOKEN_NAME;
  const bool is_likely_type = hint.is_found ? hint.is_type : kinds.has_type && !kinds.has_value;
  return stands_as_type(length, is_likely_type) ? TOKEN_TYPE_NAME : TOKEN_NAME;
}

// `operator+` is one name. Before a type, the keyword stays a token.
int Feeder::operator_name() {
  const Token& first = peek();
  std::string spelled = std::string("operator").append(spelling_of(first, symbols_));
  if (first.kind == TokenKind::Identifier && spelled != "operatornew" && spelled != "operatordelete")
    return TOKEN_OPERATOR;
  if (first.kind == TokenKind::EndOfFile || first.kind == TokenKind::LeftBrace || first.kind == TokenKind::RightBrace)
    return TOKEN_OPERATOR;
  ++position_;
  if ((first.kind == TokenKind::LeftParen && next_is(TokenKind::RightParen)) ||
      (first.kind == TokenKind::LeftBracket && next_is(TokenKind::RightBracket))) {
    spelled += spelling_of(tokens_[position_++], symbols_);
  }
  word_.symbol = symbols_.intern(spelled);
  return name(word_.symbol);
}

uint32_t Feeder::skip_braces() {
  for (uint32_t depth = 1; position_ < true_end_; ++position_) {
    const TokenKind kind = tokens_[position_].kind;
    depth += kind == TokenKind::LeftBrace;
    depth -= kind == TokenKind::RightBrace;
    if (depth == 0) break;
  }
  return position_;
}

// Undoes what the last token did to the stack of brackets.
void Feeder::undo_bracket() {
  if (last_position_ >= end_) return;
  switch (tokens_[last_position_].kind) {
    case TokenKind::LeftBrace: brackets_.pop_back(); break;
    case TokenKind::RightParen:
    case TokenKind::RightBracket:
    case TokenKind::RightBrace:
      if (last_closed_) open(*last_closed_);
      break;
    default: break;
  }
}

void Feeder::stop_at_insertion_after(uint32_t position) {
  const auto next = std::ranges::upper_bound(insertions_, position);
  end_ = next == insertions_.end() ? true_end_ : *next;
}

// Each insertion makes its item be read again, and with it the items inside.
bool Feeder::insert_semicolon_before(uint32_t position) {
  constexpr size_t kMostInsertions = 256;
  if (insertions_.size() == kMostInsertions) return false;
  insertions_.insert(std::ranges::upper_bound(insertions_, position), position);
  return true;
}

void Feeder::resume_at(uint32_t position) {
  undo_bracket();
  while (innermost() != Bracket::Block && innermost() != Bracket::Struct) brackets_.pop_back();
  position_ = position;
  stop_at_insertion_after(position);
  has_inserted_at_end_ = false;
  previous_ = TOKEN_SEMICOLON;
  remainder_ = TokenKind::EndOfFile;
  next_brace_ = Bracket::Block;
  opens_arguments_ = opens_register_ = false;
}

int Feeder::reclassify(int token) {
  if (token != TOKEN_NAME && token != TOKEN_TYPE_NAME) return token;
  previous_ = before_previous_;
  previous_ = name(tokens_[last_position_].spelling);
  return previous_;
}

}  // namespace hlslc::frontend::syntax
