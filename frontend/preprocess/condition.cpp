#include <charconv>

#include "frontend/preprocess/preprocessor.h"
#include "support/messages/preprocess.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

constexpr int kConditionDepthLimit = 256;

struct Integer {
  uint64_t bits = 0;
  bool is_unsigned = false;

  int64_t as_signed() const { return static_cast<int64_t>(bits); }
};

Integer truth(bool value) { return {value ? 1U : 0U}; }

// Zero for a token that is not a binary operator.
int precedence_of(TokenKind kind) {
  switch (kind) {
    case TokenKind::Comma: return 1;
    case TokenKind::Question: return 2;
    case TokenKind::PipePipe: return 3;
    case TokenKind::AmpersandAmpersand: return 4;
    case TokenKind::Pipe: return 5;
    case TokenKind::Caret: return 6;
    case TokenKind::Ampersand: return 7;
    case TokenKind::EqualEqual:
    case TokenKind::BangEqual: return 8;
    case TokenKind::Less:
    case TokenKind::Greater:
    case TokenKind::LessEqual:
    case TokenKind::GreaterEqual: return 9;
    case TokenKind::LessLess:
    case TokenKind::GreaterGreater: return 10;
    case TokenKind::Plus:
    case TokenKind::Minus: return 11;
    case TokenKind::Star:
    case TokenKind::Slash:
    case TokenKind::Percent: return 12;
    default: return 0;
  }
}

Integer shift_right(Integer value, uint64_t count) {
  if (value.is_unsigned) return {count < 64 ? value.bits >> count : 0, true};
  return {static_cast<uint64_t>(value.as_signed() >> std::min<uint64_t>(count, 63))};
}

Integer divide(Integer a, Integer b, bool remainder) {
  if (a.is_unsigned || b.is_unsigned) return {b.bits == 0 ? 0 : remainder ? a.bits % b.bits : a.bits / b.bits, true};
  if (b.bits == 0) return {};
  if (b.as_signed() == -1) return {remainder ? 0 : 0 - a.bits};  // INT64_MIN / -1 would trap
  return {static_cast<uint64_t>(remainder ? a.as_signed() % b.as_signed() : a.as_signed() / b.as_signed())};
}

Integer apply(TokenKind operation, Integer a, Integer b) {
  const bool is_unsigned = a.is_unsigned || b.is_unsigned;
  const auto less = [&](Integer x, Integer y) { return is_unsigned ? x.bits < y.bits : x.as_signed() < y.as_signed(); };
  switch (operation) {
    case TokenKind::PipePipe: return truth(a.bits || b.bits);
    case TokenKind::AmpersandAmpersand: return truth(a.bits && b.bits);
    case TokenKind::Pipe: return {a.bits | b.bits, is_unsigned};
    case TokenKind::Caret: return {a.bits ^ b.bits, is_unsigned};
    case TokenKind::Ampersand: return {a.bits & b.bits, is_unsigned};
    case TokenKind::EqualEqual: return truth(a.bits == b.bits);
    case TokenKind::BangEqual: return truth(a.bits != b.bits);
    case TokenKind::Less: return truth(less(a, b));
    case TokenKind::Greater: return truth(less(b, a));
    case TokenKind::LessEqual: return truth(!less(b, a));
    case TokenKind::GreaterEqual: return truth(!less(a, b));
    case TokenKind::LessLess: return {b.bits < 64 ? a.bits << b.bits : 0, a.is_unsigned};
    case TokenKind::GreaterGreater: return shift_right(a, b.bits);
    case TokenKind::Plus: return {a.bits + b.bits, is_unsigned};
    case TokenKind::Minus: return {a.bits - b.bits, is_unsigned};
    case TokenKind::Star: return {a.bits * b.bits, is_unsigned};
    case TokenKind::Slash: return divide(a, b, false);
    case TokenKind::Percent: return divide(a, b, true);
    default: return b;
  }
}

std::optional<uint64_t> parse_digits(std::string_view digits, int base) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
  return value;
}

std::optional<Integer> parse_integer(std::string_view text) {
  const size_t suffix = text.find_last_not_of("uUlL") + 1;
  const bool has_unsigned_suffix = text.find_first_of("uU", suffix) != text.npos;
  text = text.substr(0, suffix);
  const char prefix = text.size() > 1 && text[0] == '0' ? to_ascii_lower(text[1]) : '\0';
  const std::optional<uint64_t> value = prefix == 'x'   ? parse_digits(text.substr(2), 16)
                                        : prefix == 'b' ? parse_digits(text.substr(2), 2)
                                                        : parse_digits(text, prefix ? 8 : 10);
  if (!value) return std::nullopt;
  return Integer{*value, has_unsigned_suffix || *value > INT64_MAX};
}

std::optional<uint64_t> parse_character(std::string_view text) {
  text = text.substr(1, text.size() - 2);
  if (text.size() == 1) return static_cast<uint8_t>(text[0]);
  if (!text.starts_with('\\')) return std::nullopt;
  if (text[1] == 'x') return parse_digits(text.substr(2), 16);
  if (is_ascii_digit(text[1])) return parse_digits(text.substr(1), 8);
  if (text.size() > 2) return std::nullopt;
  const size_t named = std::string_view("abtnvfr").find(text[1]);
  return named == text.npos ? static_cast<uint8_t>(text[1]) : '\a' + named;
}

class ConditionEvaluator {
 public:
  ConditionEvaluator(Compilation& compilation, std::span<const Token> tokens, SourceLocation directive)
      : compilation_(compilation), rest_(tokens), last_location_(directive) {}

  bool run() {
    const Integer value = binary(1, true, 0);
    if (!rest_.empty()) fail(rest_.front().location, msg::expected_condition_operator);
    return !failed_ && value.bits != 0;
  }

 private:
  TokenKind next_kind() const { return rest_.empty() ? TokenKind::EndOfFile : rest_.front().kind; }

  const Token& take() {
    const Token& token = rest_.front();
    rest_ = rest_.subspan(1);
    last_location_ = token.location;
    return token;
  }

  Integer fail(SourceLocation location, MessageText message) {
    if (!std::exchange(failed_, true)) compilation_.diagnostics.report(location, std::move(message));
    rest_ = {};
    return {};
  }

  void expect(TokenKind kind, const MessageWithFields<0>& message) {
    if (next_kind() == kind) {
      take();
    } else {
      fail(rest_.empty() ? last_location_ : rest_.front().location, message);
    }
  }

  // `live` is false in an operand that short-circuiting skips, where dividing by zero is harmless.
  Integer binary(int lowest_precedence, bool live, int depth) {
    Integer left = unary(live, depth);
    for (int precedence = 0; (precedence = precedence_of(next_kind())) >= lowest_precedence;) {
      const Token& operation = take();
      if (operation.kind == TokenKind::Question) {
        const Integer chosen = binary(1, live && left.bits, depth + 1);
        expect(TokenKind::Colon, msg::expected_condition_colon);
        const Integer other = binary(precedence, live && !left.bits, depth + 1);
        left = {left.bits ? chosen.bits : other.bits, chosen.is_unsigned || other.is_unsigned};
        continue;
      }
      const bool skipped = operation.kind == (left.bits ? TokenKind::PipePipe : TokenKind::AmpersandAmpersand);
      const Integer right = binary(precedence + 1, live && !skipped, depth + 1);
      const bool divides = operation.kind == TokenKind::Slash || operation.kind == TokenKind::Percent;
      if (live && divides && right.bits == 0) return fail(operation.location, msg::condition_divides_by_zero);
      left = apply(operation.kind, left, right);
    }
    return left;
  }

  Integer unary(bool live, int depth) {
    if (rest_.empty()) return fail(last_location_, msg::expected_condition_value);
    const Token& token = take();
    if (depth > kConditionDepthLimit) {
      return fail(token.location, msg::condition_too_deep(kConditionDepthLimit));
    }
    Integer value;
    switch (token.kind) {
      case TokenKind::Plus: return unary(live, depth + 1);
      case TokenKind::Bang: return truth(unary(live, depth + 1).bits == 0);
      case TokenKind::Minus: value = unary(live, depth + 1); return {0 - value.bits, value.is_unsigned};
      case TokenKind::Tilde: value = unary(live, depth + 1); return {~value.bits, value.is_unsigned};
      case TokenKind::LeftParen:
        value = binary(1, live, depth + 1);
        expect(TokenKind::RightParen, msg::expected_condition_parenthesis);
        return value;
      default: return primary(token);
    }
  }

  Integer primary(const Token& token) {
    const std::string_view text = spelling_of(token, compilation_.symbols);
    if (token.kind == TokenKind::Identifier) {
      if (next_kind() != TokenKind::LeftParen) return truth(text == "true");
      return fail(token.location, msg::not_function_macro(text));
    }
    if (token.kind == TokenKind::Number) {
      if (const std::optional<Integer> value = parse_integer(text)) return *value;
      return fail(token.location, msg::condition_not_integer(text));
    }
    if (token.kind == TokenKind::Character) {
      if (const std::optional<uint64_t> value = parse_character(text)) return {*value};
    }
    return fail(token.location, msg::unexpected_in_condition(text));
  }

  Compilation& compilation_;
  std::span<const Token> rest_;
  SourceLocation last_location_;
  bool failed_ = false;
};

}  // namespace

bool evaluate_condition(Compilation& compilation, std::span<const Token> tokens, SourceLocation directive) {
  return ConditionEvaluator(compilation, tokens, directive).run();
}

}  // namespace hlslc::frontend
